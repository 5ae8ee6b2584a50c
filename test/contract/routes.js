import { line, RECIPIENT, sale, SELLER } from '../support/api.js';

// Who may do what, from the roles' definition and not from the server's code. An admin does everything in its tenant.
// An issuer issues, corrects, records payments and reads invoices. An accountant reads, reports, exports and closes.
const PUBLIC = ['public'];
const OPERATOR = ['operator'];
const ADMIN = ['admin'];
const ISSUE = ['admin', 'issuer'];
const ACCOUNT = ['admin', 'accountant'];
const READ = ['admin', 'issuer', 'accountant'];

const MAY = { from: '2026-05-01', to: '2026-05-31' };
const inMay = () => ({ query: MAY });
const byId = (name, body) => (ids) => ({ path: { id: ids[name] }, body });
const withBody = (body) => () => ({ body });
const reports = ['vat', 'journal', 'ec-sales', 'oss', 'open-items', 'payments', 'completeness', 'duplicates', 'stripe'];

/**
 * Every route: who may call it, and a request that succeeds on a tenant from `furnishTenant`, when they are sent in this
 * order. Those requests and their answers are the examples of the OpenAPI document.
 */
export const ROUTES = {
  'GET /health': [PUBLIC],
  'GET /metrics': [OPERATOR],
  'POST /v1/tenants': [OPERATOR, withBody({ name: 'Beispiel Shop', mode: 'live', seller: SELLER })],
  'GET /v1/tenants': [OPERATOR],
  'PATCH /v1/tenants/{id}': [OPERATOR, byId('tenant', { requestsPerSecond: 5000 })],
  'POST /v1/tenants/{id}/api-keys': [OPERATOR, byId('tenant', { name: 'Replacement' })],

  'PATCH /v1/settings': [ADMIN, withBody({ paymentTermsDays: 14, seller: { phone: '+49 30 7654321' } })],
  'GET /v1/settings': [ACCOUNT],
  'POST /v1/api-keys': [ADMIN, withBody({ role: 'issuer', name: 'Shop' })],
  'GET /v1/api-keys': [ADMIN],
  'DELETE /v1/api-keys/{id}': [ADMIN, byId('apiKey')],
  'PUT /v1/series/{name}': [ADMIN, () => ({ path: { name: 'shop' }, body: { pattern: 'SHOP-{YY}-{N:5}' } })],
  'GET /v1/series': [ACCOUNT],
  'GET /v1/audit-log': [ACCOUNT],

  'POST /v1/invoices': [ISSUE, withBody(sale({ idempotencyKey: 'order-1001' }))],
  'POST /v1/invoices/batch': [
    ISSUE,
    withBody({ invoices: [sale({ idempotencyKey: 'order-1002', issueDate: '2026-05-05' })] }),
  ],
  'POST /v1/invoices/preview': [ISSUE, withBody({ issueDate: '2026-05-02', recipient: RECIPIENT, lines: [line()] })],
  'POST /v1/invoices/{id}/payments': [
    ISSUE,
    byId('invoice', { idempotencyKey: 'statement-17-3', amountCents: 5950, method: 'transfer', paidOn: '2026-05-06' }),
  ],
  'POST /v1/invoices/{id}/credit-notes': [
    ISSUE,
    byId('invoice', { idempotencyKey: 'refund-31', issueDate: '2026-05-07', grossCents: 1190, reason: 'Kulanz' }),
  ],
  'POST /v1/invoices/{id}/cancellation': [
    ISSUE,
    byId('toCancel', { idempotencyKey: 'return-12', issueDate: '2026-05-07', reason: 'Widerruf' }),
  ],
  'POST /v1/invoices/{id}/replacement': [
    ISSUE,
    byId('toReplace', {
      idempotencyKey: 'ticket-4711',
      issueDate: '2026-05-07',
      recipient: { street: 'Heidestraße 71' },
    }),
  ],
  'POST /v1/credit-notes': [
    ISSUE,
    withBody(sale({ idempotencyKey: 'refund-32', corrects: { number: '2025-0815', issueDate: '2025-12-01' } })),
  ],
  'POST /v1/invoices/{id}/send': [ISSUE, byId('invoice', { idempotencyKey: 'copy-1', to: 'erika@example.com' })],
  'GET /v1/invoices': [READ, inMay],
  'GET /v1/invoices/{id}': [READ, byId('invoice')],
  'GET /v1/invoices/{id}/pdf': [READ, byId('invoice')],
  'GET /v1/invoices/{id}/xml': [READ, byId('invoice')],

  'GET /v1/idempotency-keys': [READ, () => ({ query: { correlationId: 'checkout-7f3a' } })],
  'GET /v1/idempotency-keys/{key}': [READ, () => ({ path: { key: 'order-1000' } })],
  'GET /v1/operations': [READ, () => ({ query: { kind: 'request' } })],
  'GET /v1/operations/{id}': [READ, byId('succeeded')],
  'POST /v1/operations/{id}/retry': [ISSUE, byId('failed')],

  'PUT /v1/stripe': [ADMIN, ({ stripe }) => ({ body: stripe })],
  'GET /v1/stripe': [ACCOUNT],
  'POST /v1/stripe/webhook/{tenantId}': [PUBLIC, ({ tenant, event }) => ({ path: { tenantId: tenant }, ...event })],
  'GET /v1/stripe/sales': [READ],
  'GET /v1/stripe/sales/{id}': [READ, byId('sale')],
  'POST /v1/stripe/sales/{id}/retry': [ISSUE, byId('sale', { recipient: RECIPIENT })],
  'POST /v1/stripe/sales/{id}/dismiss': [ISSUE, byId('sale')],
  'POST /v1/stripe/sync': [ISSUE, withBody(MAY)],

  'POST /v1/webhook-endpoints': [ADMIN, ({ hookUrl }) => ({ body: { url: hookUrl, events: ['invoice.issued'] } })],
  'GET /v1/webhook-endpoints': [ADMIN],
  'DELETE /v1/webhook-endpoints/{id}': [ADMIN, byId('endpoint')],

  ...Object.fromEntries(reports.map((name) => [`GET /v1/reports/${name}`, [ACCOUNT, inMay]])),
  'GET /v1/exports/datev/pending': [ACCOUNT, inMay],
  'GET /v1/exports/datev': [ACCOUNT, inMay],
  'GET /v1/exports/datev/history': [ACCOUNT],
  'GET /v1/exports/datev-documents': [ACCOUNT, inMay],
  'GET /v1/exports/documents': [ACCOUNT, inMay],
  'GET /v1/exports/gobd': [ACCOUNT, inMay],
  'POST /v1/periods/close': [ACCOUNT, withBody({ through: '2026-04-30' })],
  'GET /v1/periods': [ACCOUNT],
  'GET /v1/ledger/verify': [ACCOUNT],
};

export const rolesOf = (route) => ROUTES[route][0];
export const requestOf = (route, ids) => ROUTES[route][1]?.(ids) ?? {};
