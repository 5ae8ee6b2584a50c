import { MismatchError, type Invoice, type Schemas } from 'einmal/client';
import { useState } from 'react';
import { api, newKey } from '../core/api.js';
import { t } from '../core/language.js';
import { useAnswer } from '../core/queries.js';
import { addressOf, redirect, type Place } from '../core/router.js';
import { useSession } from '../core/session.js';
import { documentAddress, DocumentLink } from '../documents/links.js';
import type { Document } from '../documents/status.js';
import { Form } from '../forms/form.js';
import { Button } from '../ui/button.js';
import { Notice, Screen } from '../ui/layout.js';
import { Loaded } from '../ui/loaded.js';
import { toast } from '../ui/toast.js';
import { warningText } from '../words/warnings.js';
import { DraftNotice, useDraft } from './draft.js';
import { InvoiceTerms } from './invoice-terms.js';
import { lastLook, twinOf } from './last-look.js';
import { Lines } from './lines.js';
import { Preview } from './preview.js';
import { Recipient } from './recipient.js';
import { replacementOf, valuesToReplace } from './replacement.js';
import { copyOf, fieldOf, newInvoice, requestOf, type InvoiceValues } from './values.js';

export default function EditorScreen({ query: { copy, replace, deduct } }: Place) {
  const id = copy ?? replace ?? deduct ?? '';
  const source = useAnswer('GET /v1/invoices/{id}', { path: { id } }, { enabled: !!id });
  const [round, setRound] = useState(0);
  const editor = (subject: string, initial: InvoiceValues, replaced?: Document) => (
    <Editor key={subject + round} {...{ subject, initial, replaced }} startOver={() => setRound(round + 1)} />
  );
  function editorFrom(document: Document) {
    if (replace) return editor(`replace:${id}`, valuesToReplace(document), document);
    if (deduct) return editor(`deduct:${id}`, { ...copyOf(document), deducts: [document.number] });
    return editor(`copy:${id}`, copyOf(document));
  }
  return (
    <Screen
      title={replace ? t('Rechnung berichtigen', 'Correct an invoice') : t('Neue Rechnung', 'New invoice')}
      back={
        id
          ? [source.data?.number ?? t('Beleg', 'Document'), documentAddress(id)]
          : [t('Belege', 'Documents'), addressOf('documents')]
      }
    >
      {id ? <Loaded query={source}>{editorFrom}</Loaded> : editor('new', newInvoice())}
    </Screen>
  );
}

interface Props {
  subject: string;
  initial: InvoiceValues;
  replaced?: Document;
  startOver: () => void;
}

function Editor({ subject, initial, replaced, startOver }: Props) {
  const { mailsAutomatically } = useSession();
  const draft = useDraft(subject, initial);
  const { form, keep, forget } = draft;
  const [issuedBefore, setIssuedBefore] = useState<Invoice>();
  const credits =
    !!replaced?.state.creditedCents &&
    t(
      'Bleiben die Positionen unverändert, werden die bisherigen Korrekturen noch abgezogen. Sonst nennen Sie nur, was verkauft bleibt.',
      'If the items stay as they are, the earlier credit notes are still deducted. Otherwise list only what remains sold.',
    );
  const replacing =
    replaced &&
    t(
      `${replaced.number} wird storniert und durch diese Rechnung ersetzt. Zahlungen gehen mit.`,
      `${replaced.number} is cancelled and replaced by this invoice. Payments move along.`,
    );

  // The invoice that is replaced still holds its down payments, so a preview cannot deduct them again.
  const adapt = (request: Schemas['InvoiceInput']) => (replaced ? { ...request, deducts: undefined } : request);

  async function issue(values: InvoiceValues): Promise<Invoice | undefined> {
    const request = requestOf(values);
    const sheet = await api.call('POST /v1/invoices/preview', { body: adapt(request) });
    const to = mailsAutomatically && sheet.recipient.email;
    const mailing = to && t(`Sie geht per E-Mail an ${to}.`, `It is mailed to ${to}.`);
    const twin = await twinOf(sheet, replaced?.id);
    if (!(await lastLook({ sheet, twin, remarks: [replacing, credits, mailing] }))) return undefined;
    keep();
    const idempotencyKey = values.idempotencyKey!;
    if (replaced) {
      const body = { ...replacementOf(replaced, request), idempotencyKey };
      return api.call('POST /v1/invoices/{id}/replacement', { path: { id: replaced.id }, body });
    }
    const { grossCents } = sheet.totals;
    const payments = values.paidBy ? [{ method: values.paidBy, amountCents: grossCents }] : undefined;
    return api.issue({ ...request, payments, expectedGrossCents: grossCents, idempotencyKey });
  }
  function noticeEarlierIssue(error: unknown): never {
    if (error instanceof MismatchError) setIssuedBefore(error.stored as Invoice);
    throw error;
  }
  function show(invoice: Invoice | undefined) {
    if (!invoice) return;
    forget();
    toast(t(`${invoice.number} ist ausgestellt.`, `${invoice.number} is issued.`));
    for (const warning of invoice.warnings)
      if (warning.code !== 'POSSIBLE_DUPLICATE') toast(warningText(warning), 'warning');
    redirect(documentAddress(invoice.id));
  }
  function makeSeparate() {
    form.setValue('idempotencyKey', newKey());
    setIssuedBefore(undefined);
  }
  return (
    <div className="editor">
      <Form
        form={form}
        send={(values) => issue(values).catch(noticeEarlierIssue)}
        then={show}
        fieldOf={fieldOf}
        submit={t('Prüfen und ausstellen', 'Review and issue')}
      >
        <DraftNotice draft={draft} startOver={startOver} />
        {replacing && (
          <Notice tone="neutral">
            {replacing} {credits}
          </Notice>
        )}
        <div className="with-preview">
          <div className="stack">
            <Recipient />
            <Lines />
            <InvoiceTerms isReplacement={!!replaced} />
          </div>
          <Preview adapt={adapt} />
        </div>
        {issuedBefore && (
          <Notice
            tone="warning"
            actions={
              <Button onClick={makeSeparate}>{t('Dies ist eine weitere Rechnung', 'This is another invoice')}</Button>
            }
          >
            {t('Aus diesem Entwurf wurde schon die Rechnung', 'This draft has already become the invoice')}{' '}
            <DocumentLink {...issuedBefore} />.
          </Notice>
        )}
      </Form>
    </div>
  );
}
