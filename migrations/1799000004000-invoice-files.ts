import { ForwardOnly } from './forward-only.js';

export class InvoiceFiles1799000004000 extends ForwardOnly {
  protected readonly sql = `
    -- Most of a PDF is its fonts and the logo. They come first in the file, and are stored once for all that share them.
    CREATE TABLE file_prefixes (
      tenant_id uuid NOT NULL,
      sha256 text COLLATE "C" NOT NULL,
      bytes bytea NOT NULL,
      PRIMARY KEY (tenant_id, sha256)
    );
    ALTER TABLE file_prefixes ALTER bytes SET STORAGE EXTERNAL;
    CREATE TRIGGER final BEFORE UPDATE OR DELETE OR TRUNCATE ON file_prefixes EXECUTE FUNCTION refuse_change();

    -- A file is its prefix followed by the unzipped rest. "sha256" is the hash of the whole.
    CREATE TABLE invoice_files (
      tenant_id uuid NOT NULL,
      position bigint NOT NULL,
      created_at timestamptz NOT NULL DEFAULT now(),
      format text COLLATE "C" NOT NULL,
      format_version text NOT NULL,
      sha256 text NOT NULL,
      prefix_sha256 text COLLATE "C" NOT NULL,
      rest_gzip bytea NOT NULL,
      PRIMARY KEY (tenant_id, position, format)
    );
    ALTER TABLE invoice_files ALTER rest_gzip SET STORAGE EXTERNAL;
    CREATE TRIGGER final BEFORE UPDATE OR DELETE OR TRUNCATE ON invoice_files EXECUTE FUNCTION refuse_change();
  `;
}
