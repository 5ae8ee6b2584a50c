import { buffer } from 'node:stream/consumers';
import { XMLParser } from 'fast-xml-parser';
import { expect, test } from 'vitest';
import { packageEntries } from '../../dist/src/accounting/datev/document-package.js';
import { toZip } from '../../dist/src/accounting/tables/zip.js';
import { RECIPIENT } from '../support/api.js';
import { datevRows, download, unquoted, unzip } from './files.js';
import { bookkeepingTenant } from './year.js';

const parser = new XMLParser({
  ignoreAttributes: false,
  attributeNamePrefix: '',
  isArray: (tag) => tag === 'document',
});
const filesOf = async (api, path) => unzip((await download(api, `exports/${path}`)).bytes);

test("the ZIP of documents holds the very files that the invoice's own routes give", async () => {
  const api = await bookkeepingTenant();
  const plain = await api.issue();
  await api.issue({ issueDate: '2026-06-01' });
  const recipient = { ...RECIPIENT, email: 'amt@example.com' };
  const official = await api.issue({ recipient, format: 'xrechnung', buyerReference: '04011000-12345-03' });
  const sent = await download(api, `invoices/${plain.id}/xml?format=zugferd`);
  const bytesOf = async (path) => (await download(api, `invoices/${path}`)).bytes;
  expect(await filesOf(api, 'documents?to=2026-05-31')).toEqual({
    'RE-2026-1.pdf': await bytesOf(`${plain.id}/pdf`),
    'RE-2026-1.xml': sent.bytes,
    'RE-2026-3.pdf': await bytesOf(`${official.id}/pdf`),
    'RE-2026-3-xrechnung-cii.xml': await bytesOf(`${official.id}/xml?format=xrechnung-cii`),
  });
});

test('the DATEV package holds the documents of an export, under the GUIDs that its bookings link to', async () => {
  const api = await bookkeepingTenant();
  await api.issue();
  await datevRows(api);
  await api.issue();
  const [row] = await datevRows(api, 'onlyNew=true');
  await api.issue();
  const files = await filesOf(api, 'datev-documents?export=2');
  expect(Object.keys(files)).toEqual(['RE-2026-2.pdf', 'document.xml']);
  expect(files['RE-2026-2.pdf'].subarray(0, 5).toString()).toBe('%PDF-');
  const guid = unquoted(row[20]).slice('BEDI "'.length, -1);
  expect(parser.parse(files['document.xml']).archive).toMatchObject({
    xmlns: 'http://xml.datev.de/bedi/tps/document/v06.0',
    version: '6.0',
    content: { document: [{ guid, type: '2', extension: { 'xsi:type': 'File', name: 'RE-2026-2.pdf' } }] },
  });
});

test('without a document the DATEV package has no index', async () => {
  expect(await filesOf(await bookkeepingTenant(), 'datev-documents')).toEqual({});
});

test.each([
  [[1, 1, 1, 1, 9, 2, 8], { 'p_1.zip': '012', 'p_2.zip': '34', 'p_3.zip': '56' }],
  [[6, 5], { 'p_1.zip': '0', 'p_2.zip': '1' }],
])('packages are cut at the limits on count and size, each with its own index: %j', async (sizes, expected) => {
  async function* pdfs() {
    for (const [index, size] of sizes.entries()) yield { id: `g${index}`, name: `${index}`, bytes: Buffer.alloc(size) };
  }
  const outer = await unzip(await buffer(toZip(packageEntries(pdfs, sizes.length, 'p', { documents: 3, bytes: 10 }))));
  const packages = {};
  for (const [name, bytes] of Object.entries(outer)) {
    const { 'document.xml': index, ...files } = await unzip(bytes);
    const listed = parser.parse(index).archive.content.document;
    expect(listed.map(({ extension }) => extension.name)).toEqual(Object.keys(files));
    packages[name] = Object.keys(files).join('');
  }
  expect(packages).toEqual(expected);
});
