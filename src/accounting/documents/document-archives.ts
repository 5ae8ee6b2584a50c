import { Injectable } from '@nestjs/common';
import { Problem } from '../../http/problem.js';
import type { DatevDocumentsQuery } from '../accounting.dto.js';
import { packageEntries } from '../datev/document-package.js';
import { ExportRecords } from '../datev/export-records.js';
import { selectionIn } from '../datev/extent.js';
import { fileStem, type Download } from '../download.js';
import { countOf, DOCUMENTS, runsOf, selectDays } from '../selection/days.js';
import type { Scope } from '../selection/scope.js';
import type { Selection } from '../selection/selection.js';
import { toZip } from '../tables/zip.js';
import { SelectedFiles, type FormatsOf } from './selected-files.js';

/** A ZIP's index is held in memory until its end. */
const MAX_DOCUMENTS = 100_000;

export const tooManyDocuments = () =>
  new Problem(422, 'EXPORT_TOO_LARGE', 'One ZIP takes at most 100,000 documents. Ask for fewer days or positions.');

const archived: FormatsOf = ({ format }, stored) => [
  ...new Set(['pdf', ...stored, ...(format === 'xrechnung' ? ['xrechnung-cii' as const] : [])] as const),
];

async function countWithinLimit({ database }: Scope, selection: Selection): Promise<number> {
  const count = countOf(runsOf(await selectDays(database, DOCUMENTS, selection)));
  if (count > MAX_DOCUMENTS) throw tooManyDocuments();
  return count;
}

@Injectable()
export class DocumentArchives {
  constructor(
    private readonly files: SelectedFiles,
    private readonly records: ExportRecords,
  ) {}

  async all(scope: Scope): Promise<Download> {
    await countWithinLimit(scope, scope.selection);
    const content = toZip(this.files.of(scope.selection, archived));
    return { name: `${fileStem('documents', scope.selection)}.zip`, type: 'zip', content };
  }

  async forDatev(scope: Scope, query: DatevDocumentsQuery): Promise<Download> {
    const extent = await this.records.resolve(scope, query);
    // A batch of payments brings no documents of its own.
    const selection = { ...selectionIn(extent), ...(extent.content === 'payments' && { throughPosition: 0 }) };
    const count = await countWithinLimit(scope, selection);
    const stem = fileStem('datev-documents', selection);
    const content = toZip(packageEntries(() => this.files.of(selection, () => ['pdf']), count, stem));
    return { name: `${stem}${count === 0 ? '_leer' : ''}.zip`, type: 'zip', content };
  }
}
