import { EventEmitter } from 'node:events';
import { GROUP_BYTES, GROUP_SIZE, Lane, SMALL_GROUP, type Call } from './lane.js';

/** The lanes of a group that is about to run. */
export interface Departure {
  lanes: Lane[];
  /** It is one lane's own, and waits for that ledger. A shared group passes over a ledger that is held. */
  isOwn: boolean;
  since: number;
}

/** With two, the service works on one while the database works on the other. More would only make them smaller. */
const SHARED_AT_ONCE = 2;
/** A shared group that takes longer no longer keeps the next from starting. A troubled lane pauses this long. */
const PATIENCE_MS = 50;

/** Decides which lanes form the next group. A lone call waits for nothing; those that come meanwhile go together. */
export class Dispatcher extends EventEmitter<{ idle: [] }> {
  private readonly lanes = new Map<string, Lane>();
  /** The lanes that have calls and are in no group, longest waiting first. */
  private readonly ready = new Set<Lane>();
  private readonly running = new Set<Departure>();
  private readonly away = new Set<Lane>();
  private readonly unplanned = new Set<Lane>();
  private watch?: NodeJS.Timeout;

  constructor(
    private readonly connections: number,
    private readonly runGroup: (departure: Departure) => Promise<(() => void)[]>,
  ) {
    super();
  }

  get isBusy(): boolean {
    return this.watch !== undefined;
  }

  add(tenantId: string, call: Call): void {
    const lane = this.lanes.getOrInsertComputed(tenantId, () => new Lane(tenantId));
    lane.waiting.push(call);
    if (!this.away.has(lane)) this.ready.add(lane);
    this.watch ??= setInterval(() => this.lookAfter(), PATIENCE_MS);
    this.dispatchSoon(lane);
  }

  /** Not at once: more calls may come in this turn. What cannot start then is planned while the database works. */
  private dispatchSoon(lane: Lane): void {
    if (this.unplanned.size === 0) {
      setImmediate(() => {
        this.dispatch();
        for (const unplanned of this.unplanned) unplanned.planNext();
        this.unplanned.clear();
      });
    }
    this.unplanned.add(lane);
  }

  private dispatch(): void {
    const now = Date.now();
    const running = [...this.running];
    // Own groups may wait for long, so they never get all connections.
    let ownRoom = Math.ceil(this.connections / 2) - running.filter(({ isOwn }) => isOwn).length;
    const sharing = running.filter(({ isOwn, since }) => !isOwn && now - since < PATIENCE_MS).length;
    let [waiting, taken] = [0, 0];
    for (const lane of this.ready) waiting += lane.waiting.length;
    for (const lane of this.away) taken += lane.taken.length;
    const share = Math.min(GROUP_SIZE, Math.max(SMALL_GROUP, (waiting + taken) / SHARED_AT_ONCE));
    // Beside a group that runs, fewer calls than it has do better to wait for more.
    let sharedRoom = sharing > 0 && waiting < taken ? 0 : SHARED_AT_ONCE - sharing;
    let shared = { lanes: [] as Lane[], calls: 0, bytes: 0 };
    const sendShared = () => {
      this.start({ lanes: shared.lanes, isOwn: false, since: now });
      shared = { lanes: [], calls: 0, bytes: 0 };
      sharedRoom--;
    };
    for (const lane of this.ready) {
      if (ownRoom > 0 && (lane.troubledSince !== undefined || lane.waiting.length >= SMALL_GROUP)) {
        ownRoom--;
        lane.take();
        this.start({ lanes: [lane], isOwn: true, since: now });
      } else if (sharedRoom > 0 && now - (lane.troubledSince ?? 0) >= PATIENCE_MS) {
        shared.bytes += lane.take();
        shared.calls += lane.taken.length;
        shared.lanes.push(lane);
        if (shared.calls >= share || shared.bytes >= GROUP_BYTES) sendShared();
      }
    }
    if (shared.lanes.length > 0) sendShared();
  }

  private start(departure: Departure): void {
    this.running.add(departure);
    for (const lane of departure.lanes) {
      this.ready.delete(lane);
      this.away.add(lane);
    }
    void this.runGroup(departure).then((answers) => {
      this.running.delete(departure);
      for (const lane of departure.lanes) {
        this.away.delete(lane);
        if (lane.waiting.length > 0) this.ready.add(lane);
      }
      this.dispatch();
      const answerAll = () => answers.forEach((answer) => answer());
      // The next group's first round trip goes out first, and the answers fill the wait for it.
      if (this.running.size > 0) setImmediate(answerAll);
      else answerAll();
    });
  }

  /** While the database writes a group, the service plans the one after. */
  whileWriting({ lanes }: Departure): void {
    setImmediate(() => lanes.forEach((lane) => lane.planNext()));
  }

  private lookAfter(): void {
    const now = Date.now();
    for (const lane of [...this.away, ...this.ready]) {
      lane.dismissOverdue(now);
      if (lane.waiting.length === 0) this.ready.delete(lane);
    }
    this.dispatch();
    if (this.ready.size + this.running.size > 0) return;
    clearInterval(this.watch);
    this.watch = undefined;
    this.emit('idle');
  }
}
