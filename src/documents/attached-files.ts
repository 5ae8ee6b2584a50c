import type { Attachment } from '../domain/particulars.js';

/** The bytes of a document's attachments, by their hashes. */
export type AttachedFiles = ReadonlyMap<string, Uint8Array>;

export const NO_FILES: AttachedFiles = new Map();

export function bytesOf({ sha256, fileName }: Attachment, files: AttachedFiles): Buffer | undefined {
  if (!sha256) return undefined;
  const bytes = files.get(sha256);
  if (!bytes) throw new Error(`The attachment ${fileName} is not stored.`);
  return Buffer.from(bytes.buffer, bytes.byteOffset, bytes.byteLength);
}
