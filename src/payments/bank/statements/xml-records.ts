import { Parser } from 'htmlparser2';
import { Unreadable } from './transaction.js';
import { quoted } from './values.js';

/** The texts below an element by their paths, such as `RmtInf/Ustrd` or `Amt@Ccy`. Repeats are joined by a blank. */
export type XmlRecord = Map<string, string>;

const MAX_DEPTH = 40;
const MAX_TEXT = 4000;
const MAX_FIELDS = 1000;
const MAX_BETWEEN_TAGS = 256 * 1024;
const MAX_NAME = 100;

/**
 * Streams through XML, and hands each element that `handlers` names to its handler when it ends. What is inside it is
 * no part of the record around it, so memory does not grow with the file.
 */
export function readRecords(chunks: Iterable<string>, handlers: Map<string, (record: XmlRecord) => void>): void {
  const records: XmlRecord[] = [new Map()];
  const paths = [''];
  let text = '';
  let isLeaf = false;
  let isAtEnd = false;
  let sinceTag = 0;

  function keep(path: string, value: string) {
    const record = records.at(-1)!;
    const before = record.get(path);
    if (before === undefined ? record.size < MAX_FIELDS : before.length < MAX_TEXT) {
      record.set(path, before === undefined ? value : `${before} ${value}`);
    }
  }

  const parser = new Parser(
    {
      onprocessinginstruction(name) {
        if (name.startsWith('!')) throw new Unreadable('It declares a DOCTYPE or entities, which no bank does.');
      },
      onopentag(tag, attributes) {
        if (paths.length > MAX_DEPTH || tag.length > MAX_NAME)
          throw new Unreadable('Its elements are nested too deeply, or have overlong names.');
        const [name, parent] = [localName(tag), paths.at(-1)];
        const path = handlers.has(name) ? '' : parent ? `${parent}/${name}` : name;
        if (handlers.has(name)) records.push(new Map());
        paths.push(path);
        if (attributes.Ccy) keep(`${path}@Ccy`, attributes.Ccy);
        [text, isLeaf, sinceTag] = ['', true, 0];
      },
      ontext(data) {
        if (isLeaf && text.length < MAX_TEXT) text += data;
      },
      onclosetag(tag, isImplied) {
        // The parser forgives a missing end tag, and reports it like the end of an empty element.
        if (isImplied && (isAtEnd || !isLeaf || text !== '')) {
          throw new Unreadable(`The XML is cut off or damaged: ${quoted(tag)} does not end.`);
        }
        const path = paths.pop()!;
        const handler = handlers.get(localName(tag));
        if (handler) handler(records.pop()!);
        else if (isLeaf) keep(path, text.trim());
        isLeaf = false;
      },
    },
    { xmlMode: true },
  );
  for (const chunk of chunks) {
    // The parser keeps an unfinished tag or comment in memory.
    if ((sinceTag += chunk.length) > MAX_BETWEEN_TAGS) throw new Unreadable('It has a tag or a text of over 256 kB.');
    parser.write(chunk);
  }
  isAtEnd = true;
  parser.end();
}

function localName(tag: string): string {
  return tag.slice(tag.indexOf(':') + 1);
}
