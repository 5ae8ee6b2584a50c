import { sumOf } from './money.js';
import type { Attachment, Particulars } from './particulars.js';
import type { Fault } from './rule-violation.js';

export const MAX_ATTACHMENTS = 50;
export const MAX_ATTACHED_BYTES = 10 * 1024 * 1024;

/** What EN 16931 allows (BR-CL-24). */
export const MEDIA_TYPES = [
  'application/pdf',
  'image/png',
  'image/jpeg',
  'text/csv',
  'application/vnd.openxmlformats-officedocument.spreadsheetml.sheet',
  'application/vnd.oasis.opendocument.spreadsheet',
] as const;

export function attachedBytes({ attachments = [] }: Particulars): number {
  return sumOf(attachments, ({ sizeBytes = 0 }) => sizeBytes);
}

export function checkAttachments(attachments: Attachment[], faults: Fault[]): void {
  const refuse = (path: string, message: string) => faults.push({ path, message });
  const names = new Set<string>();
  attachments.forEach(({ id, fileName, mediaType, sha256, sizeBytes, url }, index) => {
    const path = `attachments[${index}]`;
    if (!sha256) {
      if (!url) refuse(`${path}.content`, 'Send the file as base64, or its url.');
      else if (!id && !fileName) refuse(`${path}.id`, 'Give it an id or a fileName.');
      return;
    }
    if (sizeBytes === undefined) refuse(`${path}.sha256`, 'No such file is stored. Send it as content.');
    if (!mediaType) refuse(`${path}.mediaType`, 'Is required with a file.');
    if (!fileName) refuse(`${path}.fileName`, 'Is required with a file.');
    else if (names.has(fileName.toLowerCase())) refuse(`${path}.fileName`, 'Another one has this name (BR-DE-22).');
    else names.add(fileName.toLowerCase());
  });
  const bytes = attachedBytes({ attachments });
  if (bytes > MAX_ATTACHED_BYTES) refuse('attachments', `They have ${bytes} bytes, and the limit is 10 MiB in all.`);
}
