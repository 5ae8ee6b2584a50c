import { hasOwnAccount, type PaymentStatus } from '../../domain/account.js';
import type { DocumentType } from '../../domain/invoice.js';
import { get, type Query, type Schemas } from './api.js';
import { later } from './controls.js';
import { badge, card, h, heading, table, type Child, type Tone } from './dom.js';
import { day, money, t, wording } from './language.js';
import { pager, pagerCursor } from './pager.js';
import { addressOf, type Context } from './screen.js';

export type InvoiceWithState = Schemas['InvoiceWithState'];

const PAGE_SIZE = 25;
const FILTERS = ['q', 'type', 'paymentStatus', 'from', 'to'];
const TONES: Record<PaymentStatus, Tone> = { open: 'warning', overdue: 'bad', paid: 'good', cancelled: 'neutral' };

const statusNames = (): Record<PaymentStatus, string> => ({
  open: t('offen', 'open'),
  overdue: t('überfällig', 'overdue'),
  paid: t('bezahlt', 'paid'),
  cancelled: t('storniert', 'cancelled'),
});

export function statusBadge(invoice: InvoiceWithState): Child {
  const { paymentStatus } = invoice.state;
  return hasOwnAccount(invoice) && badge(TONES[paymentStatus], statusNames()[paymentStatus]);
}

/** Corrections are stored with positive amounts, and shown as what they do to revenue. */
export const signed = (type: DocumentType, cents: number) => (type === 'invoice' ? cents : 0 - cents);

export const documentLink = (number: string) => h('a', { href: addressOf('document', { number }) }, number);

export function documentsScreen({ query, settings }: Context): Child {
  const filters = Object.fromEntries(FILTERS.map((name) => [name, query.get(name)]));
  return [
    heading(t('Belege', 'Documents'), settings.seller.name),
    filterForm(query),
    card(later(results(filters, query))),
  ];
}

function filterForm(query: URLSearchParams): HTMLElement {
  const input = (name: string, type: string, more?: Partial<HTMLInputElement>) =>
    h('input', { id: name, name, type, value: query.get(name) ?? '', ...more });
  const select = (name: string, labels: Record<string, string>) => {
    const options = Object.entries({ '': t('alle', 'all'), ...labels });
    const items = options.map(([value, label]) => h('option', { value, selected: value === query.get(name) }, label));
    return h('select', { id: name, name, onchange: () => form.requestSubmit() }, items);
  };
  function onsubmit(event: Event) {
    event.preventDefault();
    location.hash = addressOf('documents', Object.fromEntries(new FormData(form)) as Query);
  }
  const placeholder = t('Nummer, Empfänger, Referenz', 'Number, recipient, reference');
  const form = h(
    'form',
    { className: 'filters', role: 'search', onsubmit },
    h('label', '', t('Suche', 'Search'), input('q', 'search', { placeholder, maxLength: 255 })),
    h('label', '', t('Art', 'Type'), select('type', wording().words.titles)),
    h('label', '', 'Status', select('paymentStatus', statusNames())),
    h('label', '', t('Von', 'From'), input('from', 'date')),
    h('label', '', t('Bis', 'To'), input('to', 'date')),
    h('button', { id: 'search', className: 'primary' }, t('Suchen', 'Search')),
  );
  return form;
}

async function results(filters: Query, query: URLSearchParams): Promise<Child> {
  const page = await get<Schemas['InvoicePage']>('invoices', {
    ...filters,
    order: 'desc',
    limit: PAGE_SIZE,
    cursor: pagerCursor(query),
  });
  if (page.data.length === 0) {
    const text = Object.values(filters).some(Boolean)
      ? t('Kein Beleg passt zu dieser Suche.', 'No document matches this search.')
      : t('Es gibt noch keine Belege.', 'There are no documents yet.');
    return h('p', 'empty', text);
  }
  const { titles } = wording().words;
  return [
    table(page.data, [
      [
        t('Nummer', 'Number'),
        ({ number, type }) => [documentLink(number), type !== 'invoice' && h('small', 'wide-only', titles[type])],
      ],
      [t('Datum', 'Date'), ({ issueDate }) => day(issueDate), 'wide-only'],
      [t('Empfänger', 'Recipient'), ({ recipient }) => recipient.name ?? '–', 'text'],
      ['Status', statusBadge, 'wide-only'],
      [
        t('Netto', 'Net'),
        ({ type, totals, currency }) => money(signed(type, totals.netCents), currency),
        'amount wide-only',
      ],
      [
        t('Brutto', 'Gross'),
        ({ type, totals, currency }) => money(signed(type, totals.grossCents), currency),
        'amount',
      ],
    ]),
    pager('documents', query, page.nextCursor),
  ];
}
