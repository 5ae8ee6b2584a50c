import { ForwardOnly } from './forward-only.js';

export class AttachmentsAndLinks1800000005000 extends ForwardOnly {
  protected readonly sql = `
    -- Documents name a file by its hash. "uses" counts the requests that named it and were not refused.
    CREATE TABLE attachments (
      tenant_id uuid NOT NULL,
      sha256 text COLLATE "C" NOT NULL,
      uses bigint NOT NULL,
      bytes bytea NOT NULL,
      PRIMARY KEY (tenant_id, sha256)
    );
    ALTER TABLE attachments ALTER bytes SET STORAGE EXTERNAL;
    CREATE TRIGGER final BEFORE UPDATE OF tenant_id, sha256, bytes OR TRUNCATE ON attachments
      EXECUTE FUNCTION refuse_change();
    CREATE TRIGGER kept BEFORE DELETE ON attachments FOR EACH ROW WHEN (OLD.uses > 0) EXECUTE FUNCTION refuse_change();

    CREATE TABLE invoice_links (
      invoice_id uuid NOT NULL,
      id uuid NOT NULL,
      tenant_id uuid NOT NULL,
      created_at timestamptz NOT NULL,
      expires_at timestamptz,
      token_sha256 text COLLATE "C" NOT NULL UNIQUE,
      PRIMARY KEY (invoice_id, id)
    );
  `;
}
