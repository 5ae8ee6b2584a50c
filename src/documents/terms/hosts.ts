import type { Draft } from '../../domain/invoice.js';
import { groupOf, type Child, type Xml } from '../xml/xml.js';
import { inSchemaOrder, type Host, type Syntax } from './schema-order.js';
import { elementsOf, type Term } from './term.js';

/** Writes the elements of a document, a party or a line that its table of terms adds children to. */
export class Hosts<Source> {
  private readonly elements?: Map<Host, Child[]>;

  constructor(
    private readonly syntax: Syntax,
    table: Term<Source>[],
    source: Source,
    draft: Draft,
  ) {
    this.elements = elementsOf(table, source, draft, syntax);
  }

  childrenOf(host: Host, ...own: Child[]): Child[] {
    const added = this.elements?.get(host);
    return added ? inSchemaOrder(this.syntax, host, [own, added]) : own;
  }

  group(host: Host, name: string, ...own: Child[]): Xml {
    return groupOf(name, this.elements ? this.childrenOf(host, own) : own);
  }
}
