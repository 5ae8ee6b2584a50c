import { randomUUID } from 'node:crypto';

let millisecond = 0;
let sequence = 0;
let prefix = '';

/**
 * A UUID of version 7. Unlike those of `randomUUIDv7`, these rise within a millisecond too: operations are run and
 * listed in the order of their ids.
 */
export function newId(): string {
  const now = Date.now();
  if (now > millisecond || ++sequence > 0xfff) {
    millisecond = Math.max(now, millisecond + 1);
    sequence = 0;
    const time = millisecond.toString(16).padStart(12, '0');
    prefix = `${time.slice(0, 8)}-${time.slice(8)}-`;
  }
  return prefix + (0x7000 + sequence).toString(16) + randomUUID().slice(18);
}

/** When `newId` made it. */
export function timeOfId(id: string): Date {
  return new Date(Number.parseInt(id.slice(0, 8) + id.slice(9, 13), 16));
}
