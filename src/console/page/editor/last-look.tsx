import type { Schemas } from 'einmal/client';
import { useEffect } from 'react';
import { api } from '../core/api.js';
import { day, money } from '../core/format.js';
import { t } from '../core/language.js';
import { addressLines } from '../documents/paper.js';
import { Button } from '../ui/button.js';
import { closeDialog, openDialog } from '../ui/dialog.js';
import { Facts, Notice } from '../ui/layout.js';

interface Props {
  sheet: Schemas['InvoicePreview'];
  /** The number of an invoice that looks like this one. */
  twin?: string;
  remarks: (string | false | undefined)[];
}

export async function twinOf({ issueDate, totals, recipient }: Props['sheet'], replacedId?: string) {
  if (!recipient.name) return undefined;
  const query = {
    from: issueDate,
    to: issueDate,
    grossCents: totals.grossCents,
    type: 'invoice',
    q: recipient.name,
  } as const;
  const { data } = await api.call('GET /v1/invoices', { query: { ...query, limit: 5 } }).catch(() => ({ data: [] }));
  return data.find(({ id, state }) => id !== replacedId && state.paymentStatus !== 'cancelled')?.number;
}

/** An invoice cannot be changed, so it is shown once more. Resolves to whether it is to be issued. */
export function lastLook(props: Props): Promise<boolean> {
  return new Promise((answer) =>
    openDialog(t('Rechnung ausstellen?', 'Issue the invoice?'), <LastLook {...props} answer={answer} />),
  );
}

function LastLook({ sheet, twin, remarks, answer }: Props & { answer: (isWanted: boolean) => void }) {
  useEffect(() => () => answer(false), [answer]);
  function issue() {
    answer(true);
    closeDialog();
  }
  return (
    <>
      <Facts
        of={[
          [t('An', 'To'), addressLines(sheet.recipient).join(', ')],
          [t('Datum', 'Date'), day(sheet.issueDate)],
          [t('Gesamt', 'Total'), <strong>{money(sheet.totals.grossCents, sheet.currency)}</strong>],
        ]}
      />
      {twin && (
        <Notice tone="warning">
          {t(
            `${twin} hat schon diesen Empfänger, Tag und Betrag.`,
            `${twin} already has this recipient, day and total.`,
          )}
        </Notice>
      )}
      <p className="quiet">
        {[
          t(
            'Sie erhält die nächste Nummer und lässt sich danach nicht mehr ändern.',
            'It gets the next number, and cannot be changed afterwards.',
          ),
          ...remarks,
        ]
          .filter(Boolean)
          .join(' ')}
      </p>
      <div className="row submit">
        <Button onClick={closeDialog}>{t('Weiter bearbeiten', 'Keep editing')}</Button>
        <Button look="primary" onClick={issue}>
          {t('Jetzt ausstellen', 'Issue now')}
        </Button>
      </div>
    </>
  );
}
