import type { DocumentType, Draft, Language } from './invoice.js';

export interface DocumentKind {
  /** Every document carries its amounts as printed. Times this, they are what the buyer owes. */
  sign: 1 | -1;
  /** The series that numbers it, unless the request names another. */
  series: string;
  title: Record<Language, string>;
  /** UNTDID 1001 (BT-3). */
  typeCode: string;
  /** It asks the buyer for money. */
  canBePaid: boolean;
  canBeCorrected: boolean;
}

const BILL = { sign: 1, series: 'invoice', typeCode: '380', canBePaid: true, canBeCorrected: true } as const;
const CORRECTION = {
  sign: -1,
  series: 'correction',
  typeCode: '381',
  canBePaid: false,
  canBeCorrected: false,
} as const;

export const DOCUMENT_KINDS: Record<DocumentType, DocumentKind> = {
  invoice: { ...BILL, title: { de: 'Rechnung', en: 'Invoice' } },
  // XRechnung warns of 386, the code for a prepayment invoice.
  downPayment: { ...BILL, typeCode: '326', title: { de: 'Anzahlungsrechnung', en: 'Down payment invoice' } },
  cancellation: { ...CORRECTION, title: { de: 'Stornorechnung', en: 'Cancellation invoice' } },
  creditNote: { ...CORRECTION, title: { de: 'Rechnungskorrektur', en: 'Credit note' } },
};

const FINAL_INVOICE_TITLE = { de: 'Schlussrechnung', en: 'Final invoice' };

type Typed = Pick<Draft, 'type'>;

export function kindOf({ type }: Typed): DocumentKind {
  return DOCUMENT_KINDS[type];
}

/** An amount of a document as the books count it: a correction's is negative. */
export function signed(document: Typed, cents: number): number {
  return kindOf(document).sign * cents + 0; // Adding 0 turns -0 into 0.
}

/** An invoice that deducts down payments. */
export function isFinalInvoice({ type, deducts }: Pick<Draft, 'type' | 'deducts'>): boolean {
  return type === 'invoice' && deducts !== undefined;
}

export function titleOf(document: Pick<Draft, 'type' | 'deducts'>, language: Language): string {
  return (isFinalInvoice(document) ? FINAL_INVOICE_TITLE : kindOf(document).title)[language];
}

/** For SQL: the types whose kind passes a test, as in `type IN ${typesWhere((kind) => kind.canBePaid)}`. */
export function typesWhere(test: (kind: DocumentKind) => boolean): string {
  const types = Object.entries(DOCUMENT_KINDS).flatMap(([type, kind]) => (test(kind) ? `'${type}'` : []));
  return `(${types.join(', ')})`;
}
