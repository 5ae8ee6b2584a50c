// Only compiled, by client-types.test.js. Each expected error fails the test if it does not occur.
import { Einmal, MismatchError, type InvoiceRequest } from 'einmal/client';

const einmal = new Einmal({ url: 'http://127.0.0.1:3000', apiKey: 'key' });
const line = { name: 'Lizenz', quantity: 1, unitPriceCents: 5000, vatCategory: 'S', vatRatePercent: 19 } as const;
const sale: InvoiceRequest = { idempotencyKey: 'order-1', lines: [line] };
const path = { id: 'RE-2026-1' };

(await einmal.issue(sale)).totals.grossCents satisfies number;
(await einmal.call('GET /v1/invoices')).nextCursor satisfies string | null;
(await einmal.call('GET /v1/invoices/{id}', { path })).state.openCents satisfies number;
(await einmal.call('GET /v1/reports/vat', { query: { from: '2026-05-01' } })).data satisfies object[];
(await einmal.call('DELETE /v1/api-keys/{id}', { path })) satisfies undefined;
(await einmal.download('GET /v1/invoices/{id}/pdf', { path })) satisfies Response;
await einmal.call('PATCH /v1/settings', { body: { seller: { phone: null } } });
await einmal.call('POST /v1/invoices/preview', { body: { lines: [line] } });
const queued = await einmal.enqueue('POST /v1/invoices', { body: sale });
('operationId' in queued ? queued.operationId : queued.number) satisfies string;
for (const { invoice, error } of await einmal.issueBatch([sale])) {
  if (!error) invoice.number satisfies string;
  if (error instanceof MismatchError) error.stored.number satisfies string;
}

// @ts-expect-error The key is required.
await einmal.issue({ lines: [line] });
// @ts-expect-error Also on other keyed routes.
await einmal.call('POST /v1/invoices/{id}/cancellation', { path, body: { reason: 'Returned' } });
// @ts-expect-error Also in a batch.
await einmal.issueBatch([{ lines: [line] }]);
// @ts-expect-error A misspelt field.
await einmal.call('POST /v1/invoices', { body: { ...sale, pricesIncludeVAT: true } });
// @ts-expect-error No such category.
await einmal.issue({ ...sale, lines: [{ ...line, vatCategory: 'X' }] });
// @ts-expect-error No such route.
await einmal.call('DELETE /v1/invoices/{id}', { path });
// @ts-expect-error The id is missing.
await einmal.call('GET /v1/invoices/{id}');
// @ts-expect-error No such filter value.
await einmal.call('GET /v1/invoices', { query: { paymentStatus: 'late' } });
// @ts-expect-error A file is no JSON.
await einmal.call('GET /v1/invoices/{id}/pdf', { path });
// @ts-expect-error Only keyed requests can be queued.
await einmal.enqueue('POST /v1/api-keys', { body: { role: 'issuer' } });
// @ts-expect-error No such field in the answer.
(await einmal.issue(sale)).total satisfies unknown;
