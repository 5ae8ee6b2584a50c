import { setTimeout as sleep } from 'node:timers/promises';
import { Injectable, type OnApplicationBootstrap, type OnModuleDestroy } from '@nestjs/common';
import { InjectRepository } from '@nestjs/typeorm';
import { Repository } from 'typeorm';
import { Config } from '../../config/config.js';
import { log } from '../../config/log.js';
import { addDays, dayIn, type Day } from '../../domain/calendar.js';
import type { DatedRate } from '../../domain/tax/exchange-rates.js';
import { Chores } from '../../operations/chores.js';
import { ECB_RATES } from '../../tenants/settings.js';
import { ECB_URL, fetchRates, historyUrlOf } from './ecb.js';
import { PublishedRates } from './exchange-rate.entity.js';

const WAIT_MS = 3000;
const TIMEOUT_MS = 60_000;
const RELOAD_MS = 60_000;
/** How soon a file is asked for again. */
const PAUSE_MS = { afterFailure: 2000, recent: 5 * 60_000, history: 24 * 60 * 60_000 };
/** The ECB's short file reaches back 90 days, and a rate may be a week older than its day. */
const RECENT_DAYS = 80;
const ROWS_AT_ONCE = 200;

interface Fetch {
  /** Settles when the rates are there, or when nobody should wait any longer. */
  worthWaiting: Promise<unknown>;
  notAgainBefore: number;
}

/** Keeps the ECB's rates at hand. It asks the ECB only once a day's rate is wanted, and never fails its caller. */
@Injectable()
export class ExchangeRates implements OnApplicationBootstrap, OnModuleDestroy {
  private readonly fetches = new Map<string, Fetch>();
  private readonly stopped = new AbortController();
  private loadedDays = 0;

  constructor(
    @InjectRepository(PublishedRates) private readonly stored: Repository<PublishedRates>,
    private readonly config: Config,
    private readonly chores: Chores,
  ) {}

  onApplicationBootstrap(): void {
    this.chores.every(RELOAD_MS, 'load exchange rates', () => this.load());
  }

  onModuleDestroy(): void {
    this.stopped.abort();
  }

  /** Call it before drafting without an `exchangeRate`, holding no connection. It waits for three seconds at most. */
  async prepare(currency: string, day: Day): Promise<void> {
    if (currency === 'EUR' || this.config.ecbUrl === 'off' || ECB_RATES.spans(day)) return;
    const recentUrl = this.config.ecbUrl ?? ECB_URL;
    const isRecent = day >= addDays(dayIn('Europe/Berlin', Date.now()), -RECENT_DAYS);
    const url = isRecent ? recentUrl : historyUrlOf(recentUrl);
    let fetch = this.fetches.get(url);
    if (!fetch || fetch.notAgainBefore <= Date.now()) {
      this.fetches.set(url, (fetch = this.start(url, url === recentUrl ? PAUSE_MS.recent : PAUSE_MS.history)));
    }
    await fetch.worthWaiting;
  }

  /** The newest rate on that day or in the week before. */
  async on(currency: string, day: Day): Promise<DatedRate | undefined> {
    await this.prepare(currency, day);
    return ECB_RATES.near(currency, day);
  }

  /** That day's rate, or else the next that was published, as the OSS return asks. */
  async after(currency: string, day: Day): Promise<DatedRate | undefined> {
    await this.prepare(currency, day);
    return ECB_RATES.near(currency, day, 1);
  }

  private start(url: string, pauseMs: number): Fetch {
    const done = this.fetchAndStore(url).then(
      () => (fetch.notAgainBefore = Date.now() + pauseMs),
      (error: unknown) => {
        fetch.notAgainBefore = Date.now() + PAUSE_MS.afterFailure;
        if (!this.stopped.signal.aborted) log.warn({ err: error }, "Could not fetch the ECB's rates");
      },
    );
    const fetch: Fetch = {
      worthWaiting: Promise.race([done, sleep(WAIT_MS, 0, { ref: false })]),
      notAgainBefore: Infinity,
    };
    return fetch;
  }

  private async fetchAndStore(url: string): Promise<void> {
    const published = await fetchRates(url, AbortSignal.any([this.stopped.signal, AbortSignal.timeout(TIMEOUT_MS)]));
    const news = published.filter(({ day }) => !ECB_RATES.has(day));
    for (const { day, rates } of news) ECB_RATES.set(day, rates);
    for (let at = 0; at < news.length; at += ROWS_AT_ONCE) {
      const rows = news.slice(at, at + ROWS_AT_ONCE);
      await this.stored.createQueryBuilder().insert().values(rows).orIgnore().execute();
    }
  }

  /** What this or another instance has fetched before. */
  private async load(): Promise<void> {
    if ((await this.stored.count()) === this.loadedDays) return;
    const rows = await this.stored.find();
    for (const { day, rates } of rows) ECB_RATES.set(day, rates);
    this.loadedDays = rows.length;
  }
}
