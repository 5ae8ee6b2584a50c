import { ForwardOnly } from './forward-only.js';

export class WebhookData1800000008001 extends ForwardOnly {
  protected readonly sql = `
    UPDATE operations
    SET payload = json_build_object('type', payload -> 'type', 'timestamp', payload -> 'timestamp', 'data', payload -> 'sale')
    WHERE kind = 'webhook' AND status <> 'succeeded' AND payload -> 'sale' IS NOT NULL;
  `;
}
