import { Banknote, Download, Send } from 'lucide-react';
import { api, save } from '../core/api.js';
import { joined } from '../core/format.js';
import { t } from '../core/language.js';
import { useAnswer } from '../core/queries.js';
import { addressOf, type Place } from '../core/router.js';
import { useSession } from '../core/session.js';
import { Action, useAction } from '../ui/button.js';
import { DialogButton, openDialog } from '../ui/dialog.js';
import { Notice, Screen } from '../ui/layout.js';
import { Loaded } from '../ui/loaded.js';
import { Menu, type MenuEntry } from '../ui/menu.js';
import { Account } from './account.js';
import { CancelForm, CreditForm } from './correction-forms.js';
import { History } from './history.js';
import { DocumentLink } from './links.js';
import { Paper } from './paper.js';
import { PaymentForm, WriteOffForm } from './payment-forms.js';
import { Reminders } from './reminders.js';
import { SendForm, Share } from './sending.js';
import { isCorrection, kindName, type Document } from './status.js';

export default function DocumentScreen({ path: [, id = ''] }: Place) {
  const query = useAnswer('GET /v1/invoices/{id}', { path: { id } });
  const { data } = query;
  return (
    <Screen
      title={data ? `${kindName(data)} ${data.number}` : t('Beleg', 'Document')}
      about={data && joined([data.recipient.name, data.recipient.email])}
      back={[t('Belege', 'Documents'), addressOf('documents')]}
      actions={data && <Actions document={data} />}
    >
      <Loaded query={query}>
        {(document) => (
          <>
            <Relations {...document} />
            <div className="beside">
              <div className="stack">
                {!isCorrection(document) && <Account document={document} />}
                {!isCorrection(document) && <Reminders document={document} />}
                <History document={document} />
              </div>
              <Paper sheet={document} />
            </div>
          </>
        )}
      </Loaded>
    </Screen>
  );
}

function Relations({ corrects, replaces, state: { replacedBy, deductedBy } }: Document) {
  const relations = [
    [t('Korrigiert die Rechnung', 'Corrects the invoice'), corrects],
    [t('Ersetzt die Rechnung', 'Replaces the invoice'), replaces],
    [t('Ersetzt durch die Rechnung', 'Replaced by the invoice'), replacedBy],
    [t('Verrechnet in der Schlussrechnung', 'Deducted in the final invoice'), deductedBy],
  ] as const;
  return relations.map(
    ([text, other]) =>
      other && (
        <Notice key={text} tone="neutral">
          {text} {other.id ? <DocumentLink {...other} /> : other.number}
        </Notice>
      ),
  );
}

function Actions({ document }: { document: Document }) {
  const { may } = useSession();
  const path = { id: document.id };
  const xml = useAction(() => save(api.download('GET /v1/invoices/{id}/xml', { path })));
  const { openCents, paymentStatus } = document.state;
  const isInvoice = may.issue && !isCorrection(document);
  const stands = isInvoice && paymentStatus !== 'cancelled';
  const dialog = (title: string, content: React.ReactNode): MenuEntry => [title, () => openDialog(title, content)];
  const goTo = (title: string, address: string): MenuEntry => [title, () => location.assign(address)];
  const payment =
    openCents < 0 ? t('Erstattung erfassen', 'Record a refund') : t('Zahlung erfassen', 'Record a payment');
  return (
    <>
      {isInvoice && openCents !== 0 && (
        <DialogButton look="primary" icon={Banknote} dialog={<PaymentForm document={document} />}>
          {payment}
        </DialogButton>
      )}
      {may.issue && (
        <DialogButton
          icon={Send}
          title={t('Per E-Mail senden', 'Send by e-mail')}
          dialog={<SendForm document={document} />}
        >
          {t('Senden', 'Send')}
        </DialogButton>
      )}
      <Action icon={Download} run={() => save(api.download('GET /v1/invoices/{id}/pdf', { path }))}>
        PDF
      </Action>
      <Menu
        title={t('Mehr', 'More')}
        entries={[
          [t('E-Rechnung als XML laden', 'Download the e-invoice as XML'), () => xml.mutate()],
          may.issue && dialog(t('Link teilen', 'Share a link'), <Share document={document} />),
          isInvoice &&
            goTo(t('Als neue Rechnung kopieren', 'Copy to a new invoice'), addressOf('write', { copy: document.id })),
          stands &&
            document.type === 'downPayment' &&
            !document.state.deductedBy &&
            goTo(
              t('Schlussrechnung schreiben', 'Write the final invoice'),
              addressOf('write', { deduct: document.id }),
            ),
          isInvoice && openCents === 0 && dialog(payment, <PaymentForm document={document} />),
          stands && dialog(t('Ausbuchen', 'Write off'), <WriteOffForm document={document} />),
          stands && dialog(t('Teilweise gutschreiben', 'Credit a part'), <CreditForm document={document} />),
          stands &&
            goTo(t('Berichtigen und ersetzen', 'Correct and replace'), addressOf('write', { replace: document.id })),
          stands && dialog(t('Stornieren', 'Cancel the invoice'), <CancelForm document={document} />),
        ]}
      />
    </>
  );
}
