import XmlBuilder from 'fast-xml-builder';

const builder = new XmlBuilder({
  format: true,
  ignoreAttributes: false,
  attributeNamePrefix: '@',
  suppressEmptyNode: true,
});

/** Keys are elements in their order, or attributes if they begin with `@`. All values are escaped. */
export function toXml(tree: object, doctype = ''): string {
  return `<?xml version="1.0" encoding="UTF-8"?>\n${doctype}${builder.build(tree)}`;
}
