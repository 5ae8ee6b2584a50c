import { MismatchError, RefusedError, UnknownOutcomeError, type Problem } from 'einmal/client';
import { language, t } from '../core/language.js';
import { wordFault } from './faults.js';
import { FIELDS, PROBLEMS } from './problems.js';

export interface Explanation {
  text: string;
  /** The service's own words, where they say more than `text`. */
  original?: string;
}

const isProblem = (value: unknown): value is Problem => value instanceof Object && 'correlationId' in value;

/** Why something failed, in the page's language. */
export function explain(error: unknown, doing: 'reading' | 'writing' = 'writing'): Explanation {
  if (error instanceof RefusedError) return explainProblem(error.problem);
  if (error instanceof MismatchError) return { text: t(...PROBLEMS.IDEMPOTENCY_KEY_MISMATCH!) };
  if (!(error instanceof UnknownOutcomeError)) {
    return { text: t('Das hat nicht geklappt.', 'That did not work.'), original: String(error) };
  }
  if (isProblem(error.cause) && error.cause.code in PROBLEMS) return explainProblem(error.cause);
  const silent = t('Der Dienst antwortet nicht.', 'The service does not answer.');
  const unknown = t(
    'Ob die Eingabe angekommen ist, ist offen. Bitte versuchen Sie es erneut: Nichts wird doppelt gebucht.',
    'Your entry may or may not have arrived. Please try again: nothing is booked twice.',
  );
  return { text: doing === 'reading' ? silent : `${silent} ${unknown}` };
}

export function explainProblem({ code, detail, errors, correlationId }: Problem): Explanation {
  if (errors?.[0]) return explainFault(code, errors[0]);
  const words = PROBLEMS[code];
  if (!words) return { text: t('Der Dienst hat das abgelehnt.', 'The service refused this.'), original: detail };
  const text = t(...words);
  return code === 'INTERNAL_ERROR' ? { text: `${text} ${correlationId}` } : { text, original: detail };
}

function explainFault(code: string, { path, message }: { path: string; message: string }): Explanation {
  const worded = wordFault(message, path);
  if (worded) return { text: worded };
  const isVague = code === 'VALIDATION_FAILED' || code === 'RULE_VIOLATION';
  if (isVague && language.get() === 'en') return { text: message };
  return { text: t(...(PROBLEMS[code] ?? PROBLEMS.RULE_VIOLATION!)), original: message };
}

/** A refusal's faults, each with the path of its field in the form's spelling. */
export function faultsOf(error: unknown): (Explanation & { path?: string })[] {
  if (!(error instanceof RefusedError)) return [explain(error)];
  const { code, errors } = error.problem;
  if (!errors?.length) return [FIELDS[code] ? { text: explain(error).text, path: FIELDS[code] } : explain(error)];
  return errors.map((fault) => ({ ...explainFault(code, fault), path: fault.path.replace(/\[(\d+)\]/g, '.$1') }));
}
