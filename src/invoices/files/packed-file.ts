import { hash } from 'node:crypto';
import { gunzipSync, gzipSync } from 'node:zlib';
import type { Rendering } from '../../documents/file-format.js';

/** A file as it is stored. Byte arrays, since a `Buffer` arrives from a worker thread as one. */
export interface PackedFile {
  sha256: string;
  prefix: Uint8Array;
  prefixSha256: string;
  restGzip: Uint8Array;
}

/** Else zlib makes pieces of 16 kB, and copies them all. */
const inOnePiece = (size: number) => ({ chunkSize: Math.max(16 * 1024, Math.ceil(size)) });

export function pack({ bytes, commonLength }: Rendering): PackedFile {
  // Copies, since sending a view to another thread would send all of the memory behind it.
  const prefix = new Uint8Array(bytes.subarray(0, commonLength));
  const restGzip = new Uint8Array(gzipSync(bytes.subarray(commonLength), inOnePiece(bytes.length)));
  return { sha256: hash('sha256', bytes), prefix, prefixSha256: hash('sha256', prefix), restGzip };
}

export function unpack({ sha256, prefix, restGzip }: PackedFile): Buffer {
  const bytes = Buffer.concat([prefix, gunzipSync(restGzip, inOnePiece(1.5 * restGzip.length))]);
  if (hash('sha256', bytes) !== sha256) throw new Error(`The stored file ${sha256} no longer has its hash.`);
  return bytes;
}
