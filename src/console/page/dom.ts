export type Child = Node | string | false | null | undefined | Child[];
export type Tone = 'good' | 'warning' | 'bad' | 'neutral';

type Tag = keyof HTMLElementTagNameMap;

/** Strings become text nodes, so no text of a user is ever read as markup. */
export function nodesOf(child: Child): (Node | string)[] {
  return Array.isArray(child) ? child.flatMap(nodesOf) : child ? [child] : [];
}

/** An element with its class names, or with any of its properties. */
export function h<Name extends Tag>(
  tag: Name,
  properties: string | Partial<HTMLElementTagNameMap[Name]>,
  ...children: Child[]
): HTMLElementTagNameMap[Name] {
  const element = document.createElement(tag);
  if (typeof properties !== 'string') Object.assign(element, properties);
  else if (properties) element.className = properties;
  element.append(...nodesOf(children));
  return element;
}

export const badge = (tone: Tone, text: string) => h('span', `badge ${tone}`, text);
export const notice = (tone: Tone, ...content: Child[]) => h('p', `notice ${tone}`, content);
export const quiet = (...content: Child[]) => h('p', 'quiet', content);
export const small = (...content: Child[]) => h('small', '', content);
export const card = (...content: Child[]) => h('section', 'card stack', content);

/** A screen's title, with its controls beside it. */
export function heading(title: string, subtitle: Child, ...controls: Child[]): HTMLElement {
  const titles = h('div', '', h('h1', { tabIndex: -1 }, title), quiet(subtitle));
  return h('div', 'row apart', titles, h('div', 'row', controls));
}

/** `look` holds the cells' class names: `amount`, `text` (may wrap) and `wide-only`. */
export type Column<Row> = [title: string, cell: (row: Row) => Child, look?: string];

export function table<Row>(rows: Row[], columns: Column<Row>[], totals?: Child[]): HTMLElement {
  const line = (cells: Child[], tag: 'th' | 'td' = 'td') =>
    h('tr', '', ...cells.map((cell, index) => h(tag, columns[index]?.[2] ?? '', cell)));
  const titles = columns.map(([title]) => title);
  const head = h('thead', '', line(titles, 'th'));
  const body = h('tbody', '', ...rows.map((row) => line(columns.map(([, cell]) => cell(row)))));
  return h('div', 'scroller', h('table', '', head, body, totals && h('tfoot', '', line(totals))));
}
