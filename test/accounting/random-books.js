import { hash, randomUUID } from 'node:crypto';
import { bodyOf, line, RECIPIENT } from '../support/api.js';
import { sum } from './files.js';
import { act } from './year.js';

const VIENNA = { ...RECIPIENT, name: 'Anna Alm', postcode: '1010', city: 'Wien', country: 'AT' };
const FIRM = { ...VIENNA, name: 'Alpen Handels GmbH', vatId: 'ATU13585627' };
const GERMAN_FIRM = { ...RECIPIENT, name: 'Rhein AG', vatId: 'DE136695976' };

const at = (vatRatePercent) => (unitPriceCents) => line({ unitPriceCents, vatRatePercent, quantity: 2 });
const untaxed = (fields) => (unitPriceCents) => ({ name: 'Artikel', quantity: 2, unitPriceCents, ...fields });
const used = (cents) => untaxed({ taxCase: 'margin', purchasePriceCents: Math.floor(cents / 2) })(cents);

/** A buyer, and what its lines can be. */
const KINDS = [
  [RECIPIENT, [at(19), at(7)]],
  [GERMAN_FIRM, [at(19), at(7)]],
  [RECIPIENT, [at(7), untaxed({ taxCase: 'voucher' }), untaxed({ taxCase: 'passThrough' }), used]],
  [VIENNA, [at(20), at(10)]],
  [FIRM, [untaxed({ vatCategory: 'K' })]],
  [FIRM, [untaxed({ vatCategory: 'AE' })]],
];

export const addDays = (day, days) => Temporal.PlainDate.from(day).add({ days }).toString();

export function randomOf(seed) {
  let drawn = 0;
  return () => hash('sha256', `${seed} ${drawn++}`, 'buffer').readUInt32BE() / 2 ** 32;
}

/** Plays a seller's year against the service, and keeps each sale in the model's form. `random()` is below 1. */
export class RandomBooks {
  sales = [];
  /** Moves on as things happen. All is recorded on this day, though supplies and prepayments lie before and after. */
  today = '2026-01-10';

  constructor(api, random) {
    this.api = api;
    this.int = (first, last) => first + Math.floor(random() * (last - first + 1));
    this.pick = (items) => items[this.int(0, items.length - 1)];
  }

  async step() {
    this.today = addDays(this.today, this.int(0, 3));
    const sale = this.pick(this.sales.filter(({ isDeducted }) => !isDeducted).slice(-6));
    const action = sale
      ? this.pick(['issue', 'issue', 'pay', 'pay', 'credit', 'refund', 'replace', 'writeOff', 'finish'])
      : 'issue';
    await this[action](sale);
  }

  openOf({ invoices, credits, money, writeOffs }) {
    const own = credits.filter(({ corrects }) => corrects.id === invoices.at(-1).id);
    const gross = invoices.at(-1).totals.grossCents - sum(own, ({ totals }) => totals.grossCents);
    return { gross, open: gross - sum([...money, ...writeOffs], ({ cents }) => cents) };
  }

  linesOf(makers, least = 1000) {
    const some = makers.filter(() => this.int(0, 2));
    return (some.length > 0 ? some : makers).map((make) => make(this.int(least, least + 90_000)));
  }

  async issue(_, fields) {
    const [recipient, makers] = fields?.kind ?? this.pick(KINDS);
    const from = addDays(this.today, this.int(-70, 40));
    const period = { from, to: addDays(from, this.int(0, 60)) };
    const lines = fields?.lines ?? this.linesOf(makers);
    const dates = this.pick([
      { deliveryDate: this.today },
      { deliveryDate: from },
      { servicePeriod: period },
      ...(fields ? [] : [{ deliveryDate: this.today, lines: lines.map((one) => ({ ...one, servicePeriod: period })) }]),
    ]);
    const isDownPayment = !fields && !makers.includes(used) && this.int(0, 4) === 0;
    const prepaid =
      this.int(0, 3) === 0 ? [{ day: addDays(this.today, this.int(-45, 0)), cents: this.int(1, 1999) }] : [];
    const invoice = await this.api.issue({
      ...(isDownPayment && { type: 'downPayment' }),
      ...(!fields &&
        !isDownPayment &&
        recipient === RECIPIENT &&
        this.int(0, 3) === 0 && { currency: 'USD', exchangeRate: 1.125 }),
      issueDate: this.today,
      recipient,
      lines,
      pricesIncludeVat: fields?.pricesIncludeVat ?? this.int(0, 1) === 1,
      payments: prepaid.map(({ day, cents }) => ({ paidOn: day, amountCents: cents, method: 'card' })),
      deducts: fields?.deducts,
      ...dates,
    });
    this.sales.push({ kind: [recipient, makers], invoices: [invoice], credits: [], money: prepaid, writeOffs: [] });
  }

