import { In } from 'typeorm';
import { Questions } from '../database/look-up.js';
import type { Pipeline } from '../database/pipeline.js';
import { ON_INDEXES } from '../database/session-settings.js';
import { refusalOf } from '../http/problem.js';
import { lockLedgers, type LockedHead } from '../ledger/ledger.js';
import { Tenant } from '../tenants/tenant.entity.js';
import type { Needs } from './action.js';
import { BookContents } from './book-contents.js';
import { Book, type Storage } from './book.js';
import { GroupWrite } from './group-write.js';
import type { Lane } from './lane.js';
import type { EventListener } from './ledger-event.js';

/** A plan that is kept is not made again for each group's values. */
const PATIENT = { ...ON_INDEXES, plan_cache_mode: 'force_generic_plan' };
/** Where tenants share a transaction, none may keep the others waiting. */
const IMPATIENT = { ...PATIENT, lock_timeout: '100ms' };
/** After this many actions their rows are sent ahead, and the database writes them while the next ones decide. */
const WRITE_AHEAD = 120;

/** One transaction, for the actions that some lanes have taken. It has two round trips: `open` and `commit`. */
export class Group implements Storage {
  readonly write = new GroupWrite();
  /** Of the lanes whose ledger it has locked. */
  readonly books = new Map<Lane, Book>();
  private readonly sent: Promise<unknown>[] = [];

  constructor(private readonly pipeline: Pipeline) {}

  get manager() {
    return this.pipeline.manager;
  }

  /** Locks the ledgers, and loads what the plans need. Unless it `waits`, it leaves out a ledger that is held. */
  async open(lanes: Lane[], waits: boolean): Promise<void> {
    const contents = new Map(lanes.map((lane) => [lane, new BookContents(lane.tenantId)]));
    const [, heads] = await Promise.all([
      this.pipeline.begin(waits ? PATIENT : IMPATIENT),
      lockLedgers(
        this.pipeline,
        lanes.map(({ tenantId }) => tenantId),
        waits,
      ),
      this.loadNeeds(lanes, contents),
    ]);
    const headOf = new Map(heads.map((head) => [head.tenantId, head]));
    const locked = new Map(
      lanes.flatMap((lane) => (headOf.has(lane.tenantId) ? [[lane, headOf.get(lane.tenantId)!]] : [])),
    );
    const outdated = [...locked].filter(([lane, head]) => lane.setUp?.id !== head.setUp);
    if (outdated.length > 0) {
      await this.readSetUps(outdated);
      for (const [lane] of outdated) lane.trim();
      await this.loadNeeds(
        outdated.map(([lane]) => lane),
        contents,
      );
    }
    for (const [lane, head] of locked)
      this.books.set(lane, new Book(lane.setUp!.tenant, head, contents.get(lane)!, this));
  }

  /** Lets each plan decide, and returns the way to answer its caller. Only use that after the commit. */
  async decide(listeners: EventListener[]): Promise<(() => void)[]> {
    const answers = [];
    for (const [lane, book] of this.books) {
      for (const call of lane.taken) {
        if (answers.length > 0 && answers.length % WRITE_AHEAD === 0) await this.send();
        const writesBefore = book.writes;
        book.correlationId = call.action.correlationId;
        try {
          const result = await call.planFor(book.tenant).decide(book);
          answers.push(() => call.resolve(result));
        } catch (error) {
          if (!refusalOf(error) || book.writes !== writesBefore) throw error;
          answers.push(() => call.reject(error));
        }
      }
      if (book.events.length + book.touched.size > 0)
        for (const listener of listeners) await listener(book, book.events);
    }
    return answers;
  }

  async commit(): Promise<void> {
    await this.send();
    await Promise.all([...this.sent, this.pipeline.commit()]);
  }

  async flush(): Promise<void> {
    await this.send();
    await this.written();
  }

  /** Throws what a write has failed with. Whatever failed after that was only its consequence. */
  async written(): Promise<void> {
    for (const write of this.sent) await write;
  }

  load(contents: BookContents, needs: Needs): Promise<unknown> {
    const questions = new Questions();
    contents.want(needs, questions);
    return questions.ask(this.pipeline);
  }

  /** Sends what the books have to write, and does not wait for the answer. */
  private async send(): Promise<void> {
    for (const book of this.books.values()) book.handOver();
    await this.write.endOperations(this.pipeline);
    const writing = this.write.send(this.pipeline);
    writing?.catch(() => {});
    if (writing) this.sent.push(writing);
  }

  /** The plans are made with the set-up that a lane knows. Only the lock tells whether that still holds. */
  private loadNeeds(lanes: Lane[], contents: Map<Lane, BookContents>): Promise<unknown> {
    const questions = new Questions();
    for (const lane of lanes) {
      const { setUp, taken } = lane;
      if (setUp) for (const call of taken) contents.get(lane)!.want(call.planFor(setUp.tenant), questions);
    }
    return questions.ask(this.pipeline);
  }

  private async readSetUps(outdated: [Lane, LockedHead][]): Promise<void> {
    const tenants = await this.manager.findBy(Tenant, { id: In(outdated.map(([lane]) => lane.tenantId)) });
    const byId = new Map(tenants.map((tenant) => [tenant.id, tenant]));
    for (const [lane, head] of outdated) lane.setUp = { id: head.setUp, tenant: byId.get(lane.tenantId)! };
  }
}
