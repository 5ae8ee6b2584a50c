import { ForwardOnly } from './forward-only.js';

export class WebhookEndpoints1799000008000 extends ForwardOnly {
  protected readonly sql = `
    CREATE TABLE webhook_endpoints (
      id uuid PRIMARY KEY,
      tenant_id uuid NOT NULL REFERENCES tenants,
      url text NOT NULL,
      events text[] NOT NULL,
      sealed_secret text NOT NULL,
      created_at timestamptz NOT NULL
    );
    CREATE INDEX webhook_endpoints_tenant ON webhook_endpoints (tenant_id, id);
  `;
}