  async record(sale, cents, method = this.pick(['transfer', 'cash', 'voucher', 'card'])) {
    if (cents === 0) return;
    await act(this.api, sale.invoices.at(-1), 'payments', { amountCents: cents, paidOn: this.today, method });
    sale[method === 'writeOff' ? 'writeOffs' : 'money'].push({ day: this.today, cents });
  }

  someOf = (cents) => (cents <= 0 ? 0 : this.pick([cents, this.int(1, cents)]));
  pay = (sale) => this.record(sale, this.someOf(this.openOf(sale).open));
  refund = (sale) => this.record(sale, 0 - this.someOf(sum(sale.money, ({ cents }) => cents)));

  async writeOff(sale) {
    if (sale.invoices[0].type === 'downPayment') return;
    const undone = this.someOf(sum(sale.writeOffs, ({ cents }) => cents));
    await this.record(sale, undone ? 0 - undone : this.someOf(this.openOf(sale).open), 'writeOff');
  }

  /** Where the rules refuse a correction, nothing has happened. */
  async correct(sale, route, fields) {
    const body = { idempotencyKey: randomUUID(), issueDate: this.today, ...fields };
    const answer = await this.api.post(`/v1/invoices/${sale.invoices.at(-1).id}/${route}`, body);
    if (answer.status !== 422) sale[route === 'replacement' ? 'invoices' : 'credits'].push(bodyOf(answer, 201));
  }

  credit(sale) {
    const [route, fields] = this.pick([
      ['credit-notes', { grossCents: this.int(1, Math.max(this.openOf(sale).gross, 1)) }],
      ['credit-notes', { items: [{ line: 0, quantity: 1 }] }],
      ['cancellation'],
    ]);
    return this.correct(sale, route, fields);
  }

  replace(sale) {
    const [recipient, makers] = sale.kind;
    const changes = [{ recipient: { street: `Weg ${this.int(1, 99)}` } }];
    if (!sale.invoices[0].deducts)
      changes.push({ lines: this.linesOf(makers) }, { deliveryDate: addDays(this.today, -40) });
    if (recipient === VIENNA && !sale.invoices[0].deducts) {
      changes.push({ recipient: { vatId: FIRM.vatId }, lines: this.linesOf(KINDS[4][1]) });
    }
    return this.correct(sale, 'replacement', this.pick(changes));
  }

  /** Pays a down payment and deducts it. */
  async finish() {
    const sale = this.sales.find(
      (one) =>
        one.invoices.length === 1 &&
        one.invoices[0].type === 'downPayment' &&
        !one.isDeducted &&
        this.openOf(one).gross > 0,
    );
    if (!sale) return;
    await this.record(sale, this.openOf(sale).open);
    const [{ id, pricesIncludeVat }] = sale.invoices;
    const lines = sale.kind[1].map((make) => make(this.int(100_000, 200_000)));
    await this.issue(undefined, { kind: sale.kind, lines, pricesIncludeVat, deducts: [id] });
    sale.isDeducted = true;
  }

  /** Leaves nothing open: write-offs beyond an invoice are undone, and the rest is paid or paid back. */
  async settle() {
    for (const sale of this.sales) {
      const writtenOff = sum(sale.writeOffs, ({ cents }) => cents);
      if (writtenOff > this.openOf(sale).gross) await this.record(sale, 0 - writtenOff, 'writeOff');
      await this.record(sale, this.openOf(sale).open);
    }
  }
}
