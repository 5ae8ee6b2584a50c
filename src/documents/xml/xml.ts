/** Markup that is known to be well-formed. Plain strings enter only through `leaf`, which escapes them. */
export type Xml = string & { readonly wellFormed: unique symbol };

export type Child = Xml | Child[] | undefined | false | '';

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

/** An embedded file, as both syntaxes write it. */
export function binary(name: string, bytes: Buffer | undefined, mediaType = '', fileName = ''): Xml {
  if (!bytes) return NOTHING;
  const attributes = `mimeCode="${escape(mediaType)}" filename="${escape(fileName)}"`;
  return `<${name} ${attributes}>${bytes.toString('base64')}</${name}>\n` as Xml;
}

/** An element with children. Without any it is left out. */
export function group(name: string, ...children: Child[]): Xml {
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
