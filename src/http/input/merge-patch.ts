import { isRecord } from './reading.js';

/** Deeper than any DTO, so the reader refuses whatever lies there, and a deep patch cannot overflow the stack. */
const MAX_DEPTH = 8;

/**
 * Applies a JSON merge patch (RFC 7396). It changes neither argument, and `__proto__` stays an ordinary name.
 * A `null` stays in the result: the reader takes it for absent, and can still refuse a mistyped name.
 */
export function mergePatch(target: unknown, patch: unknown, depth = 0): unknown {
  if (!isRecord(patch) || depth > MAX_DEPTH) return patch;
  const merged = new Map(isRecord(target) ? Object.entries(target) : []);
  for (const [name, value] of Object.entries(patch)) merged.set(name, mergePatch(merged.get(name), value, depth + 1));
  return Object.fromEntries(merged);
}
