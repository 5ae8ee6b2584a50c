import type { Selection } from '../selection/selection.js';
import type { DatevExport } from './datev-export.entity.js';

export type Ranges = Omit<
  DatevExport,
  'number' | 'actor' | 'createdAt' | 'documents' | 'bookings' | 'controlTotalCents'
>;

/** The rows that a request for DATEV means. */
export interface Extent extends Ranges {
  /** The exports whose rows it leaves out. */
  except: Ranges[];
}

/** An extent's rows of one table; without a `chain`, its documents. */
export function selectionIn(extent: Extent, chain?: string): Selection {
  const rangeOf = ({ from, to, afterPosition, throughPosition, heads }: Ranges) =>
    chain
      ? { from, to, afterPosition: 0, throughPosition: heads[chain] ?? 0 }
      : { from, to, afterPosition, throughPosition };
  return { tenantId: extent.tenantId, ...rangeOf(extent), except: extent.except.map(rangeOf) };
}
