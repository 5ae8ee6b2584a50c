import { ForwardOnly } from './forward-only.js';

export class Users1800000002000 extends ForwardOnly {
  protected readonly sql = `
    -- A person has a row, and a password, in each tenant: no admin can reset a password that opens another tenant.
    CREATE TABLE users (
      id uuid PRIMARY KEY,
      tenant_id uuid NOT NULL REFERENCES tenants,
      email text COLLATE "C" NOT NULL,
      role text NOT NULL CHECK (role IN ('admin', 'issuer', 'accountant')),
      password_hash text,
      created_at timestamptz NOT NULL,
      UNIQUE (email, tenant_id)
    );
    CREATE INDEX users_tenant ON users (tenant_id, id);

    CREATE TABLE invitations (
      token_hash text COLLATE "C" PRIMARY KEY,
      user_id uuid NOT NULL REFERENCES users ON DELETE CASCADE,
      expires_at timestamptz NOT NULL
    );
    CREATE INDEX invitations_user ON invitations (user_id);

    CREATE TABLE sessions (
      token_hash text COLLATE "C" PRIMARY KEY,
      tenant_id uuid NOT NULL,
      user_id uuid REFERENCES users ON DELETE CASCADE,
      api_key_id uuid REFERENCES api_keys,
      expires_at timestamptz NOT NULL,
      CHECK ((user_id IS NULL) <> (api_key_id IS NULL))
    );
    CREATE INDEX sessions_user ON sessions (user_id);
  `;
}
