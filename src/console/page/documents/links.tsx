import { addressOf } from '../core/router.js';

/** `id` may be the document's number. */
export const documentAddress = (id: string) => addressOf(['documents', id]);

export const DocumentLink = ({ id, number, whole }: { id?: string; number: string; whole?: boolean }) => (
  <a className={whole ? 'whole' : 'unbroken'} href={documentAddress(id ?? number)}>
    {number}
  </a>
);
