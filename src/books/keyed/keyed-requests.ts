import { setTimeout as sleep } from 'node:timers/promises';
import { Injectable } from '@nestjs/common';
import { isUUID } from 'class-validator';
import type { FastifyReply } from 'fastify';
import { Database } from '../../database/database.js';
import type { Caller } from '../../http/caller.js';
import { sendJson } from '../../http/endpoint.js';
import { jsonOf } from '../../http/input/input.js';
import { notFound, Problem } from '../../http/problem.js';
import { dropReservations } from '../../idempotency/key-table.js';
import { keyHeadersOf, keyOf, type KeyHeaders } from '../../idempotency/key.js';
import { replyTo, type Outcome, type Reply } from '../../idempotency/replies.js';
import { OperationWorker } from '../../operations/operation-worker.js';
import { ASYNC_REQUEST, type Claimed, type Ending } from '../../operations/operation.js';
import { resolveInvoiceId } from '../accounts.js';
import { Books } from '../books.js';
import { StillRunning } from '../action.js';
import { IN_FLIGHT_MS } from '../lane.js';
import type { KeyedAction } from './keyed-action.js';
import { Backlog } from './backlog.js';
import { ExactlyOnce, type KeyedCall } from './exactly-once.js';

const POLL_MS = 100;
/** Such an id needs no query of its own: the group loads its document anyway. */
const OUR_ID = /^[\da-f]{8}-[\da-f]{4}-7[\da-f]{3}-[\da-f]{4}-[\da-f]{12}$/;

/** Serves every route that takes an idempotency key: in all three contracts, at once or in the background. */
@Injectable()
export class KeyedRequests {
  private readonly actions = new Map<string, KeyedAction>();

  constructor(
    private readonly database: Database,
    private readonly books: Books,
    private readonly backlog: Backlog,
    worker: OperationWorker,
  ) {
    worker.register<KeyedCall>({
      kind: ASYNC_REQUEST,
      concurrency: 400,
      perLane: 100,
      maxAttempts: 12,
      run: (operation) => this.runStored(operation),
      onFailed: (manager, { id }) => dropReservations(manager, [id]),
    });
  }

  /** Call it from a controller's constructor: a stored request may come up before the route is called again. */
  register(...actions: KeyedAction[]): void {
    for (const action of actions) this.actions.set(action.name, action);
  }

  /** The whole of a keyed route. If the route has an `:id`, that names the invoice it is on. */
  async answer(reply: FastifyReply, action: KeyedAction): Promise<void> {
    const { request } = reply;
    const { id } = request.params as { id?: string };
    const { caller } = request;
    const invoiceId = await this.subjectOf(action, caller, id);
    this.backlog.checkRoom(caller.tenantId);
    const running = this.run(action, caller, jsonOf(request), keyHeadersOf(request), invoiceId);
    const answer = await this.backlog.holding(caller.tenantId, 1, running);
    if (answer.isReplay) reply.header('idempotent-replayed', 'true');
    if (answer.operationId) {
      reply.header('preference-applied', 'respond-async').header('location', `/v1/operations/${answer.operationId}`);
    }
    sendJson(reply, answer.json, answer.status);
  }

  /** One request or batch entry. It joins the queue before this returns, so entries keep their order. */
  async run(action: KeyedAction, caller: Caller, body: unknown, headers: KeyHeaders, invoiceId = '') {
    const { key, contract } = keyOf(body, headers, action.isKeyOptional);
    const actor = { name: caller.name, correlationId: caller.correlationId };
    const call: KeyedCall = { action: action.name, invoiceId, key, body, actor };
    const once = new ExactlyOnce(action, call, headers.prefersAsync ? 'later' : 'now');
    const outcome = await this.outcomeOf(caller.tenantId, once);
    if (outcome.kind !== 'inFlight') this.books.observed.emit('attempt', outcome.kind);
    const reply: (Reply & { operationId?: string }) | Problem = replyTo(outcome, contract);
    if (reply instanceof Problem) throw reply;
    if (headers.prefersAsync && 'result' in outcome) reply.operationId = outcome.result.ids.operationId;
    return reply;
  }

  private subjectOf(action: KeyedAction, { tenantId }: Caller, id: string | undefined): Promise<string> | string {
    if (id === undefined || OUR_ID.test(id)) return id ?? '';
    if (!action.hasOwnSubject) return resolveInvoiceId(this.database.manager, tenantId, id);
    if (!isUUID(id, 'loose')) throw notFound('id');
    return id.toLowerCase();
  }

  /** Waits for an operation that has reserved the key, as it would for any first call. */
  private async outcomeOf(tenantId: string, once: ExactlyOnce): Promise<Outcome> {
    const deadline = Date.now() + IN_FLIGHT_MS;
    for (;;) {
      const outcome = await this.books.run(tenantId, once).catch(outcomeOfError);
      if (outcome.kind !== 'inFlight' || Date.now() >= deadline) return outcome;
      await sleep(POLL_MS);
    }
  }

  private async runStored(operation: Claimed<KeyedCall>): Promise<'ended'> {
    const { id: operationId, tenantId, correlationId, payload: call } = operation;
    const once = new ExactlyOnce(this.actions.get(call.action) as KeyedAction, call, { operationId });
    await this.books.run(tenantId, {
      correlationId,
      plan(tenant) {
        const plan = once.plan(tenant);
        return { ...plan, decide: async (book) => book.end(operation, endingOf(await plan.decide(book), operation)) };
      },
    });
    return 'ended';
  }
}

function outcomeOfError(error: unknown): Outcome {
  if (error instanceof StillRunning) return { kind: 'inFlight' };
  throw error;
}

function endingOf(outcome: Outcome, { correlationId }: Claimed): Ending {
  if (outcome.kind === 'inFlight') return { status: 'queued', runAt: new Date(Date.now() + 1000) };
  // A retried operation can find its key taken by a later request with other data.
  const reply = replyTo(outcome, 'header');
  if (reply instanceof Problem) return { status: 'failed', problem: reply.body(correlationId) };
  return { status: 'succeeded', invoiceId: 'result' in outcome ? outcome.result.ids.invoiceId : undefined };
}
