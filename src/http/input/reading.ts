import type { Fault } from '../../domain/rule-violation.js';

/** More than this helps nobody, and would let a small request cause a huge answer. */
const MAX_FAULTS = 1000;

/** The state of reading one request: where the reader is, and what it has found wrong. */
export class Reading {
  readonly faults: Fault[] = [];
  readonly path: (string | number)[] = [];

  constructor(readonly timeZone: string) {}

  get isHopeless(): boolean {
    return this.faults.length >= MAX_FAULTS;
  }

  /** Notes a fault at the present path. A form returns the result, which stands for "no value". */
  refuse(message: string): undefined {
    if (!this.isHopeless) this.faults.push({ path: pathText(this.path), message });
    return undefined;
  }

  refuseAt(step: string | number, message: string): void {
    // The step can be the caller's own text.
    this.path.push(typeof step === 'string' ? step.slice(0, 100).toWellFormed() : step);
    this.refuse(message);
    this.path.pop();
  }
}

/** One kind of value: how to read all the ways that people write it, and its clean form for OpenAPI. */
export interface Form<Value = unknown> {
  read(value: unknown, reading: Reading): Value | undefined;
  schema: Record<string, unknown>;
  /** Set on objects and lists, for those who walk a request. */
  dto?: new () => object;
  item?: Form;
}

export function pathText(path: (string | number)[]): string {
  return path.map((step, index) => (typeof step === 'number' ? `[${step}]` : index ? `.${step}` : step)).join('');
}

export function isRecord(value: unknown): value is Record<string, unknown> {
  return typeof value === 'object' && value !== null && !Array.isArray(value);
}

/** `null` and blank text mean the same as leaving a field out. */
export function isAbsent(value: unknown): boolean {
  return value === undefined || value === null || (typeof value === 'string' && value.trim() === '');
}
