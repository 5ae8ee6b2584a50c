import type { Draft } from '../../domain/invoice.js';
import type { Recipient, Seller } from '../../domain/party.js';
import type { Wording } from '../wording.js';
import type { Sheets } from './sheets.js';
import type { Palette } from './text-style.js';

/** The seller's letter paper, which invoices and reminders share. */
export interface Paper {
  seller: Seller;
  recipient: Recipient;
  title: string;
  /** A warning at the top of every page. */
  mark?: string;
  logo?: Buffer;
  wording: Wording;
  palette: Palette;
  sheets: Sheets;
}

/** A document on its way onto pages: what every part of its layout works with. */
export interface Letter extends Paper {
  draft: Draft;
  /** Absent on a preview. */
  number?: string;
}

/** A value with its label. Without a value it is left out. */
export type Fact = [label: string, value: string | undefined | false];
