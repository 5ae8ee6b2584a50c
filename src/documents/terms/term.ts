import type { Draft, Language } from '../../domain/invoice.js';
import type { Wording } from '../wording.js';
import { group, leaf, type Child, type Xml } from '../xml/xml.js';
import type { Host, Syntax } from './schema-order.js';

/** Where a syntax has a value: in which of the elements that every document has, and as what. */
export interface Place<Value> {
  host: Host;
  write(value: Value, draft: Draft): Child;
}

/** A business term of EN 16931 that a document only has if the request or the settings gave it. */
export interface Term<Source, Value = unknown> {
  /** A list stands for as many terms. */
  of(source: Source, draft: Draft): Value | Value[] | undefined;
  cii?: Place<Value>;
  ubl?: Place<Value>;
  /** Where UBL's `CreditNote` differs from its `Invoice`. */
  ublCreditNote?: Place<Value>;
  /** Without a label, the page has a place of its own for it. */
  label?: Record<Language, string>;
  /** The value in words, unless it is text. */
  print?(value: Value, wording: Wording): string;
}

/** Gives the rows of a table their types: each has the table's source, and a value of its own. */
export function termOf<Source>() {
  return <Value>(of: Term<Source, Value>['of']) => ({
    is: (places: Omit<Term<Source, Value>, 'of'>): Term<Source> => ({ of, ...places }),
  });
}

/** `path` leads from the host to the element that holds the text. */
export function at(host: Host, path: string, ...beside: Xml[]): Place<string> {
  const names = path.split('/');
  const last = names.pop()!;
  return within(host, names.join('/'), (text) => [leaf(last, text), ...beside]);
}

/** `path` leads from the host to the element that holds the content. It is empty for the host itself. */
export function within<Value>(host: Host, path: string, content: Place<Value>['write']): Place<Value> {
  const names = path.split('/').filter(Boolean);
  const write: Place<Value>['write'] = (value, draft) =>
    names.reduceRight((inner, name) => group(name, inner), content(value, draft));
  return { host, write };
}

/** The elements that a table gives for a source, by their hosts. Most sources have none. */
export function elementsOf<Source>(table: Term<Source>[], source: Source, draft: Draft, syntax: Syntax) {
  let elements: Map<Host, Child[]> | undefined;
  for (const term of table) {
    const given = term.of(source, draft);
    if (given === undefined) continue;
    const place = syntax === 'cii' ? term.cii : (term[syntax] ?? term.ubl);
    if (!place) continue;
    for (const value of Array.isArray(given) ? given : [given]) {
      (elements ??= new Map()).getOrInsert(place.host, []).push(place.write(value, draft));
    }
  }
  return elements;
}

/** Such as "Vertrag: V-17", for the page. */
export function labelledOf<Source>(table: Term<Source>[], source: Source, draft: Draft, wording: Wording): string[] {
  const texts = [];
  for (const term of table) {
    const given = term.label && term.of(source, draft);
    if (given === undefined) continue;
    const printed = [given].flat().map((value) => term.print?.(value, wording) ?? value);
    texts.push(`${term.label![wording.language]}: ${printed.join(', ')}`);
  }
  return texts;
}
