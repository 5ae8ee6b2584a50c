import { Injectable, type OnModuleDestroy } from '@nestjs/common';
import pLimit from 'p-limit';
import { Config } from '../../config/config.js';
import { isRecord } from '../../http/input/reading.js';
import { Problem } from '../../http/problem.js';

const BZST_URL = 'https://api.evatr.vies.bzst.de/app/v1/abfrage';
/** From the call on, so it covers the wait for earlier queries. */
const TIMEOUT_MS = 15_000;

/** The HTTP status says nothing: some invalid IDs come with 200, others with 4xx. */
const MEANINGS: Record<string, 'valid' | 'invalid' | 'sellerRejected'> = {
  'evatr-0000': 'valid',
  'evatr-2008': 'valid',
  'evatr-0005': 'invalid',
  'evatr-0012': 'invalid',
  'evatr-2001': 'invalid',
  'evatr-2002': 'invalid',
  'evatr-2003': 'invalid',
  'evatr-2006': 'invalid',
  'evatr-0004': 'sellerRejected',
  'evatr-2005': 'sellerRejected',
};

/** With `firmenname` and `ort` it is a qualified one. */
export interface BzstQuery {
  anfragendeUstid: string;
  angefragteUstid: string;
  firmenname?: string;
  ort?: string;
}

/** What § 18e UStG has a seller keep: the query, and the BZSt's answer as it came. */
export interface VatIdProof {
  request: BzstQuery;
  answer: { id?: string; anfrageZeitpunkt?: string; status: string };
}

export interface Confirmation {
  meaning: (typeof MEANINGS)[string];
  proof: VatIdProof;
}

/** Confirms foreign VAT IDs at the Bundeszentralamt für Steuern, one at a time. */
@Injectable()
export class Bzst implements OnModuleDestroy {
  private readonly inTurn = pLimit(1);
  private readonly stopped = new AbortController();

  constructor(private readonly config: Config) {}

  get isOff(): boolean {
    return this.config.vatCheckUrl === 'off';
  }

  onModuleDestroy(): void {
    this.stopped.abort();
  }

  /** Throws a 503 where there is no verdict, as in an outage or between 23:00 and 05:00. */
  async confirm(query: BzstQuery): Promise<Confirmation> {
    if (this.isOff) throw unavailable('VAT_CHECK_URL is off.');
    const signal = AbortSignal.any([this.stopped.signal, AbortSignal.timeout(TIMEOUT_MS)]);
    return this.inTurn(() => this.ask(query, signal));
  }

  private async ask(request: BzstQuery, signal: AbortSignal): Promise<Confirmation> {
    const response = await fetch(this.config.vatCheckUrl ?? BZST_URL, {
      method: 'POST',
      headers: { 'content-type': 'application/json', accept: 'application/json' },
      body: JSON.stringify(request),
      signal,
    }).catch(() => {
      throw unavailable('The BZSt did not answer.');
    });
    const answer: unknown = await response.json().catch(() => undefined);
    const code = isRecord(answer) ? /^evatr-\d{4}$/.exec(String(answer.status))?.[0] : undefined;
    const meaning = code && MEANINGS[code];
    if (meaning) return { meaning, proof: { request, answer: answer as VatIdProof['answer'] } };
    // It limits qualified queries, and is strict about their fields. A simple one still tells whether the ID is valid.
    if (code && response.status < 500 && request.firmenname) {
      return this.ask({ anfragendeUstid: request.anfragendeUstid, angefragteUstid: request.angefragteUstid }, signal);
    }
    throw unavailable(`The BZSt answered ${response.status}${code ? ` (${code})` : ''}. It rests from 23:00 to 05:00.`);
  }
}

function unavailable(cause: string): Problem {
  return new Problem(503, 'VAT_CHECK_UNAVAILABLE', `The VAT ID could not be checked. ${cause}`);
}
