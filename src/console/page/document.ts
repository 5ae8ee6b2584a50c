import { hasOwnAccount } from '../../domain/account.js';
import { get, getFile, Refusal, type Schemas } from './api.js';
import { action, download, later } from './controls.js';
import { documentLink, signed, statusBadge, type InvoiceWithState } from './documents.js';
import { badge, card, h, heading, notice, quiet, small, table, type Child } from './dom.js';
import { day, moment, money, t, wording } from './language.js';
import type { Context } from './screen.js';

export async function documentScreen({ query, settings, left }: Context): Promise<Child> {
  const invoice = await get<InvoiceWithState>(`invoices/${encodeURIComponent(query.get('number') || '-')}`);
  const { id, type, number, warnings, sandbox, format } = invoice;
  const path = `invoices/${id}`;
  const { words } = wording();
  const downloads = [
    statusBadge(invoice),
    action('PDF', () => download(`${path}/pdf`)),
    action('XML', () => download(`${path}/xml`, { format: format && 'xrechnung-cii' })),
  ];
  const attempts = card(h('h2', '', t('Anfragen', 'Attempts')), later(attemptsOf(invoice, settings.timeZone)));
  return [
    heading(`${words.titles[type]} ${number}`, invoice.recipient.name, downloads),
    sandbox && notice('warning', words.sandboxMark),
    warnings.map(({ invoiceNumber }) =>
      notice(
        'warning',
        t('Gleicher Empfänger, Tag und Betrag wie ', 'Same recipient, day and total as '),
        documentLink(invoiceNumber),
      ),
    ),
    h(
      'div',
      'split',
      h('div', 'stack', facts(invoice), hasOwnAccount(invoice) && [corrections(invoice), payments(invoice)], attempts),
      navigator.pdfViewerEnabled && h('div', 'preview', later(preview(path, left))),
    ),
  ];
}

async function preview(path: string, left: AbortSignal): Promise<Child> {
  const file = await getFile(`${path}/pdf`);
  left.throwIfAborted();
  const url = URL.createObjectURL(file);
  left.addEventListener('abort', () => URL.revokeObjectURL(url));
  return h('iframe', { src: `${url}#toolbar=0&navpanes=0&view=Fit`, title: file.name });
}

function facts(invoice: InvoiceWithState): HTMLElement {
  const { type, totals, currency, recipient, state, corrects, replaces, deliveryDate, servicePeriod, dueDate } =
    invoice;
  const { words } = wording();
  const amount = (cents: number) => money(signed(type, cents), currency);
  const address = [recipient.street, recipient.street2, `${recipient.postcode ?? ''} ${recipient.city ?? ''}`.trim()];
  const rows: [string, Child][] = [
    [t('Anschrift', 'Address'), [...address, wording().country(recipient.country)].filter(Boolean).join('\n')],
    [words.vatId, recipient.vatId],
    [t('Belegdatum', 'Date of issue'), day(invoice.issueDate)],
    [words.deliveryDate, deliveryDate && day(deliveryDate)],
    [words.servicePeriod, servicePeriod && wording().period(servicePeriod)],
    [words.dueDate, dueDate && day(dueDate)],
    [words.orderReference, invoice.orderReference],
    [t('Korrigiert', 'Corrects'), corrects && (corrects.id ? documentLink(corrects.number) : corrects.number)],
    [words.reason, invoice.reason],
    [t('Ersetzt', 'Replaces'), replaces && documentLink(replaces.number)],
    [t('Ersetzt durch', 'Replaced by'), state.replacedBy && documentLink(state.replacedBy.number)],
    [t('Netto', 'Net'), amount(totals.netCents)],
    [t('Umsatzsteuer', 'VAT'), amount(totals.vatCents)],
    [t('Brutto', 'Gross'), h('strong', '', amount(totals.grossCents))],
    [
      state.openCents < 0 ? t('Zu erstatten', 'To refund') : words.due,
      hasOwnAccount(invoice) && money(Math.abs(state.openCents), currency),
    ],
  ];
  return card(h('dl', '', ...rows.map(([label, value]) => value && [h('dt', '', label), h('dd', '', value)])));
}

function corrections({ state, currency }: InvoiceWithState): HTMLElement {
  const list = table(state.corrections, [
    [t('Nummer', 'Number'), ({ number, type }) => [documentLink(number), small(wording().words.titles[type])]],
    [t('Datum', 'Date'), ({ issueDate }) => day(issueDate)],
    [t('Brutto', 'Gross'), ({ type, grossCents }) => money(signed(type, grossCents), currency), 'amount'],
  ]);
  return card(
    h('h2', '', t('Korrekturen', 'Corrections')),
    state.corrections.length > 0 ? list : quiet(t('Keine.', 'None.')),
  );
}

function payments({ state, currency }: InvoiceWithState): HTMLElement {
  const methods = { ...wording().words.methods, writeOff: t('Ausbuchung', 'write-off') };
  const list = table(state.payments, [
    [t('Datum', 'Date'), ({ paidOn }) => day(paidOn)],
    [
      t('Zahlart', 'Method'),
      ({ method, reference, carriedOver }) => [
        methods[method],
        carriedOver && t(' (übertragen)', ' (carried over)'),
        small(reference),
      ],
      'text',
    ],
    [t('Betrag', 'Amount'), ({ amountCents }) => money(amountCents, currency), 'amount'],
  ]);
  return card(h('h2', '', t('Zahlungen', 'Payments')), state.payments.length > 0 ? list : quiet(t('Keine.', 'None.')));
}

async function attemptsOf(invoice: InvoiceWithState, timeZone: string): Promise<Child> {
  const { idempotencyKey: key, corrects, replaces } = invoice;
  const history = await get<Schemas['KeyHistory']>(`idempotency-keys/${encodeURIComponent(key)}`).catch(
    (error: unknown) => {
      if (!(error instanceof Refusal && error.status === 404)) throw error;
    },
  );
  // The same key may have been used on other routes and other invoices.
  const onInvoice = corrects?.id ?? replaces?.id;
  const isOwn = ({ scope }: Schemas['Attempt']) => {
    const [route, invoiceId] = scope.split(':');
    return invoiceId === onInvoice && route !== 'payment' && route !== 'send';
  };
  const attempts = history?.attempts.filter(isOwn) ?? [];
  const outcomes = {
    created: () => badge('good', t('ausgestellt', 'issued')),
    replayed: () => badge('neutral', t('wiederholt', 'repeated')),
    mismatch: () => badge('warning', t('andere Daten', 'other data')),
    refused: () => badge('bad', t('abgelehnt', 'refused')),
  };
  return [
    quiet(t('Schlüssel ', 'Key '), h('code', '', key)),
    attempts.length === 0
      ? quiet(
          invoice.source === 'stripe'
            ? t('Aus Stripe ausgestellt.', 'Issued from Stripe.')
            : t('Keine in den letzten 90 Tagen.', 'None in the last 90 days.'),
        )
      : table(attempts, [
          [t('Zeit', 'Time'), ({ at }) => moment(at, timeZone)],
          [t('Absender', 'Sender'), ({ apiKeyName }) => apiKeyName, 'text wide-only'],
          [t('Ergebnis', 'Outcome'), ({ outcome, problemCode }) => [outcomes[outcome](), small(problemCode)], 'amount'],
        ]),
  ];
}
