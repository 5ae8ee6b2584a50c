import { bodyOf, line, sale } from '../support/api.js';

export const AWKWARD_NAMES = ['=1+1', 'Łódź "Söhne"; AG', '<script>document.title="x"</script><img src=x>'];

const NAMES = ['Erika Muster', 'Musterbau GmbH', 'Beispiel & Söhne KG', 'Max Mustermann', 'Atelier Beispielhaft'];
const at = (name) => ({ name, street: 'Heidestraße 17', postcode: '51147', city: 'Köln' });
const SALES_BY_MONTH = [6, 7, 9, 8, 11, 10, 9, 8, 12, 13, 16, 18];

/** A year of a small shop, 2025. Its May has corrections, a look-alike, a sale abroad and the awkward names. */
export async function seedShop(api) {
  bodyOf(await api.patch('/v1/settings', { paymentTermsDays: 14, datev: { adviserNumber: 1001, clientNumber: 1 } }));
  const invoices = SALES_BY_MONTH.flatMap((sales, month) =>
    Array.from({ length: sales }, (_, index) => {
      const issueDate = `2025-${String(month + 1).padStart(2, '0')}-${String(index + 2).padStart(2, '0')}`;
      const licences = 1 + ((index * 7 + month) % 9);
      const lines = [
        line({ quantity: licences, unitPriceCents: 24_900 }),
        line({ name: 'Handbuch', unitPriceCents: 3900, vatRatePercent: 7 }),
      ];
      const payments = index % 4 === 3 ? [] : [{ amountCents: licences * 29_631 + 4173, method: 'card' }];
      return sale({ issueDate, recipient: at(NAMES[(index + month) % NAMES.length]), lines, payments });
    }),
  );
  const inMay = (fields) => sale({ issueDate: '2025-05-20', ...fields });
  invoices.push(
    ...AWKWARD_NAMES.map((name) => inMay({ recipient: at(name) })),
    inMay({ recipient: at('Max Mustermann') }),
    inMay({ recipient: at('Max Mustermann') }),
    inMay({
      recipient: {
        name: 'Exemple SARL',
        street: '1 rue Exemple',
        postcode: '75001',
        city: 'Paris',
        country: 'FR',
        vatId: 'FR12345678901',
      },
      lines: [line({ vatCategory: 'AE', vatRatePercent: 0, unitPriceCents: 120_000 })],
    }),
  );
  invoices.sort((one, other) => one.issueDate.localeCompare(other.issueDate));
  for (const { status, problem } of bodyOf(await api.post('/v1/invoices/batch', { invoices })).results) {
    if (status !== 201) throw new Error(problem.detail);
  }

  const request = inMay({ idempotencyKey: 'order/1001', recipient: at('Musterladen GmbH'), orderReference: '1001' });
  const invoice = bodyOf(await api.post('/v1/invoices', request), 201);
  await api.post('/v1/invoices', request);
  await api.post('/v1/invoices', { ...request, note: 'Anders' });
  const path = `/v1/invoices/${invoice.id}`;
  const payment = {
    idempotencyKey: 'order/1001',
    amountCents: 3000,
    method: 'transfer',
    paidOn: '2025-05-22',
    reference: 'Auszug 21',
  };
  bodyOf(await api.post(`${path}/payments`, payment), 201);
  const credit = { idempotencyKey: 'refund-1', grossCents: 1190, issueDate: '2025-05-23', reason: 'Kulanz' };
  return { invoice, creditNote: bodyOf(await api.post(`${path}/credit-notes`, credit), 201) };
}
