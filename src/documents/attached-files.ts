import { attachedBytes, MAX_ATTACHED_BYTES } from '../domain/attachment-rules.js';
import type { Particulars } from '../domain/particulars.js';

/** The bytes of a document's attachments, by their hashes. */
export type AttachedFiles = ReadonlyMap<string, Uint8Array>;

export const NO_FILES: AttachedFiles = new Map();

/** A PDF reader does not show what the XML holds. So a PDF has them twice, as long as a mailbox would still take it. */
export function areAttachedTwice(document: Particulars): boolean {
  return 2 * attachedBytes(document) <= MAX_ATTACHED_BYTES;
}

export function bytesOf(sha256: string, files: AttachedFiles): Buffer {
  const bytes = files.get(sha256);
  if (!bytes) throw new Error(`The attachment ${sha256} is not stored.`);
  return Buffer.from(bytes.buffer, bytes.byteOffset, bytes.byteLength);
}
