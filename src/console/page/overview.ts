import { yearOf } from '../../domain/calendar.js';
import { sumOf } from '../../domain/money.js';
import { get, type Schemas } from './api.js';
import { chart, type MonthTotals } from './chart.js';
import { later, stepper } from './controls.js';
import { badge, card, h, heading, small, table, type Child } from './dom.js';
import { filesCard } from './files.js';
import { day, money, t } from './language.js';
import { addMonths, monthName, periodOf } from './months.js';
import { addressOf, isClosed, type Context } from './screen.js';
import { basisName, vatReport } from './vat.js';

export async function overviewScreen(context: Context): Promise<Child> {
  const wanted = context.query.get('year') ?? '';
  const year = /^[12]\d{3}$/.test(wanted) ? Number(wanted) : await yearOfLatestDocument(context);
  const linkTo = (other: number): [string, string] => [String(other), addressOf('overview', { year: other })];
  return [
    heading(
      `${t('Übersicht', 'Overview')} ${year}`,
      context.settings.seller.name,
      stepper(linkTo(year - 1), linkTo(year + 1)),
    ),
    later(yearInFigures(year, context)),
  ];
}

async function yearOfLatestDocument({ today }: Context): Promise<number> {
  const { data } = await get<Schemas['InvoicePage']>('invoices', { order: 'desc', limit: 1 });
  return yearOf(data[0]?.issueDate ?? today);
}

async function yearInFigures(year: number, context: Context): Promise<Child> {
  const { closedThrough, today } = context;
  const months = await Promise.all(
    Array.from({ length: 12 }, async (_, index) => {
      const month = addMonths(`${year}-01`, index);
      const { totals, count } = await vatReport(periodOf(month));
      return { month, count, ...totals };
    }),
  );
  const [net, vat] = [sumOf(months, ({ netCents }) => netCents), sumOf(months, ({ vatCents }) => vatCents)];
  const [netLabel, vatLabel, grossLabel] = [
    t('Umsatz netto', 'Net revenue'),
    t('Umsatzsteuer', 'VAT'),
    t('Umsatz brutto', 'Gross revenue'),
  ];
  const figure = (label: string, value: string) => h('div', 'card', small(label), h('strong', '', value));
  const figures = h(
    'div',
    'figures',
    figure(netLabel, money(net)),
    figure(vatLabel, money(vat)),
    figure(grossLabel, money(net + vat)),
    figure(t('Abgeschlossen bis', 'Closed through'), closedThrough ? day(closedThrough) : '–'),
  );
  if (months.every(({ count }) => count === 0)) {
    return [figures, card(h('p', 'empty', t(`Für ${year} gibt es keine Umsätze.`, `There is no revenue in ${year}.`)))];
  }

  function stateOf({ month }: MonthTotals): Child {
    const { to } = periodOf(month);
    if (isClosed(context, to)) return badge('good', t('abgeschlossen', 'closed'));
    return to < today && badge('neutral', t('offen', 'open'));
  }
  const legend = h('div', 'row quiet', h('span', 'legend', netLabel), h('span', 'legend vat', vatLabel));
  const title = h('h2', '', `${t('Monate', 'Months')} ${basisName(context)}`);
  const monthLink = ({ month }: MonthTotals) =>
    h('a', { href: addressOf('month-end', { month }) }, monthName(month, { month: 'long' }));
  const list = table(
    months,
    [
      [t('Monat', 'Month'), monthLink],
      ['Status', stateOf, 'wide-only'],
      [netLabel, ({ netCents }) => money(netCents), 'amount'],
      [vatLabel, ({ vatCents }) => money(vatCents), 'amount'],
      [grossLabel, ({ netCents, vatCents }) => money(netCents + vatCents), 'amount wide-only'],
    ],
    [String(year), '', money(net), money(vat), money(net + vat)],
  );
  return [
    figures,
    card(h('div', 'row apart', title, legend), chart(months)),
    card(list),
    filesCard({ from: `${year}-01-01`, to: `${year}-12-31` }, today),
  ];
}
