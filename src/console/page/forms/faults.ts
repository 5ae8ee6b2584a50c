import type { FieldValues, Path, UseFormReturn } from 'react-hook-form';
import { faultsOf, type Explanation } from '../words/explain.js';

/** A fault that the page itself finds while it sends. */
export class FieldFault extends Error {
  constructor(
    readonly path: string,
    readonly text: string,
  ) {
    super(text);
  }
}

/** Puts each fault of a refusal at its field. Returns those that have none. */
export function placeFaults<Values extends FieldValues>(
  error: unknown,
  form: UseFormReturn<Values>,
  element: HTMLFormElement,
  fieldOf = (path: string) => path,
): Explanation[] {
  const names = [...element.querySelectorAll<HTMLInputElement>('[name]')].map(({ name }) => name);
  const general = new Map<string, Explanation>();
  const faults: ReturnType<typeof faultsOf> = error instanceof FieldFault ? [error] : faultsOf(error);
  for (const { path, ...explanation } of faults.toReversed()) {
    const name = path && nearest(fieldOf(path), names);
    const { text: message, original } = explanation;
    if (name) form.setError(name as Path<Values>, { type: 'refused', message, types: { original } });
    else general.set(message + original, explanation);
  }
  return [...general.values()].toReversed();
}

/** The field of that path, or the first within it, or the one that holds it, as a list holds its entries. */
function nearest(path: string, names: string[]): string | undefined {
  return (
    names.find((name) => name === path) ??
    names.find((name) => name.startsWith(`${path}.`)) ??
    names.find((name) => path.startsWith(`${name}.`))
  );
}

export function showFirstFault(form: HTMLFormElement | null): void {
  const faulty = [...(form?.querySelectorAll<HTMLElement>('[aria-invalid=true]') ?? [])];
  for (const folded of form?.querySelectorAll('details') ?? []) {
    if (faulty.some((field) => folded.contains(field))) folded.open = true;
  }
  faulty[0]?.focus();
  (faulty[0] ?? form?.querySelector(':scope > [role=alert]'))?.scrollIntoView({ block: 'center' });
}
