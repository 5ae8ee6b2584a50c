import type { FastifyReply } from 'fastify';
import type { InvoiceFile } from './invoice-files.js';

export function sendFile(reply: FastifyReply, { name, contentType, bytes, sha256 }: InvoiceFile): void {
  // A number in the URL names another file for each tenant, so a cache must ask every time.
  reply.header('etag', `"${sha256}"`).header('cache-control', 'private, no-cache');
  const known = reply.request.headers['if-none-match'];
  if (known === '*' || known?.includes(`"${sha256}"`)) reply.status(304).send();
  else reply.type(contentType).header('content-disposition', `attachment; filename="${name}"`).send(bytes);
}
