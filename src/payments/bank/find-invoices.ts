import type { EntityManager } from 'typeorm';
import { yearOf } from '../../domain/calendar.js';
import type { Tenant } from '../../tenants/tenant.entity.js';
import { answersTo } from '../answers-to.js';
import type { BankRow } from './bank-transaction.entity.js';
import {
  BY_NUMBER,
  BY_PAYMENT_REFERENCE,
  BY_RECORDED_PAYMENT,
  NEWEST_BY_TOTAL,
  type FoundInvoice,
} from './look-ups.js';
import { inTurns } from './in-turns.js';
import { mentionsIn, type Reading, type Trust } from './matching/mentions.js';
import { payerTest } from './matching/names.js';
import { spellingsOf } from './matching/spellings.js';
import type { Option } from './matching/verdict.js';
import { phrasesIn } from './payment-references.js';

export type Places = Option<FoundInvoice>[][];

interface Search {
  row: BankRow;
  text: string;
  isPayer(recipientName: string | null): boolean;
  mentions: Reading[][];
  places: Places;
}

const MAX_GUESSES = 10;

/** For each transaction, the invoices that its text may mean. Nothing here can change, so it needs no lock. */
export async function findInvoices(manager: EntityManager, tenant: Tenant, rows: BankRow[]): Promise<Places[]> {
  const patterns = Object.values(tenant.series).flatMap(({ pattern, formerPatterns = [] }) => [
    pattern,
    ...formerPatterns,
  ]);
  const spellings = [...new Set(patterns)].flatMap(spellingsOf);
  const searches: Search[] = [];
  for await (const row of inTurns(rows)) {
    const text = row.text ?? '';
    const isPayer = payerTest(row.partyName ?? undefined, text);
    const mentionsOf = (words: string) => (words ? mentionsIn(words, spellings, yearOf(row.bookedOn)) : []);
    // Some payers put the number into the reference field. Mostly it holds one of their own.
    const inReference = mentionsOf(row.details.endToEndId ?? '').filter(([reading]) => reading?.isWhole);
    searches.push({ row, text, isPayer, mentions: [...mentionsOf(text), ...inReference], places: [] });
  }
  await byNumber(manager, tenant.id, searches);
  await byProviderId(manager, tenant.id, searches);
  await byPaymentReference(manager, tenant.id, searches.filter(isUnexplained));
  await byTotal(manager, tenant.id, searches.filter(isUnexplained));
  return searches.map(({ places }) => places);
}

/** Money in, for which nothing is found yet that is the payer's or has the right total. */
function isUnexplained({ row, places }: Search): boolean {
  const explains = ({ item, isPayer, trust }: Option<FoundInvoice>) =>
    isPayer ? trust !== 'hint' : trust === 'named' && item.grossCents === row.amountCents;
  return row.amountCents > 0 && !places.flat().some(explains);
}

function optionOf({ isPayer }: Search, item: FoundInvoice, trust: Trust, guess?: Option['guess']) {
  return { item, trust, isPayer: isPayer(item.recipientName), guess };
}

async function byNumber(manager: EntityManager, tenantId: string, searches: Search[]): Promise<void> {
  const numbers = searches.flatMap(({ mentions }) => mentions.flat().map(({ number }) => number));
  const invoicesOf = await answersTo(manager, tenantId, BY_NUMBER, numbers);
  const doubted: { search: Search; place: Option<FoundInvoice>[]; swaps: string[] }[] = [];
  for await (const search of inTurns(searches)) {
    for (const readings of search.mentions) {
      const place = readings.flatMap(({ number, trust, isWhole }) =>
        invoicesOf(number)
          .filter(({ isCorrection }) => isWhole || !isCorrection || search.row.amountCents < 0)
          .map((item) => optionOf(search, item, trust))
          .filter(
            ({ item, isPayer }) =>
              trust === 'named' || trust === 'sure' || isPayer || item.grossCents === search.row.amountCents,
          ),
      );
      search.places.push(place);
      const isFirm = ({ trust }: Reading) => trust === 'named' || trust === 'sure';
      const swaps = place.some(({ isPayer }) => isPayer) ? [] : readings.filter(isFirm).flatMap((one) => one.swaps());
      if (swaps.length > 0) doubted.push({ search, place, swaps });
    }
  }
  // A number that is someone else's may be the payer's own with two digits swapped.
  const swappedOf = await answersTo(
    manager,
    tenantId,
    BY_NUMBER,
    doubted.flatMap(({ swaps }) => swaps),
  );
  for await (const { search, place, swaps } of inTurns(doubted)) {
    const options = swaps.flatMap(swappedOf).map((item) => optionOf(search, item, 'hint', 'swappedDigits'));
    place.push(...options.filter(({ isPayer, item }) => isPayer && !item.isCorrection));
  }
}

async function byProviderId(manager: EntityManager, tenantId: string, searches: Search[]): Promise<void> {
  const ids = searches.flatMap(({ row }) => row.details.uniqueId ?? []);
  const invoicesOf = await answersTo(manager, tenantId, BY_RECORDED_PAYMENT, ids);
  for (const search of searches) {
    search.places.push(
      ...invoicesOf(search.row.details.uniqueId ?? '').map((item) => [optionOf(search, item, 'named')]),
    );
  }
}

async function byPaymentReference(manager: EntityManager, tenantId: string, searches: Search[]): Promise<void> {
  const sql = 'SELECT FROM payment_references WHERE tenant_id = $1 ORDER BY reference LIMIT 1';
  if (searches.length === 0 || (await manager.query<object[]>(sql, [tenantId])).length === 0) return;
  const phrases = searches.map(({ text }) => phrasesIn(text));
  const invoicesOf = await answersTo(manager, tenantId, BY_PAYMENT_REFERENCE, phrases.flat());
  for (const [index, search] of searches.entries()) {
    const found = phrases[index]!.filter((phrase) => invoicesOf(phrase).length > 0);
    for (const phrase of found.filter((one) => !found.some((other) => other !== one && other.includes(one)))) {
      const trust = phrase.length >= 8 && /\d/.test(phrase) ? 'sure' : 'likely';
      // Each is a place of its own, as one transfer may pay several that share the reference.
      search.places.push(...invoicesOf(phrase).map((item) => [optionOf(search, item, trust)]));
    }
  }
}

async function byTotal(manager: EntityManager, tenantId: string, searches: Search[]): Promise<void> {
  const invoicesOf = await answersTo(
    manager,
    tenantId,
    NEWEST_BY_TOTAL,
    searches.map(({ row }) => row.amountCents),
  );
  for await (const search of inTurns(searches)) {
    const words = new Set(search.text.toUpperCase().split(/[\s,;:#]+/));
    const guesses = invoicesOf(search.row.amountCents)
      .filter(({ isCorrection }) => !isCorrection)
      .map((item) => optionOf(search, item, 'hint', 'nameAndAmount'))
      .filter(({ item, isPayer }) => isPayer || words.has(item.orderReference?.replace('#', '').toUpperCase() ?? ' '));
    search.places.push(guesses.slice(0, MAX_GUESSES));
  }
}
