import type { Schemas } from 'einmal/client';
import { countryName, day, decimal, joined, money, percent } from '../core/format.js';
import { nameIn, t } from '../core/language.js';
import { Facts } from '../ui/layout.js';
import { Table, Two } from '../ui/table.js';
import { TAX_CASES, UNITS, UNITS_IN_PLURAL } from '../words/names.js';
import { kindName } from './status.js';

type Sheet = Omit<Schemas['InvoicePreview'], 'status' | 'warnings'> & { number?: string };

export const periodText = ({ from, to }: Schemas['Period']) => `${day(from)} – ${day(to)}`;

export function addressLines(address: Schemas['Address']): string[] {
  const { name, street, street2, street3, postcode, city, region, country } = address;
  const lines = [name, street, street2, street3, joined([postcode, city], ' '), region];
  return [...lines, country !== 'DE' && countryName(country)].filter((line): line is string => !!line);
}

export function vatName({ taxCase, vatRatePercent }: Pick<Schemas['VatGroup'], 'taxCase' | 'vatRatePercent'>): string {
  if (taxCase === 'domestic') return `${t('USt.', 'VAT')} ${percent(vatRatePercent)}`;
  return joined([nameIn(TAX_CASES, taxCase), vatRatePercent > 0 && percent(vatRatePercent)], ' ');
}

/** A document as the service has worked it out, in the page's language. Nothing is calculated here. */
export function Paper({ sheet }: { sheet: Sheet }) {
  const { seller, recipient, shipTo, deliveryDate, servicePeriod, dueDate, cashDiscount } = sheet;
  return (
    <article className="paper">
      <div className="letterhead">
        <div>
          <small>{joined([seller.name, seller.street, `${seller.postcode} ${seller.city}`])}</small>
          <p className="lines">{addressLines(recipient).join('\n')}</p>
          {recipient.vatId && <small>{`${t('USt-IdNr.', 'VAT ID')} ${recipient.vatId}`}</small>}
        </div>
        <Facts
          of={[
            [t('Datum', 'Date'), day(sheet.issueDate)],
            [t('Lieferdatum', 'Supplied on'), deliveryDate && day(deliveryDate)],
            [t('Zeitraum', 'Period'), servicePeriod && periodText(servicePeriod)],
            [t('Fällig am', 'Due on'), dueDate && day(dueDate)],
            [t('Kundennummer', 'Customer no.'), recipient.customerNumber],
            [t('Bestellung', 'Order'), sheet.orderReference],
            [t('Ihr Zeichen', 'Buyer reference'), sheet.buyerReference],
          ]}
        />
      </div>
      <p className="title">{joined([kindName(sheet), sheet.number], ' ')}</p>
      {sheet.reason && <p className="lines">{sheet.reason}</p>}
      <Lines {...sheet} />
      <Sums {...sheet} />
      {[
        shipTo && `${t('Lieferung an', 'Delivered to')}: ${addressLines(shipTo).join(', ')}`,
        ...new Set(sheet.vatBreakdown.map(({ exemptionReason }) => exemptionReason)),
        cashDiscount &&
          t(
            `${percent(cashDiscount.percent)} Skonto binnen ${cashDiscount.days} Tagen.`,
            `${percent(cashDiscount.percent)} discount if paid within ${cashDiscount.days} days.`,
          ),
        sheet.paymentTerms,
        sheet.note,
        sheet.attachments &&
          `${t('Anlagen', 'Attachments')}: ${sheet.attachments.map(({ fileName }) => fileName).join(', ')}`,
      ].map(
        (text, index) =>
          text && (
            <p key={index} className="lines quiet">
              {text}
            </p>
          ),
      )}
    </article>
  );
}

function Lines({ lines, currency, pricesIncludeVat }: Sheet) {
  const calculation = (line: Schemas['Line']) =>
    joined([
      `${decimal(line.quantity)} ${nameIn(Math.abs(line.quantity) === 1 ? UNITS : UNITS_IN_PLURAL, line.unitCode)} × ${money(line.unitPriceCents, currency)}` +
        (line.priceBaseQuantity ? ` / ${decimal(line.priceBaseQuantity)}` : ''),
      line.discountCents &&
        `− ${line.discountPercent ? percent(line.discountPercent) : money(line.discountCents, currency)}`,
      vatName(line),
    ]);
  return (
    <Table
      rows={lines.map((line) => ({ line }))}
      columns={[
        [
          t('Position', 'Item'),
          ({ line }) => (
            <Two below={calculation(line)}>
              {line.name}
              {line.description && <small className="lines">{line.description}</small>}
            </Two>
          ),
          'text',
        ],
        [
          pricesIncludeVat ? t('Brutto', 'Gross') : t('Netto', 'Net'),
          ({ line }) => money(line.grossCents ?? line.netCents, currency),
          'amount',
        ],
      ]}
    />
  );
}

function Sums({ discounts, charges, vatBreakdown, totals, currency }: Sheet) {
  const rows: [name: string, cents: number, look?: string][] = [
    ...discounts.map(({ reason, amountCents }): [string, number] => [reason, -amountCents]),
    ...charges.map(({ reason, amountCents }): [string, number] => [reason, amountCents]),
    [t('Netto', 'Net'), totals.netCents],
    ...vatBreakdown.map((group): [string, number] => [vatName(group), group.vatCents]),
    [t('Gesamt', 'Total'), totals.grossCents, 'total'],
  ];
  if (totals.paidCents)
    rows.push([t('Bereits gezahlt', 'Already paid'), -totals.paidCents], [t('Zu zahlen', 'To pay'), totals.dueCents]);
  return (
    <dl className="facts sums">
      {rows.map(([name, cents, look], index) => (
        <div key={index} className={look}>
          <dt>{name}</dt>
          <dd className="amount">{money(cents, currency)}</dd>
        </div>
      ))}
    </dl>
  );
}
