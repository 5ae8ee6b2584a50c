import type { Day } from '../../domain/calendar.js';
import { queryString, type Query, type Schemas } from './api.js';
import type { Child } from './dom.js';

export interface Context {
  settings: Schemas['SettingsAnswer'];
  closedThrough: Day | null;
  /** In the tenant's zone. */
  today: Day;
  /** Of an address such as `#documents?q=Muster`. */
  query: URLSearchParams;
  /** Aborts when the screen is left. */
  left: AbortSignal;
}

export type Screen = (context: Context) => Child | Promise<Child>;
export type ScreenName = 'overview' | 'documents' | 'document' | 'month-end' | 'stripe';

export const addressOf = (screen: ScreenName, query: Query = {}) => `#${screen}${queryString(query)}`;

export const isClosed = ({ closedThrough }: Context, day: Day) => closedThrough !== null && day <= closedThrough;
