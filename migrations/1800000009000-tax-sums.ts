import { ForwardOnly } from './forward-only.js';

const MEASURES = 'supply issue payment waiting_supply waiting_issue waiting_payment bad_debt foreign journal';
const FIGURES = `${MEASURES.replace(/\w+/g, '$&_net bigint NOT NULL, $&_vat bigint NOT NULL,')} documents bigint NOT NULL`;
const LABEL = `tax_case text COLLATE "C" NOT NULL, vat_rate_percent numeric NOT NULL,
  destination text COLLATE "C" NOT NULL, currency text COLLATE "C" NOT NULL`;

// Each of these tables has one index, so that no query can take a wrong one. The next migration fills them.
export class TaxSums1800000009000 extends ForwardOnly {
  protected readonly sql = `
    -- What a document ('d') posts, or a payment ('p') that changes revenue or VAT. Corrections count negative.
    CREATE TABLE postings (
      tenant_id uuid NOT NULL,
      position bigint NOT NULL,
      booked_cents bigint NOT NULL,
      day date NOT NULL,
      bookings smallint NOT NULL,
      chain "char" NOT NULL,
      -- A write-off of the first release, which advisers were told to book by hand.
      by_hand boolean NOT NULL DEFAULT false,
      country text,
      amounts text NOT NULL,
      PRIMARY KEY (tenant_id, chain, day, position)
    );
    CREATE TRIGGER final BEFORE UPDATE OR DELETE OR TRUNCATE ON postings EXECUTE FUNCTION refuse_change();

    -- What counts on a day, in EUR. Rows whose span is 'month' hold only what is waiting.
    CREATE TABLE tax_sums (
      tenant_id uuid NOT NULL,
      ${FIGURES},
      day date NOT NULL,
      span text COLLATE "C" NOT NULL,
      ${LABEL},
      PRIMARY KEY (tenant_id, span, day, tax_case, vat_rate_percent, destination, currency)
    ) WITH (fillfactor = 70);

    -- The other days on which the sale that began at a position can count.
    CREATE TABLE tax_days (
      tenant_id uuid NOT NULL,
      position bigint NOT NULL,
      day date NOT NULL,
      PRIMARY KEY (tenant_id, day, position)
    );
    CREATE TRIGGER final BEFORE UPDATE OR DELETE OR TRUNCATE ON tax_days EXECUTE FUNCTION refuse_change();

    -- The part of tax_sums that came after its day was closed, or with a quarter the part that corrects that OSS return.
    CREATE TABLE tax_amendments (
      tenant_id uuid NOT NULL,
      ${FIGURES},
      booked_on date NOT NULL,
      day date NOT NULL,
      closed_through date,
      quarter text,
      ${LABEL}
    );
    CREATE INDEX tax_amendments_booked ON tax_amendments (tenant_id, booked_on);
    CREATE TRIGGER final BEFORE UPDATE OR DELETE OR TRUNCATE ON tax_amendments EXECUTE FUNCTION refuse_change();

    CREATE INDEX payments_day ON payments (uuid_send(tenant_id), booked_on, position);

    -- "heads" are the last positions that an export covers in the tables other than the documents'.
    ALTER TABLE datev_exports ADD content text NOT NULL DEFAULT 'sales', ADD heads jsonb NOT NULL DEFAULT '{}',
      ADD only_new boolean NOT NULL DEFAULT false;

    -- A customer's account is the collective debtor's default number plus its ordinal.
    CREATE TABLE datev_debtors (
      tenant_id uuid NOT NULL,
      ordinal integer NOT NULL,
      customer text COLLATE "C" NOT NULL,
      -- As the document at this position has it.
      position bigint NOT NULL,
      recipient jsonb NOT NULL,
      PRIMARY KEY (tenant_id, ordinal)
    );
    CREATE UNIQUE INDEX datev_debtors_customer ON datev_debtors (customer, uuid_send(tenant_id));
  `;
}
