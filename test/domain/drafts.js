import { draftInvoice } from '../../dist/src/domain/draft-invoice.js';
import { RuleViolation } from '../../dist/src/domain/rule-violation.js';
import { RECIPIENTS, SELLER } from './random-sales.js';

export const TODAY = '2026-06-15';

export const contextOf = (seller, settings) => ({
  today: TODAY,
  seller: { ...SELLER, oss: false, ...seller },
  sandbox: false,
  language: 'de',
  ...settings,
});

export const line = (unitPriceCents, fields) => ({
  name: 'Artikel',
  quantity: 1,
  unitPriceCents,
  vatCategory: 'S',
  vatRatePercent: 19,
  ...fields,
});

export const draft = (request, seller, settings) =>
  draftInvoice(
    { issueDate: '2026-05-02', recipient: RECIPIENTS.consumer, lines: [line(5000)], ...request },
    contextOf(seller, settings),
  );

/** A draft as it comes back from storage. */
export const stored = (document, number = 'RE-1') => JSON.parse(JSON.stringify({ ...document, id: number, number }));

/** Gives `{ code, paths }` of the refusal, or `{ result }` where there is none. */
export function attempt(action) {
  try {
    return { result: action() };
  } catch (error) {
    if (!(error instanceof RuleViolation)) throw error;
    return { code: error.code, paths: error.faults.map((fault) => fault.path) };
  }
}
