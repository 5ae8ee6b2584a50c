import type { Schemas } from 'einmal/client';
import type { ReactNode } from 'react';

export type Entry = Schemas['AttentionEntry'];

/** What the page says about an entry, and offers for it. */
export interface Wording {
  title: string;
  about: ReactNode;
  /** What the service or a third party said. */
  original?: string;
  remedy?: ReactNode;
  /** The text of the button that takes it off the list, or `false` where only its cause can. */
  dismiss?: string | false;
  /** What follows from dismissing it, where that is worth a question. */
  consequence?: string;
}

/** Each kind names the subject that it gets, which the API leaves open. */
export type Kinds = Record<string, (subject: never) => Wording>;
