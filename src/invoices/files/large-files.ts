import { setFlagsFromString } from 'node:v8';
import { runInNewContext } from 'node:vm';
import { attachedBytes } from '../../domain/attachment-rules.js';
import type { Particulars } from '../../domain/particulars.js';

const LARGE_BYTES = 4 * 1024 * 1024;

/** On their way from a request to the database and back to an answer, attachments are copied many times. */
export function isLarge(document: Particulars): boolean {
  return attachedBytes(document) > LARGE_BYTES;
}

let collect: (() => void) | undefined;

/** Frees the copies that this thread has made so far. Left alone, V8 lets them pile up to hundreds of megabytes. */
export function dropCopies(): void {
  if (!collect) {
    setFlagsFromString('--expose-gc');
    collect = runInNewContext('gc') as () => void;
  }
  collect();
}
