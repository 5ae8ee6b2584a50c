import { randomUUID } from 'node:crypto';

let millisecond = 0;
let sequence = 0;
let prefix = '';

/**
 * A UUID of version 7. These rise with time, so an index on them grows only at one end. The `uuid` package asks the
 * system for randomness on every call, which took a twentieth of the time of issuing; `randomUUID` keeps a supply.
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
