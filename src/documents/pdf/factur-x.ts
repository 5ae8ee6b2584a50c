import type { Attachment } from '../../domain/particulars.js';

const FILE_NAME = 'factur-x.xml';
const NAMESPACE = 'urn:factur-x:pdfa:CrossIndustryDocument:invoice:1p0#';
const PROPERTIES = [
  { name: 'DocumentType', value: 'INVOICE', meaning: 'Kind of the embedded document' },
  { name: 'DocumentFileName', value: FILE_NAME, meaning: 'Name of the embedded XML file' },
  { name: 'Version', value: '1.0', meaning: 'Version of the Factur-X schema' },
  { name: 'ConformanceLevel', value: 'EN 16931', meaning: 'Profile of the embedded XML file' },
];

// PDF/A allows properties of a foreign namespace only together with a schema that describes them.
const XMP = `<rdf:Description rdf:about="" xmlns:fx="${NAMESPACE}">
${PROPERTIES.map(({ name, value }) => `<fx:${name}>${value}</fx:${name}>`).join('\n')}
</rdf:Description>
<rdf:Description rdf:about="" xmlns:pdfaExtension="http://www.aiim.org/pdfa/ns/extension/"
 xmlns:pdfaSchema="http://www.aiim.org/pdfa/ns/schema#" xmlns:pdfaProperty="http://www.aiim.org/pdfa/ns/property#">
<pdfaExtension:schemas><rdf:Bag><rdf:li rdf:parseType="Resource">
<pdfaSchema:schema>Factur-X PDFA Extension Schema</pdfaSchema:schema>
<pdfaSchema:namespaceURI>${NAMESPACE}</pdfaSchema:namespaceURI>
<pdfaSchema:prefix>fx</pdfaSchema:prefix>
<pdfaSchema:property><rdf:Seq>
${PROPERTIES.map(
  ({ name, meaning }) => `<rdf:li rdf:parseType="Resource">
<pdfaProperty:name>${name}</pdfaProperty:name>
<pdfaProperty:valueType>Text</pdfaProperty:valueType>
<pdfaProperty:category>external</pdfaProperty:category>
<pdfaProperty:description>${meaning}</pdfaProperty:description>
</rdf:li>`,
).join('\n')}
</rdf:Seq></pdfaSchema:property>
</rdf:li></rdf:Bag></pdfaExtension:schemas>
</rdf:Description>`;

/** Makes a PDF/A-3 a ZUGFeRD (Factur-X) invoice of the profile EN 16931. */
export function attachFacturX(pdf: PDFKit.PDFDocument, cii: Buffer, createdAt: Date): void {
  const file = { fileName: FILE_NAME, mediaType: 'text/xml', description: 'ZUGFeRD / Factur-X' };
  attachFile(pdf, cii, { ...file, relationship: 'Alternative' }, createdAt);
  pdf.appendXML(XMP);
}

export function attachFile(
  pdf: PDFKit.PDFDocument,
  bytes: Buffer,
  { fileName: name, mediaType: type, description, relationship }: Attachment & { relationship: string },
  createdAt: Date,
): void {
  const options = { name, type, description, relationship, creationDate: createdAt, modifiedDate: createdAt };
  pdf.file(bytes, options);
}
