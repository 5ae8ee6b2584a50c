const PER_TURN = 32;

/**
 * Shares the event loop. Each owner gets to start a few requests in one turn of it, and the rest wait for later turns.
 * Without this, thousands of connections of one tenant make every turn so long that everyone's queries crawl.
 */
export class Turns {
  private readonly owners = new Map<string | undefined, { started: number; waiting: (() => void)[] }>();

  next(owner: string | undefined): Promise<void> | undefined {
    if (this.owners.size === 0) setImmediate(() => this.beginTurn());
    const share = this.owners.get(owner) ?? { started: 0, waiting: [] };
    this.owners.set(owner, share);
    return share.started++ < PER_TURN ? undefined : new Promise((start) => share.waiting.push(start));
  }

  waitingOf(owner: string | undefined): number {
    return this.owners.get(owner)?.waiting.length ?? 0;
  }

  private beginTurn(): void {
    for (const [owner, share] of this.owners) {
      if (share.waiting.length === 0) this.owners.delete(owner);
      const starting = share.waiting.splice(0, PER_TURN);
      share.started = starting.length;
      for (const start of starting) start();
    }
    if (this.owners.size > 0) setImmediate(() => this.beginTurn());
  }
}
