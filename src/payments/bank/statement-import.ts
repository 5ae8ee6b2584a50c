import { inflateRawSync } from 'node:zlib';
import { Injectable, type OnApplicationShutdown } from '@nestjs/common';
import { Piscina } from 'piscina';
import { Database } from '../../database/database.js';
import type { Caller } from '../../http/caller.js';
import { Problem } from '../../http/problem.js';
import { BankTransactions } from './bank-transactions.js';
import { Matcher } from './matcher.js';
import type { Refusal, Upload } from './statements/read-upload.js';
import type { Row } from './statements/repeats.js';
import type { StatementWarning } from './statements/transaction.js';
import { storeRows } from './store-rows.js';

export interface StatementAnswer {
  /** The booked transactions in the file, and their sum. */
  transactions: number;
  sumCents: number;
  /** Those that were new, and how many of these were matched. */
  imported: number;
  matched: number;
  warnings: StatementWarning[];
}

const IDS_PER_COUNT = 5000;

/** Reads a whole file first, so that a bad one imports nothing. An import that is cut short ends with the next upload. */
@Injectable()
export class StatementImport implements OnApplicationShutdown {
  private readonly reader = new Piscina({
    filename: new URL('statements/read-upload.js', import.meta.url).href,
    minThreads: 0,
    maxThreads: 1,
    idleTimeout: 300,
    niceIncrement: 5,
    atomics: 'disabled',
    recordTiming: false,
    resourceLimits: { maxOldGenerationSizeMb: 200, maxYoungGenerationSizeMb: 4 },
  });

  constructor(
    private readonly database: Database,
    private readonly transactions: BankTransactions,
    private readonly matcher: Matcher,
  ) {}

  async run({ tenantId, correlationId }: Caller, bytes: Buffer, account?: string): Promise<StatementAnswer> {
    const { parts, transactions, sumCents, warnings } = await this.read(bytes, account);
    const ids: string[] = [];
    for (let part; (part = parts.shift());) {
      const slots = JSON.parse(inflateRawSync(part).toString()) as Row[][];
      for (const id of await this.database.transaction((manager) => storeRows(manager, tenantId, slots))) {
        ids.push(id);
      }
    }
    await this.matcher.reviewWaiting(tenantId, correlationId);
    await this.matcher.matchNew(tenantId, correlationId);
    let matched = 0;
    for (let from = 0; from < ids.length; from += IDS_PER_COUNT) {
      matched += await this.transactions.countMatched(ids.slice(from, from + IDS_PER_COUNT));
    }
    return { transactions, sumCents, imported: ids.length, matched, warnings };
  }

  onApplicationShutdown(): Promise<void> {
    return this.reader.destroy();
  }

  private async read(bytes: Buffer, account?: string): Promise<Upload> {
    // A large body is moved, not copied. A small one lies in a buffer that Node shares out.
    const isOwn = bytes.length > Buffer.poolSize && bytes.length === bytes.buffer.byteLength;
    const options: object = isOwn ? { transferList: [bytes.buffer] } : {};
    const result: Upload | Refusal = await this.reader
      .run({ bytes, account }, options)
      .catch((error: { code?: string }) => {
        if (error.code !== 'ERR_WORKER_OUT_OF_MEMORY') throw error;
        return { cause: 'It takes too much memory to read. Export a shorter period.', isTooLarge: true };
      });
    if (!('cause' in result)) return result;
    const detail = `Nothing was imported. ${result.cause}`;
    throw result.isTooLarge
      ? new Problem(413, 'STATEMENT_TOO_LARGE', detail)
      : new Problem(422, 'STATEMENT_UNREADABLE', detail);
  }
}
