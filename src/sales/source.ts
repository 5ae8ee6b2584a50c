import type { IncomingHttpHeaders } from 'node:http';
import type { Day } from '../domain/calendar.js';
import type { Supply } from '../domain/invoice.js';
import type { Dto } from '../http/input/field.js';
import type { BalanceEntry } from './balance/balance-entry.entity.js';
import type { Vat } from './mapping/vat.js';
import type { ObservedSale, SaleObject } from './observed-sale.js';

/** What the routes of a source are made from. */
export interface SourceSpec {
  /** In paths, keys, operations and documents. It is stored, so it can never change. */
  name: string;
  title: string;
  /** A shop decides what is invoiced for its orders, can edit them, and lists them by their last change. */
  isShop: boolean;
  /** How often its lists are read for what no webhook has announced. */
  syncMinutes: number;
  connectionDto: Dto;
  /** The names of the interface and the problems of its `PUT`. */
  connectionAnswer: string;
  connectionProblems: string[];
  signatureHeader: string;
}

/** What booking reads of a connection's settings. */
export interface SourceSettings {
  startsOn: Day;
  defaultVat?: Vat;
  supplies?: Supply;
  /** Nobody chose `supplies`, so what is shipped is goods all the same. It is not shown. */
  suppliesByDefault?: boolean;
  /** `shop`: the source only records money. */
  issuer?: string;
  graceSeconds?: number;
  url?: string;
}

export interface Connection<Settings = SourceSettings, Secrets = object> {
  tenantId: string;
  source: string;
  livemode: boolean;
  settings: Settings;
  secrets: Secrets;
}

/** The object from which the look-up of a sale starts. A sale's key alone will do. */
export interface Lead {
  id: string;
  kind?: string;
  /** The event that named it, if one did. */
  eventId?: string;
  /** What other events of the same sale are likely to name too. It only saves calls. */
  neighbour?: string;
}

export interface SetUpContext<Settings, Secrets> {
  livemode: boolean;
  before?: { settings: Settings; secrets(): Secrets };
}

export type WebhookState = 'active' | 'off' | 'missing';

export interface Delivery {
  headers: IncomingHttpHeaders;
  body: Buffer;
}

/** From an instant until before another. */
export interface Span {
  start: number;
  end: number;
}

export type BalanceMovement = Pick<BalanceEntry, 'id' | 'kind' | 'currency' | 'amountCents' | 'feeCents'> & {
  at: number;
  reference?: string;
  arrivesOn?: Day;
  description?: string;
};

export interface ListPage<Walk> {
  /** Oldest first. With its `sale`, if the list holds all of it. */
  listed: (Lead & SaleObject & { sale?: ObservedSale })[];
  balance?: BalanceMovement[] | 'unreadable';
  /** Absent after the last page. */
  walk?: Walk;
}

/** An outside system that sales come from. It verifies, fetches, lists and maps; it stores and books nothing. */
export interface SaleSource<Settings extends SourceSettings = SourceSettings, Secrets = object, Walk = unknown> {
  readonly spec: SourceSpec;

  /** Sorts the body of a `PUT` into what is shown and what is sealed, or refuses it. */
  setUp(
    given: object,
    context: SetUpContext<Settings, Secrets>,
  ): { settings: Omit<Settings, 'startsOn' | 'defaultVat'>; secrets: Secrets };

  /** Tries new credentials, and throws a `Problem` that says what is missing. It may add how the source takes them. */
  check?(connection: Connection<Settings, Secrets>): Promise<Secrets>;

  /** Whether the source will send its events to this URL. It may mend that first. Undefined if it does not tell. */
  webhookState?(connection: Connection<Settings, Secrets>, url: string): Promise<WebhookState | undefined>;

  /** A request that only asks whether the URL answers, and is not signed. */
  isPing?(delivery: Delivery): boolean;

  isSigned(connection: Connection<Settings, Secrets>, delivery: Delivery): boolean;

  /** What a signed event is about, if that needs a look. Only ids are taken from it; the state is fetched later. */
  leadOf(connection: Connection<Settings, Secrets>, delivery: Delivery): Lead | undefined;

  /** The present state of the whole sale, or in words why there is none. */
  observe(connection: Connection<Settings, Secrets>, lead: Lead): Promise<ObservedSale | string>;

  /** The start of the way through all that the source lists for a span of time. It is stored as JSON. */
  walkThrough(span: Span): Walk;

  list(connection: Connection<Settings, Secrets>, walk: Walk): Promise<ListPage<Walk>>;
}

/** A problem code of one source, such as `SHOPIFY_NOT_CONNECTED`. */
export const codeOf = (source: string, ending: string) => `${source.toUpperCase()}_${ending}`;
