import { Injectable, type BeforeApplicationShutdown } from '@nestjs/common';
import { log } from '../config/log.js';

export const HOUR_MS = 3_600_000;

/** Housekeeping that every instance repeats. A chore must be safe to run on several instances at once. */
@Injectable()
export class Chores implements BeforeApplicationShutdown {
  private readonly timers: NodeJS.Timeout[] = [];
  private readonly running = new Map<string, Promise<unknown>>();

  /** Runs `chore` now and then again and again. Call it from `onApplicationBootstrap`. */
  every(milliseconds: number, name: string, chore: () => Promise<unknown>): void {
    const run = () => {
      if (this.running.has(name)) return;
      const logged = chore().catch((error: unknown) => log.warn({ err: error, chore: name }, 'A chore failed'));
      this.running.set(
        name,
        logged.finally(() => this.running.delete(name)),
      );
    };
    this.timers.push(setInterval(run, milliseconds));
    run();
  }

  async beforeApplicationShutdown(): Promise<void> {
    this.timers.forEach(clearInterval);
    await Promise.all(this.running.values());
  }
}
