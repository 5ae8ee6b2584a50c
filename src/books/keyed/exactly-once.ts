import { newId } from '../../database/ids.js';
import { dayIn } from '../../domain/calendar.js';
import type { Fault } from '../../domain/rule-violation.js';
import type { Actor } from '../../http/caller.js';
import { tryRead } from '../../http/input/input.js';
import { invalid, Problem, refusalOf } from '../../http/problem.js';
import { differences } from '../../idempotency/differences.js';
import { nameOf, type Binding, type KeyName, type KeyRow } from '../../idempotency/key-table.js';
import { packed, unpacked } from '../../idempotency/packed-request.js';
import type { Outcome, Result } from '../../idempotency/replies.js';
import { ASYNC_REQUEST } from '../../operations/operation.js';
import { checkMayIssue } from '../../tenants/hold.js';
import type { Tenant } from '../../tenants/tenant.entity.js';
import type { Book } from '../book.js';
import type { Plan, Action } from '../action.js';
import { unclosedJson, type IssuedInvoice } from '../stored-invoice.js';
import { scopeOf, type KeyedAction, type Decision, type KeyedPlan } from './keyed-action.js';

/** A request with its key. It is also the payload of an asynchronous one. */
export interface KeyedCall {
  action: string;
  invoiceId: string;
  key: string;
  body: unknown;
  actor: Actor;
}

/** Do it now; only store it and reserve its keys; or do it for the operation that holds them. */
export type Mode = 'now' | 'later' | { operationId: string };

/** The request as it was read, and what its action would do. */
interface Asked {
  request: object;
  /** The request as its key keeps it. */
  stored: string;
  faults: Fault[];
  plan: KeyedPlan | Problem;
}

/** Exactly once: runs an action if its key is new, and otherwise finds what the key stands for. */
export class ExactlyOnce implements Action<Outcome> {
  readonly correlationId: string;
  readonly identity: string;
  private readonly name: KeyName;
  /** Lets a second run, after a COMMIT that went unanswered, know its own work. */
  private lastBound?: KeyRow;

  constructor(
    private readonly action: KeyedAction,
    private readonly call: KeyedCall,
    private readonly mode: Mode,
  ) {
    this.name = { scope: scopeOf(action.name, call.invoiceId), key: call.key };
    this.identity = nameOf(this.name);
    this.correlationId = call.actor.correlationId;
  }

  plan(tenant: Tenant): Plan<Outcome> {
    const { value: request, faults } = tryRead(this.action.dto, this.call.body, tenant.settings.timeZone);
    const plan = faults.length > 0 ? invalid(faults) : this.planOrRefusal(request, tenant);
    const json = JSON.stringify(request);
    const asked = { request, stored: packed(json), faults, plan };
    const needs = plan instanceof Problem ? undefined : plan;
    return {
      keys: [this.name, ...this.aliasesOf(plan), ...(needs?.keys ?? [])],
      lookAlikesOf: needs?.lookAlikesOf,
      bytes: 3 * json.length + 1000,
      accounts: this.invoiceId ? [this.invoiceId, ...(needs?.accounts ?? [])] : needs?.accounts,
      references: needs?.references,
      decide: (book) => this.decide(book, asked),
    };
  }

  private planOrRefusal(request: object, tenant: Tenant): KeyedPlan | Problem {
    const { key, invoiceId } = this.call;
    try {
      return this.action.plan(request, { tenant, today: dayIn(tenant.settings.timeZone, Date.now()), key, invoiceId });
    } catch (error) {
      const refusal = refusalOf(error);
      if (!refusal) throw error;
      return refusal;
    }
  }

  private async decide(book: Book, asked: Asked): Promise<Outcome> {
    // A 404 is no attempt on any key.
    if (this.invoiceId) await book.account(this.invoiceId);
    const known = this.find(book, this.name);
    if (known && isSameBinding(known, this.lastBound)) return { kind: 'created', result: this.resultOf(book, known) };
    const outcome = known ? this.repeat(book, known, asked) : await this.first(book, asked);
    // An operation's request was logged when it was accepted. Only its failure is news.
    if (outcome.kind === 'refused' || (outcome.kind !== 'inFlight' && !this.ownOperationId)) {
      book.logAttempt({
        ...this.name,
        actor: this.call.actor,
        outcome: outcome.kind,
        problemCode: outcome.kind === 'refused' ? outcome.problem.code : undefined,
        boundKey: outcome.kind === 'created' && this.mode === 'now',
      });
    }
    return outcome;
  }

  /** A known key wins over every other check. */
  private repeat(book: Book, known: KeyRow, { request, stored, faults, plan }: Asked): Outcome {
    if (!known.invoiceId && this.mode !== 'later') return { kind: 'inFlight', operationId: known.operationId };
    const fields = new Set(faults.map(({ path }) => path));
    if (!known.request) {
      // An alias came with no data of its own, so only the totals can be compared.
      const differs = plan instanceof Problem || (known.invoiceId && !hasTotal(book, known, plan.grossCents));
      if (differs && faults.length === 0) fields.add('totals.grossCents');
    } else if (known.request !== stored) {
      for (const path of differences({ dto: this.action.dto }, JSON.parse(unpacked(known.request)), request))
        fields.add(path);
    }
    const result = this.resultOf(book, known);
    return fields.size > 0 ? { kind: 'mismatch', result, fields: [...fields] } : { kind: 'replayed', result };
  }

