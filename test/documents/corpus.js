import { RuleViolation } from '../../dist/src/domain/rule-violation.js';
import { randomCredit, randomSale, seeded } from '../domain/random-sales.js';
import { cancellation, creditNote, invoice, SHOWCASE, TAX_CASE_REQUESTS } from './samples.js';

export const RANDOM_SALES = Array.from({ length: 200 }, (_, seed) => randomSale(seed));

/** `[name, document]`: every tax case as every type, the showcase, and random sales with some corrections. */
export function* corpus() {
  for (const [taxCase, request] of Object.entries(TAX_CASE_REQUESTS)) {
    const original = invoice(request);
    yield [`${taxCase}-invoice`, original];
    yield [`${taxCase}-creditNote`, creditNote(original)];
    yield [`${taxCase}-cancellation`, cancellation(original)];
  }
  for (const [name, create] of Object.entries(SHOWCASE)) yield [name, create()];
  for (const [seed, { seller, request }] of RANDOM_SALES.entries()) {
    const original = invoice({ ...request, seller });
    yield [`seed-${seed}`, original];
    if (seed % 7 === 0) yield* corrections(original, seed);
  }
}

function* corrections(original, seed) {
  try {
    const credit = creditNote(original, randomCredit(seeded(seed), original));
    yield [`seed-${seed}-creditNote`, credit];
    yield [`seed-${seed}-cancellation`, cancellation(original, [credit])];
  } catch (error) {
    // A random credit may ask for more than there is.
    if (!(error instanceof RuleViolation)) throw error;
  }
}
