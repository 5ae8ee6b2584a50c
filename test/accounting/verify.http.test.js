import { createHash } from 'node:crypto';
import { writeFile } from 'node:fs/promises';
import { join } from 'node:path';
import { XMLParser } from 'fast-xml-parser';
import { beforeAll, describe, expect, onTestFinished, test } from 'vitest';
import { toZip } from '../../dist/src/accounting/tables/zip.js';
import { verifyExport } from '../../dist/src/accounting/verify/verify-export.js';
import { createTenant } from '../support/api.js';
import { sql } from '../support/postgres.js';
import { scratchFolder, startService } from '../support/service.js';
import { newTenant, shared } from '../support/shared-service.js';
import { download, readCsv, report, unzip } from './files.js';
import { act } from './year.js';

const verify = async (api, head = {}) => (await download(api, `ledger/verify?${new URLSearchParams(head)}`)).body;
const faultsOf = ({ problems }) => problems.map(({ chain, position, fault }) => `${chain} ${position} ${fault}`);
const sha256 = (text) => createHash('sha256').update(text).digest('hex');

/** Four invoices with a payment each. The third is backdated into April. */
async function smallLedger(seller, url = shared.url) {
  const api = await createTenant(url, { seller });
  for (const issueDate of ['2026-04-01', '2026-05-02', '2026-04-30', '2026-05-03']) {
    await api.issue({ issueDate, payments: [{ amountCents: 1000, method: 'cash', provider: 'till' }] });
  }
  return api;
}

test('an earlier head is confirmed, and a wrong or later one is not', async () => {
  const api = await smallLedger();
  const { head } = await report(api, 'vat');
  const { hash } = await api.issue();
  expect(await verify(api, head)).toMatchObject({ ok: true, documents: 5, payments: 4, head: { position: 5, hash } });
  expect(faultsOf(await verify(api, { position: 4, hash }))).toEqual(['documents 4 EARLIER_HEAD_MISMATCH']);
  expect(faultsOf(await verify(api, { position: 6, hash }))).toEqual(['documents 6 TAIL_CUT_OFF']);
});

// Only a server can be reached from outside the service.
if (shared.databaseUrl) {
  describe("changes by the database's owner", () => {
    const tamper = (api, statements, databaseUrl = shared.databaseUrl) =>
      sql(
        databaseUrl,
        `SET session_replication_role = replica; ${statements.replaceAll('OURS', `tenant_id = '${api.tenantId}'`)}`,
      );
    const remove = (position) =>
      ['invoices', 'postings'].map((table) => `DELETE FROM ${table} WHERE OURS AND position = ${position};`).join('');

    test.each([
      [
        `UPDATE invoices SET document = replace(document, 'Jahres', 'Monats') WHERE OURS AND position = 2`,
        'documents 2 HASH_MISMATCH',
      ],
      [`UPDATE invoices SET gross_cents = 1 WHERE OURS AND position = 2`, 'documents 2 COLUMN_MISMATCH'],
      [`UPDATE invoices SET issue_date = '2026-01-01' WHERE OURS AND position = 3`, 'documents 3 COLUMN_MISMATCH'],
      [`UPDATE invoices SET created_at = now() WHERE OURS AND position = 1`, 'documents 1 COLUMN_MISMATCH'],
      [
        `UPDATE postings SET amounts = replace(amounts, '5000 950', '5950 0') WHERE OURS AND position = 3`,
        'documents 3 COLUMN_MISMATCH',
      ],
      [`UPDATE postings SET country = 'FR' WHERE OURS AND position = 1`, 'documents 1 COLUMN_MISMATCH'],
      [`UPDATE postings SET booked_cents = 1 WHERE OURS AND position = 2`, 'documents 2 COLUMN_MISMATCH'],
      [`UPDATE tax_sums SET supply_vat = 0 WHERE OURS AND day = '2026-05-02'`, 'documents 4 COLUMN_MISMATCH'],
      [`DELETE FROM tax_sums WHERE OURS AND span = 'month' AND day = '2026-04-01'`, 'documents 4 COLUMN_MISMATCH'],
      [`UPDATE payments SET provider = 'paypal' WHERE OURS AND position = 2`, 'payments 2 HASH_MISMATCH'],
      [`DELETE FROM postings WHERE OURS AND position = 1`, 'documents 1 COLUMN_MISMATCH'],
      [remove(2), 'documents 2 MISSING'],
      [remove(4), 'documents 4 MISSING'],
      [`UPDATE payments SET amount_cents = 1 WHERE OURS AND position = 3`, 'payments 3 HASH_MISMATCH'],
      [`DELETE FROM payments WHERE OURS AND position = 1`, 'payments 1 MISSING'],
      [
        `CREATE TEMP TABLE copy AS SELECT * FROM payments WHERE OURS AND position = 4;
         UPDATE copy SET position = 5; INSERT INTO payments TABLE copy`,
        'payments 5 STRAY_ROW',
      ],
    ])('%s shows as %s', async (statements, fault) => {
      const api = await smallLedger();
      await tamper(api, statements);
      const result = await verify(api);
      expect([result.ok, ...faultsOf(result)]).toEqual([false, fault]);
    });

    test('a correction that is no longer a document is named', async () => {
      const api = await smallLedger();
      await act(api, { id: 'RE-2026-1' }, 'cancellation');
      await tamper(api, `UPDATE invoices SET document = 'gone' WHERE OURS AND position = 5`);
      expect(faultsOf(await verify(api))).toContain('documents 5 UNREADABLE');
    });

    test.each([
      ['DELETE FROM invoices WHERE OURS AND position = 3'],
      [`UPDATE invoices SET counter_value = 2, number = 'RE-2026-02' WHERE OURS AND position = 3`],
    ])('%s leaves a missing number', async (statement) => {
      const api = await newTenant();
      for (let count = 0; count < 5; count++) await api.issue({ issueDate: '2026-05-02' });
      await tamper(api, statement);
      expect((await report(api, 'completeness?from=2026-05-01&to=2026-05-31')).data).toMatchObject([
        { firstNumber: 'RE-2026-1', lastNumber: 'RE-2026-5', documents: 4, missing: 1, gaps: '3' },
      ]);
    });

    // A ledger that was set back makes a service hold all its tenants, so this has a database of its own.
    test('a changed head shows, and a tail that was cut off neatly does against an earlier head', async () => {
      await sql(shared.databaseUrl, 'CREATE DATABASE set_back');
      const databaseUrl = new URL('set_back', shared.databaseUrl).href;
      const service = await startService({ databaseUrl });
      onTestFinished(() => service.stop());
      const [changed, api] = [await smallLedger(undefined, service.url), await smallLedger(undefined, service.url)];
      await tamper(changed, `UPDATE ledgers SET hash = repeat('a', 64) WHERE OURS`, databaseUrl);
      expect(faultsOf(await verify(changed))).toEqual(['documents 4 HEAD_MISMATCH']);

      const { head } = await verify(api);
      const third = `(SELECT position, hash FROM invoices WHERE OURS AND position = 3)`;
      await tamper(api, `${remove(4)} UPDATE ledgers SET (position, hash) = ${third} WHERE OURS`, databaseUrl);
      expect(faultsOf(await verify(api, head))).toEqual(['documents 4 TAIL_CUT_OFF']);
      await tamper(api, remove(2), databaseUrl);
      expect((await report(api, 'completeness')).data).toMatchObject([{ missing: 2, gaps: '2, 4', elsewhere: 0 }]);
    });
  });
}