  private async first(book: Book, asked: Asked): Promise<Outcome> {
    const { plan, faults, stored: request } = asked;
    if (plan instanceof Problem && (faults.length > 0 || this.mode !== 'later'))
      return { kind: 'refused', problem: plan };
    const aliases = this.aliasesOf(plan);
    const known = aliases.flatMap((alias) => this.find(book, alias) ?? []);
    const reserved = known.find(({ invoiceId }) => !invoiceId);
    if (reserved) return { kind: 'inFlight', operationId: reserved.operationId };

    const binding =
      this.mode === 'later' || plan instanceof Problem ? this.reserve(book, asked) : await this.act(book, plan, known);
    if (binding instanceof Problem) return { kind: 'refused', problem: binding };
    const row = (this.lastBound = { ...this.name, ...binding, correlationId: this.correlationId, request });
    book.bindKey(row);
    for (const alias of aliases) {
      if (!this.find(book, alias)) book.bindKey({ ...alias, ...binding, firstStatus: 200 });
    }
    return { kind: row.firstStatus === 200 ? 'replayed' : 'created', result: this.resultOf(book, row) };
  }

  private reserve(book: Book, { request }: Asked): Binding {
    const id = newId();
    book.enqueue({
      id,
      kind: ASYNC_REQUEST,
      payload: { ...this.call, body: request },
      correlationId: this.correlationId,
    });
    return { operationId: id, firstStatus: 202 };
  }

  private async act(book: Book, plan: KeyedPlan, knownAliases: KeyRow[]): Promise<Binding | Problem> {
    const writesBefore = book.writes;
    try {
      if (plan.aliasKeys?.length && knownAliases.length === 0) checkMayIssue(book.tenant, plan.aliasKeys);
      const {
        invoiceId,
        status = 201,
        answer,
      } = (await sameSale(book, plan, knownAliases)) ?? (await plan.decide(book));
      // The answer is cut from the document's text.
      if (status === 200 && !answer) await book.account(invoiceId);
      return {
        invoiceId,
        operationId: this.ownOperationId,
        firstStatus: status,
        answer: answer && JSON.stringify(answer),
      };
    } catch (error) {
      const refusal = refusalOf(error);
      if (!refusal || book.writes !== writesBefore) throw error;
      return refusal;
    }
  }

  /** The invoice that the route is on, if any. */
  private get invoiceId(): string {
    return this.action.hasOwnSubject ? '' : this.call.invoiceId;
  }

  private get ownOperationId(): string | undefined {
    return typeof this.mode === 'string' ? undefined : this.mode.operationId;
  }

  private aliasesOf(plan: KeyedPlan | Problem): KeyName[] {
    const { scope, key: main } = this.name;
    const keys = plan instanceof Problem ? undefined : plan.aliasKeys;
    return keys ? [...new Set(keys)].filter((key) => key !== main).map((key) => ({ scope, key })) : [];
  }

  /** What an operation has reserved is free for that operation. */
  private find(book: Book, name: KeyName): KeyRow | undefined {
    const row = book.key(name);
    return row && !row.invoiceId && row.operationId === this.ownOperationId ? undefined : row;
  }

  private resultOf(book: Book, row: KeyRow): Result {
    const ids = { invoiceId: row.invoiceId ?? undefined, operationId: row.operationId ?? undefined };
    if (!row.invoiceId || (row.operationId && this.mode === 'later')) {
      return { firstStatus: 202, unclosedJson: JSON.stringify({ operationId: row.operationId }).slice(0, -1), ids };
    }
    const text = row.answer?.slice(0, -1) ?? unclosedJson(book.textOf(row));
    return { firstStatus: row.firstStatus, unclosedJson: text, ids };
  }
}

function isSameBinding(known: KeyRow, own: KeyRow | undefined): boolean {
  if (!own || own.firstStatus === 200 || known.correlationId !== own.correlationId) return false;
  if (!own.invoiceId) return known.operationId === own.operationId;
  return known.invoiceId === own.invoiceId && (known.answer ?? undefined) === own.answer;
}

function hasTotal(book: Book, key: KeyRow, grossCents: number | undefined): boolean {
  if (grossCents === undefined) return true;
  return (JSON.parse(book.textOf(key).document) as IssuedInvoice).totals.grossCents === grossCents;
}

/** The document that a new key's aliases lead to, if any. */
async function sameSale(book: Book, plan: KeyedPlan, knownAliases: KeyRow[]): Promise<Decision | undefined> {
  const invoiceId = knownAliases[0]?.invoiceId;
  if (!invoiceId || (await plan.isOtherSale?.(book, invoiceId))) return undefined;
  if (knownAliases.some((alias) => alias.invoiceId !== invoiceId)) {
    throw new Problem(409, 'SALE_CONFLICT', 'These keys lead to different documents.', { invoiceId });
  }
  if (!hasTotal(book, knownAliases[0]!, plan.grossCents)) {
    const detail = `"${knownAliases[0]?.key}" belongs to a document with another total.`;
    throw new Problem(409, 'SALE_CONFLICT', detail, { invoiceId });
  }
  return { invoiceId, status: 200 };
}
