import { Parser } from 'htmlparser2';
import type { PublishedRates } from './exchange-rate.entity.js';

export const ECB_URL = 'https://www.ecb.europa.eu/stats/eurofxref/eurofxref-hist-90d.xml';

/** All days since 1999 take about 8 million. */
const MAX_CHARACTERS = 40_000_000;

/** The file of all days lies beside that of the last 90. */
export function historyUrlOf(url: string): string {
  return url.replace(/eurofxref-(hist-90d|daily)\.xml/, 'eurofxref-hist.xml');
}

/** Reads `<Cube time="…"><Cube currency="USD" rate="1.1355"/>…` as it arrives, so that a large file stalls nobody. */
export async function fetchRates(url: string, signal: AbortSignal): Promise<PublishedRates[]> {
  const response = await fetch(url, { signal });
  if (!response.ok || !response.body) throw new Error(`The ECB answered ${response.status}.`);
  const days = new Map<string, Record<string, number>>();
  let rates: Record<string, number> = {};
  const parser = new Parser(
    {
      onopentag(_, { time, currency = '', rate }) {
        if (time) days.set(Temporal.PlainDate.from(time).toString(), (rates = {}));
        else if (/^[A-Z]{3}$/.test(currency) && Number(rate) > 0) rates[currency] = Number(rate);
      },
    },
    { xmlMode: true },
  );
  let characters = 0;
  for await (const text of response.body.pipeThrough(new TextDecoderStream())) {
    if ((characters += text.length) > MAX_CHARACTERS) throw new Error("The ECB's answer is too large.");
    parser.write(text);
  }
  if (days.size === 0) throw new Error("The ECB's answer holds no rates.");
  return [...days].map(([day, rates]) => ({ day, rates }));
}