describe('a GoBD export', () => {
  const SELLER_NAME = 'Łódź "Söhne" & <script>';
  let api, files;
  beforeAll(async () => {
    api = await smallLedger({ name: SELLER_NAME });
    files = await unzip((await download(api, 'exports/gobd?from=2026-05-01&to=2026-05-31')).bytes);
  });

  async function verifyChanged(name, change, onProgress) {
    const file = join(scratchFolder(), 'gobd.zip');
    const entries = Object.entries({ ...files, [name]: change(files[name].toString()) });
    await writeFile(file, toZip(entries.map(([entry, content]) => ({ name: entry, content: [content] }))));
    return verifyExport(file, onProgress);
  }

  test('describes each of its tables', () => {
    const { DataSupplier, Media } = new XMLParser().parse(files['index.xml']).DataSet;
    expect(DataSupplier.Name).toBe(SELLER_NAME);
    expect(Media.Table.map(({ URL }) => URL)).toEqual(Object.keys(files).filter((name) => name.endsWith('.csv')));
    for (const { URL, VariableLength } of Media.Table) {
      const described = [VariableLength.VariablePrimaryKey, VariableLength.VariableColumn].flat();
      expect(files[URL].toString().split('\r\n')[0]).toBe(`\uFEFF${described.map(({ Name }) => Name).join(';')}`);
    }
    for (const name of ['documents.csv', 'payments.csv']) {
      expect(readCsv(files[name]).map((row) => row.Belegnummer)).toEqual(['RE-2026-2', 'RE-2026-4']);
    }
  });

  test('can be recomputed as the documentation says', () => {
    const manifest = JSON.parse(files['manifest.json']);
    for (const chain of ['documents', 'payments']) {
      const lines = files[`chain-${chain}.txt`].toString().trim().split('\n');
      const last = lines.reduce((hash, line) => sha256(`${hash}\n${line.split('\t')[2]}`), manifest[chain].before.hash);
      expect(last).toBe(manifest.head[chain === 'documents' ? 'hash' : 'paymentHash']);
    }
  });

  test('verifies without the database, and the service confirms its head', async () => {
    const progress = [];
    const result = await verifyChanged(
      'index.xml',
      (text) => text,
      (...step) => progress.push(step),
    );
    expect(result).toMatchObject({ ok: true, documents: 3, payments: 3, head: { position: 4 } });
    expect(progress.at(-1)).toEqual([6, 6]);
    expect((await verify(api, result.head)).ok).toBe(true);
  });

  test.each([
    ['chain-documents.txt', /"source":"api"/, '"source":"stripe"', 'documents 2 HASH_MISMATCH'],
    ['chain-documents.txt', /^3\t.*\n/m, '', 'documents 3 MISSING'],
    ['chain-payments.txt', /^4\t.*\n/m, '', 'payments 4 MISSING'],
    ['chain-payments.txt', /RE-2026-3/, 'RE-2026-9', 'payments 3 TABLE_MISMATCH'],
    ['vat.csv', /9,50/, '0,50', 'documents 2 TABLE_MISMATCH'],
    ['documents.csv', /^RE-2026-4.*\r\n/m, '', 'documents 4 TABLE_MISMATCH'],
    ['lines.csv', /$/, 'RE-2026-5', 'documents 4 TABLE_MISMATCH'],
    ['payments.csv', /10,00/, '1,00', 'payments 2 TABLE_MISMATCH'],
  ])('a change to %s at %s is found', async (name, pattern, replacement, fault) => {
    const result = await verifyChanged(name, (text) => text.replace(pattern, replacement));
    expect(result.ok).toBe(false);
    expect(faultsOf(result)).toContain(fault);
  });

  test('a file of another kind is refused by name', async () => {
    await expect(verifyExport(import.meta.filename)).rejects.toThrow(/cannot be read as a GoBD export/);
    await expect(verifyChanged('manifest.json', () => '{"format":3}')).rejects.toThrow(/format 3 is unknown/);
  });
});
