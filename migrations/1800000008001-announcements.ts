import { ForwardOnly } from './forward-only.js';

export class Announcements1800000008001 extends ForwardOnly {
  protected readonly sql = `
    UPDATE operations
    SET payload = json_build_object('type', payload -> 'type', 'timestamp', payload -> 'timestamp', 'data', payload -> 'sale')
    WHERE kind = 'webhook' AND status <> 'succeeded' AND payload -> 'sale' IS NOT NULL;

    CREATE INDEX attention_possibly_lost ON attention (created_at) WHERE kind = 'requestPossiblyLost';
  `;
}
