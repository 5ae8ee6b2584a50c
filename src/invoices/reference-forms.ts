import type { NewPayment } from '../domain/account.js';

/** How a source writes the ids of its payments and refunds. Such an id names one movement of money. */
export interface ReferenceForms {
  source: string;
  payment: RegExp;
  refund: RegExp;
}

export interface KnownReference {
  provider: string;
  kind: 'payment' | 'refund';
}

const declared = new Map<string, ReferenceForms>();

/** Call it once, at wiring. A payment's id then is a key of its sale, and a refund's a key of its credit note. */
export function declareReferenceForms(forms: ReferenceForms): void {
  declared.set(forms.source, forms);
}

/** Undefined for any other reference: that is free text, which may repeat. */
export function referenceOf(reference: string | undefined): KnownReference | undefined {
  if (reference === undefined) return undefined;
  for (const { source: provider, payment, refund } of declared.values()) {
    if (payment.test(reference)) return { provider, kind: 'payment' };
    if (refund.test(reference)) return { provider, kind: 'refund' };
  }
  return undefined;
}

/** Those that have a declared form: of one kind, or of either. */
export function knownReferences(references: (string | undefined)[], kind?: KnownReference['kind']): string[] {
  return references.filter((reference): reference is string => {
    const known = referenceOf(reference);
    return known !== undefined && known.kind === (kind ?? known.kind);
  });
}

export function providerOf({ provider, reference }: Pick<NewPayment, 'provider' | 'reference'>): string | undefined {
  return provider ?? referenceOf(reference)?.provider;
}

/** One whose source is built in, so that its fees and payouts are in the books too. */
export const isConnectedProvider = (provider: string | undefined) => provider !== undefined && declared.has(provider);
