import { sumOf } from '../../domain/money.js';
import type { Attachment } from '../../domain/particulars.js';
import { bytesOf, type AttachedFiles } from '../attached-files.js';

/** Markup that is known to be well-formed. Plain strings enter only through `leaf`, which escapes them. */
export type Xml = string & { readonly wellFormed: unique symbol };

export type Child = Xml | Child[] | undefined | false | '';

/** Base64 takes three bytes at a time. */
const STEP = 3 * 16_384;
const NOTHING = '' as Xml;
const ENTITIES: Record<string, string> = { '&': '&amp;', '<': '&lt;', '>': '&gt;', '"': '&quot;', '\r': '&#13;' };
// Markup, and all that XML 1.0 has no way to write: most control characters, lone surrogates, U+FFFE and U+FFFF.
const UNSAFE = /[&<>"]|[^\t\n -\uD7FF\uE000-\uFFFD\u{10000}-\u{10FFFF}]/gu;
const PLAIN = /^[ !#-%'-;=?-\uD7FF]*$/;

function escape(text: string): string {
  return PLAIN.test(text) ? text : text.replace(UNSAFE, (character) => ENTITIES[character] ?? '\uFFFD');
}

/** An element with text. Without text it is left out: the e-invoice rules forbid empty elements. */
export function leaf(name: string, text: string | undefined, attribute?: string, value?: string): Xml {
  if (text === undefined || text === '') return NOTHING;
  const tag = value ? `${name} ${attribute}="${escape(value)}"` : name;
  return `<${tag}>${escape(text)}</${name}>\n` as Xml;
}

/** An embedded file, as both syntaxes write it. Its hash stands in for it, between two characters that no text has. */
export function binary(name: string, { sha256, mediaType = '', fileName = '' }: Attachment): Xml {
  if (!sha256) return NOTHING;
  return `<${name} mimeCode="${escape(mediaType)}" filename="${escape(fileName)}">\0${sha256}\0</${name}>\n` as Xml;
}

/** A document in UTF-8, with its files put in. As part of one string they would take several times the memory. */
export function encoded(xml: string, files: AttachedFiles): Buffer {
  if (!xml.includes('\0')) return Buffer.from(xml);
  const parts = xml.split('\0').map((part, index) => (index % 2 === 0 ? part : bytesOf(part, files)));
  const lengthOf = (part: string | Buffer) =>
    typeof part === 'string' ? Buffer.byteLength(part) : 4 * Math.ceil(part.length / 3);
  const bytes = Buffer.alloc(sumOf(parts, lengthOf));
  let end = 0;
  for (const part of parts) {
    if (typeof part === 'string') end += bytes.write(part, end);
    else for (let at = 0; at < part.length; at += STEP) end += bytes.write(part.toString('base64', at, at + STEP), end);
  }
  return bytes;
}

/** An element with children. Without any it is left out. */
export function group(name: string, ...children: Child[]): Xml {
  return groupOf(name, children);
}

export function groupOf(name: string, children: Child[]): Xml {
  const content = concat(children);
  return content === '' ? NOTHING : (`<${name}>\n${content}</${name}>\n` as Xml);
}

export function xmlDocument(root: string, namespaces: Record<string, string>, ...children: Child[]): string {
  const declarations = Object.entries(namespaces).map(([attribute, uri]) => ` ${attribute}="${uri}"`);
  return `<?xml version="1.0" encoding="UTF-8"?>\n<${root}${declarations.join('')}>\n${concat(children)}</${root}>\n`;
}

function concat(children: Child[]): string {
  let content = '';
  for (const child of children) if (child) content += typeof child === 'string' ? child : concat(child);
  return content;
}
