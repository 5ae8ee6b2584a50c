import { line, RECIPIENT, sale } from '../../support/api.js';
import { byId, ISSUE, READ, withBody } from '../roles.js';

export const ROUTES = {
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
  'GET /v1/vat-rates': [READ, () => ({ query: { date: '2026-05-02' } })],
  'POST /v1/vat-id-checks': [ISSUE, withBody({ vatId: 'ATU13585627', name: 'Alpen Handels GmbH', city: 'Wien' })],
  'POST /v1/credit-notes': [
    ISSUE,
    withBody(sale({ idempotencyKey: 'refund-32', corrects: { number: '2025-0815', issueDate: '2025-12-01' } })),
  ],
};
