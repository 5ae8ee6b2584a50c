import type { QueryRunner } from 'typeorm';
import type { Invoice } from '../src/domain/invoice.js';
import { sumDistanceSales } from '../src/domain/tax/turnover.js';
import { ForwardOnly } from './forward-only.js';

const PAGE = 2000;

export class Vat1800000003100 extends ForwardOnly {
  protected readonly sql = `
    -- A down payment is free again once the invoice that deducted it is cancelled.
    CREATE TABLE deductions (
      down_payment_id uuid NOT NULL,
      invoice_id uuid NOT NULL,
      tenant_id uuid NOT NULL,
      PRIMARY KEY (down_payment_id, invoice_id)
    );
    CREATE TRIGGER final BEFORE UPDATE OR DELETE OR TRUNCATE ON deductions EXECUTE FUNCTION refuse_change();

    -- Running sums for the OSS threshold, by year of supply. "unstated" is of lines that do not say what they supply.
    CREATE TABLE distance_sales (
      tenant_id uuid NOT NULL,
      year integer NOT NULL,
      stated_cents bigint NOT NULL,
      unstated_cents bigint NOT NULL,
      PRIMARY KEY (tenant_id, year)
    );

    -- The ECB's, in units per EUR by currency. They belong to no tenant.
    CREATE TABLE exchange_rates (day date PRIMARY KEY, rates jsonb NOT NULL);

    -- A check for an invoice has that invoice's id.
    CREATE TABLE vat_id_checks (
      id uuid PRIMARY KEY,
      tenant_id uuid NOT NULL,
      vat_id text COLLATE "C" NOT NULL,
      status text NOT NULL,
      checked_at timestamptz,
      proof json
    );
    CREATE INDEX vat_id_checks_recent ON vat_id_checks (vat_id, tenant_id, checked_at) WHERE checked_at IS NOT NULL;
  `;

  override async up(runner: QueryRunner): Promise<void> {
    await super.up(runner);
    await runner.query(`
      DECLARE abroad CURSOR FOR SELECT tenant_id AS "tenantId", document FROM invoices
      WHERE recipient_vat_id IS NULL
        AND (tenant_id, position) IN (SELECT tenant_id, position FROM invoice_taxes WHERE country <> 'DE')`);
    for (let rows: Row[]; (rows = await runner.query(`FETCH ${PAGE} FROM abroad`)).length > 0;) {
      for (const [tenantId, own] of Map.groupBy(rows, (row) => row.tenantId)) {
        for (const sum of sumDistanceSales(own.map(({ document }) => JSON.parse(document) as Invoice))) {
          await runner.query(
            `INSERT INTO distance_sales AS old VALUES ($1, $2, 0, $3)
             ON CONFLICT (tenant_id, year) DO UPDATE SET unstated_cents = old.unstated_cents + $3`,
            [tenantId, sum.year, sum.unstatedCents],
          );
        }
      }
    }
    await runner.query('CLOSE abroad');
  }
}

interface Row {
  tenantId: string;
  document: string;
}
