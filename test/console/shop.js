import { randomUUID } from 'node:crypto';
import { barePayment } from '../../dist/test/stripe/fake/flows.js';
import { bodyOf, eventually, line, sale } from '../support/api.js';

export const MARKUP = '<script>document.title="x"</script><img src=x> & "Söhne"';
export const MANDATE = { mandateId: 'M-1', signedOn: '2025-01-02', iban: 'DE89370400440532013000' };

export const at = (name, more) => ({ name, street: 'Heidestraße 17', postcode: '51147', city: 'Köln', ...more });

export const keyed = async (api, path, body) =>
  bodyOf(await api.post(`/v1/${path}`, { idempotencyKey: randomUUID(), ...body }), 201);

/** A bank's CSV of `[day, name, text, amount]`. */
export const statementOf = (...rows) =>
  [
    'Buchungstag;Name Zahlungsbeteiligter;Verwendungszweck;Betrag;Waehrung',
    ...rows.map((row) => [...row, 'EUR'].join(';')),
  ].join('\r\n');

/** Connects a fake Stripe account, and lets it take payments whose VAT nobody knows. */
export async function stuckPayments(api, account, payments) {
  for (const payment of payments) barePayment(account, payment);
  for (const event of account.takeEvents())
    await account.deliver(`${api.url}/v1/stripe/webhook/${api.tenantId}`, event);
  await eventually(async () => (await api.all('/v1/stripe/sales?status=needsAttention')).length === payments.length);
}

export async function connectStripe(api, stripe) {
  const account = stripe.openAccount();
  const { apiKey, webhookSecret } = account;
  bodyOf(
    await api.put('/v1/stripe', {
      apiKey,
      webhookSecrets: [webhookSecret],
      issuer: 'stripe',
      graceSeconds: 0,
      startsOn: '2025-01-01',
    }),
  );
  return account;
}

const NAMES = ['Erika Muster', 'Musterbau GmbH', 'Beispiel & Söhne KG', 'Max Mustermann', 'Atelier Beispielhaft'];
const SALES_BY_MONTH = [4, 5, 6, 6, 8, 7, 6, 5, 8, 9, 11, 12];
const FRENCH = {
  name: 'Exemple SARL',
  street: '1 rue Exemple',
  postcode: '75001',
  city: 'Paris',
  country: 'FR',
  vatId: 'FR40303265045',
};
const DUTCH = { name: 'Anna Voorbeeld', street: 'Damrak 1', postcode: '1012 LG', city: 'Amsterdam', country: 'NL' };

/** A year of a small business. Its December has a look-alike, sales abroad, a credit note and a refund owed. */
export async function seedYear(api, year) {
  const settings = {
    paymentTermsDays: 14,
    seller: { oss: true, creditorId: 'DE98ZZZ09999999999' },
    datev: { adviserNumber: 1001, clientNumber: 1 },
  };
  bodyOf(await api.patch('/v1/settings', settings));
  const invoices = SALES_BY_MONTH.flatMap((sales, month) =>
    Array.from({ length: sales }, (_, index) => {
      const issueDate = `${year}-${String(month + 1).padStart(2, '0')}-${String(index + 2).padStart(2, '0')}`;
      const licences = 1 + ((index * 7 + month) % 9);
      const lines = [
        line({ quantity: licences, unitPriceCents: 24_900 }),
        line({ name: 'Handbuch', unitPriceCents: 3900, vatRatePercent: 7 }),
      ];
      const payments = month > 9 && index % 4 === 3 ? [] : [{ amountCents: licences * 29_631 + 4173, method: 'card' }];
      return sale({
        issueDate,
        recipient: at(NAMES[(index + month) % NAMES.length], { email: 'einkauf@example.org' }),
        lines,
        payments,
      });
    }),
  );
  const late = (fields) => sale({ issueDate: `${year}-12-28`, ...fields });
  invoices.push(
    late({ recipient: at('Max Mustermann') }),
    late({ recipient: at('Max Mustermann') }),
    late({ recipient: at('Musterladen GmbH'), orderReference: '#1001', directDebit: MANDATE }),
    late({
      recipient: FRENCH,
      lines: [line({ name: 'Beratung', vatCategory: 'AE', vatRatePercent: 0, unitPriceCents: 120_050 })],
    }),
    late({ recipient: DUTCH, lines: [line({ vatRatePercent: 21, supply: 'digital' })] }),
  );
  const issued = bodyOf(await api.post('/v1/invoices/batch', { invoices })).results.map(({ invoice, problem }) => {
    if (!invoice) throw new Error(problem.detail);
    return invoice;
  });
  const credited = issued.findLast(({ totals }) => totals.paidCents > 0);
  await keyed(api, `invoices/${credited.id}/credit-notes`, {
    grossCents: 1190,
    issueDate: `${year}-12-29`,
    reason: 'Kulanz',
  });
  return { credited, unpaid: issued.filter(({ totals }) => totals.paidCents === 0) };
}

/** Something for each screen about money: bank transactions, a reminder, a schedule and a collection. */
export async function seedMoney(api, year, [paid, reminded, partly]) {
  const euros = (cents) => (cents / 100).toFixed(2).replace('.', ',');
  const statement = statementOf(
    [`29.12.${year}`, paid.recipient.name, `Rechnung ${paid.number}`, euros(paid.totals.grossCents)],
    [`30.12.${year}`, partly.recipient.name, `${partly.number} erste Rate`, '100,00'],
    [`30.12.${year}`, 'Beispiel Verein e. V.', 'Vielen Dank für den Workshop', '250,00'],
  );
  bodyOf(await api.post('/v1/bank-statements?account=Giro', statement));
  await keyed(api, `invoices/${reminded.id}/reminders`);
  const invoice = { recipient: at('Musterbau GmbH'), lines: [line({ name: 'Wartung' })] };
  bodyOf(
    await api.put('/v1/schedules/wartung', {
      every: 'month',
      startsOn: Temporal.Now.plainDateISO().add({ days: 30 }).toString(),
      invoice,
    }),
  );
  await keyed(api, 'direct-debit-runs', { collectOn: Temporal.Now.plainDateISO().add({ days: 7 }).toString() });
}
