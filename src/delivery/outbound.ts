import type { LookupFunction } from 'node:net';
import { Injectable, type OnModuleDestroy } from '@nestjs/common';
import { Config } from '../config/config.js';
import { Problem } from '../http/problem.js';
import { isPlainlyPrivate, isPrivateLiteral, privateTarget, publicLookup } from './private-addresses.js';

const SHUTDOWN_GRACE_MS = 2000;
const STOPPED = 'The service was stopping.';

/** With a pause that doubles up to an hour, about three days. */
export const MAX_ATTEMPTS = 100;

/** What a socket must be opened with. */
export interface Guard {
  lookup?: LookupFunction;
  signal: AbortSignal;
}

/** Every call to a host that a tenant has named goes through here. */
@Injectable()
export class Outbound implements OnModuleDestroy {
  private readonly lookup?: LookupFunction;
  private readonly calls = new Set<AbortController>();
  private stopped = false;

  constructor(private readonly config: Config) {
    this.lookup = config.allowPrivateTargets ? undefined : publicLookup();
  }

  /** An early answer for whoever enters a host at `path`. What protects the network is the check in `call`. */
  checkEntered(host: string, path: string): void {
    if (!this.config.allowPrivateTargets && isPlainlyPrivate(host)) throw privateTarget(host, path);
  }

  /** Runs an exchange for at most `seconds`. Unless it throws a `Problem` of its own, its failure is worth a retry. */
  async call<Result>(host: string, seconds: number, exchange: (guard: Guard) => Promise<Result>): Promise<Result> {
    if (!this.config.allowPrivateTargets && isPrivateLiteral(host)) throw privateTarget(host);
    if (this.stopped) throw undelivered(STOPPED);
    const call = new AbortController();
    const timer = setTimeout(() => call.abort(undelivered(`${host} took more than ${seconds} s.`)), seconds * 1000);
    this.calls.add(call);
    try {
      return await exchange({ lookup: this.lookup, signal: call.signal });
    } catch (error) {
      if (call.signal.aborted) throw call.signal.reason;
      if (error instanceof Problem) throw error;
      const { message, code } = error as NodeJS.ErrnoException;
      throw undelivered(`${host}: ${(message || code || 'no connection').slice(0, 300)}`);
    } finally {
      clearTimeout(timer);
      this.calls.delete(call);
    }
  }

  /** The worker waits for running operations. Those that are cut off here are queued again. */
  onModuleDestroy(): void {
    setTimeout(() => {
      this.stopped = true;
      for (const call of this.calls) call.abort(undelivered(STOPPED));
    }, SHUTDOWN_GRACE_MS).unref();
  }
}

/** A failure that may pass, so the operation is tried again. */
export function undelivered(detail: string, retryAfterSeconds?: number): Problem {
  return new Problem(502, 'DELIVERY_FAILED', detail, {}, retryAfterSeconds);
}

/** The receiver has said no for good, so the operation fails. */
export function refused(detail: string): Problem {
  return new Problem(422, 'DELIVERY_REFUSED', detail);
}
