import { KEYED_ROUTES, REPEATABLE_ROUTES } from './api.generated.js';
import { MismatchError, RefusedError, UnknownOutcomeError } from './errors.js';
import { isTransient, retrying, Setback } from './retry.js';
import { attemptOf, type Call, type ClientOptions } from './transport.js';
import type { Answer, Arguments, CallOptions, FileRoute, Input, Invoice, InvoiceRequest } from './types.js';
import type { JsonRoute, KeyedRoute, Schemas } from './types.js';

const keyed = new Set<string>(KEYED_ROUTES);
const repeatable = new Set<string>(REPEATABLE_ROUTES);

/** The entries of a batch have no `Retry-After` of their own. */
const BATCH_RETRY_AFTER_MS = 1000;

export type BatchResult =
  | { invoice: Invoice; error?: undefined }
  | { invoice?: undefined; error: RefusedError | MismatchError | UnknownOutcomeError };

export class Einmal {
  // Private at run time too, so that logging a client does not print its key.
  readonly #options: ClientOptions;

  constructor(options: ClientOptions) {
    if (!options.url || !(options.apiKey || options.session))
      throw new TypeError('The client needs a url and an apiKey.');
    this.#options = options;
  }

  /** Issues an invoice, or returns the one that its key stands for. */
  issue(invoice: InvoiceRequest, options?: CallOptions): Promise<Invoice> {
    return this.call('POST /v1/invoices', { ...options, body: invoice });
  }

  /** Up to 1,000 invoices. Each gets a result, in order; only those without a final answer are sent again. */
  async issueBatch(invoices: InvoiceRequest[], options: CallOptions = {}): Promise<BatchResult[]> {
    invoices.forEach(demandKey);
    const entries = invoices.map((invoice) => ({
      invoice: structuredClone(invoice),
      result: undefined as BatchResult | undefined,
    }));
    const attempt = async () => {
      const open = entries.filter(({ result }) => !result);
      const call = { ...options, body: { invoices: open.map(({ invoice }) => invoice) } };
      const answer = await attemptOf(this.#options, 'POST /v1/invoices/batch', call, jsonOf<Schemas['BatchAnswer']>)();
      if (answer instanceof Setback) return answer;
      open.forEach((entry, index) => (entry.result = finalResultOf(answer.results[index])));
      const waiting = answer.results.find((entry) => !finalResultOf(entry));
      return waiting && new Setback(waiting.problem, BATCH_RETRY_AFTER_MS);
    };
    let error: UnknownOutcomeError;
    await retrying(attempt, this.#options.retry ?? {}, options.signal).catch((thrown: unknown) => {
      if (!(thrown instanceof UnknownOutcomeError)) throw thrown;
      error = thrown;
    });
    return entries.map(({ result }) => result ?? { error });
  }

  /** Calls a route, such as `'GET /v1/invoices/{id}'`, and returns its JSON. */
  call<R extends JsonRoute>(route: R, ...[input]: Arguments<R>): Promise<Answer<R>> {
    return this.#json(route, (input ?? {}) as Call);
  }

  /** Has the service store a keyed request and do it later. A key that is settled already gives its usual answer. */
  enqueue<R extends KeyedRoute>(route: R, input: Input<R>): Promise<Schemas['Accepted'] | Answer<R>> {
    return this.#json(route, { ...(input as Call), headers: { prefer: 'respond-async' } });
  }

  /** Returns once the file begins to arrive. Its body is yours to read or stream. */
  download<R extends FileRoute>(route: R, ...[input]: Arguments<R>): Promise<Response> {
    // Only the preview chooses its format by this header. The others go by their query.
    const call = { ...(input as Call), headers: { accept: 'application/pdf, */*;q=0.1' } };
    return this.#send(route, call, async (response) => response);
  }

  async #json<Json>(route: string, call: Call): Promise<Json> {
    if (keyed.has(route)) demandKey(call.body);
    const answer = await this.#send(route, call, jsonOf<Json & Partial<Invoice>>);
    const mismatch = answer && mismatchOf(answer);
    if (mismatch) throw mismatch;
    return answer;
  }

  async #send<Result>(route: string, call: Call, read: (response: Response) => Promise<Result>): Promise<Result> {
    const retry = repeatable.has(route) ? (this.#options.retry ?? {}) : { attempts: 1 };
    return retrying(attemptOf(this.#options, route, call, read), retry, call.signal);
  }
}

/** A key made up here would be another one after a crash, and the sale would get a second invoice. */
function demandKey(body: unknown): void {
  const key = (body as { idempotencyKey?: unknown } | undefined)?.idempotencyKey;
  if (String(key ?? '').trim() === '') {
    throw new TypeError('idempotencyKey is required. Use the id of the order or the payment.');
  }
}

async function jsonOf<Json>(response: Response): Promise<Json> {
  return (response.status === 204 ? undefined : await response.json()) as Json;
}

function mismatchOf<Stored extends Partial<Invoice>>(answer: Stored): MismatchError<Stored> | undefined {
  return answer.idempotencyMismatch ? new MismatchError(answer, answer.mismatchedFields ?? []) : undefined;
}

function finalResultOf({ invoice, problem }: Partial<Schemas['BatchAnswer']['results'][number]> = {}):
  BatchResult | undefined {
  if (!invoice) return problem && !isTransient(problem) ? { error: new RefusedError(problem) } : undefined;
  const error = mismatchOf(invoice);
  return error ? { error } : { invoice };
}
