import type { Draft } from '../../domain/invoice.js';
import type { Wording } from '../wording.js';
import type { Sheets } from './sheets.js';
import type { Palette } from './text-style.js';

/** A document on its way onto pages: what every part of the layout works with. */
export interface Letter {
  draft: Draft;
  /** Absent on a preview. */
  number?: string;
  giroCode?: string;
  title: string;
  hasLogo: boolean;
  wording: Wording;
  palette: Palette;
  sheets: Sheets;
}
