import type { Schemas } from 'einmal/client';
import { kindOf, titleOf } from '../../../domain/document-kinds.js';
import { language, t, type Words } from '../core/language.js';
import { Badge, type Tone } from '../ui/layout.js';

export type Document = Schemas['InvoiceWithState'];

export const isCorrection = (document: Document) => !kindOf(document).canBePaid;

export const kindName = (document: Pick<Document, 'type' | 'deducts'>) => titleOf(document, language.get());

const STATUSES: Record<Schemas['PaymentStatus'], [Tone, ...Words]> = {
  open: ['warning', 'offen', 'open'],
  overdue: ['bad', 'überfällig', 'overdue'],
  paid: ['good', 'bezahlt', 'paid'],
  writtenOff: ['neutral', 'ausgebucht', 'written off'],
  cancelled: ['neutral', 'storniert', 'cancelled'],
};

export function Status({ document }: { document: Document }) {
  const { openCents, paymentStatus, replacedBy } = document.state;
  if (isCorrection(document)) return <Badge>{kindName(document)}</Badge>;
  if (openCents < 0) return <Badge tone="warning">{t('Erstattung offen', 'refund owed')}</Badge>;
  if (replacedBy) return <Badge>{t('ersetzt', 'replaced')}</Badge>;
  const [tone, ...words] = STATUSES[paymentStatus];
  return <Badge tone={tone}>{t(...words)}</Badge>;
}
