import { ForwardOnly } from './forward-only.js';

export class Attention1800000000000 extends ForwardOnly {
  protected readonly sql = `
    -- A row is deleted when its cause is gone. A dismissed one stays until then, so that it is not raised again.
    CREATE TABLE attention (
      id uuid PRIMARY KEY,
      tenant_id uuid NOT NULL,
      kind text COLLATE "C" NOT NULL,
      key text COLLATE "C" NOT NULL,
      detail text NOT NULL,
      subject jsonb NOT NULL,
      created_at timestamptz NOT NULL DEFAULT now(),
      dismissed_at timestamptz,
      announced boolean NOT NULL DEFAULT false,
      UNIQUE (tenant_id, kind, key)
    );
    CREATE INDEX attention_waiting ON attention (uuid_send(tenant_id), kind, id) WHERE dismissed_at IS NULL;
    CREATE INDEX attention_unannounced ON attention (id) WHERE NOT announced;
  `;
}
