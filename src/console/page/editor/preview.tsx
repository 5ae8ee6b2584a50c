import { keepPreviousData, useQuery } from '@tanstack/react-query';
import { RefusedError, type Schemas } from 'einmal/client';
import { Download, FileText } from 'lucide-react';
import { useState } from 'react';
import { useWatch } from 'react-hook-form';
import { api, reader, save } from '../core/api.js';
import { joined } from '../core/format.js';
import { t } from '../core/language.js';
import { useSettled } from '../core/queries.js';
import { Paper } from '../documents/paper.js';
import { Action } from '../ui/button.js';
import { Empty, Notice } from '../ui/layout.js';
import { Explained, Failure } from '../ui/loaded.js';
import { faultsOf } from '../words/explain.js';
import { fieldOf, requestOf, type InvoiceValues } from './values.js';

type Request = Schemas['InvoiceInput'];

/** Lines that are still being written are left out, so that the rest shows. Files are too heavy to send at each pause. */
function readyPartOf(values: InvoiceValues): Request | undefined {
  const lines = values.lines.filter(
    ({ name, vat, quantity, unitPriceCents }) => name && vat && [quantity, unitPriceCents].every(Number.isFinite),
  );
  return lines.length > 0 ? requestOf({ ...values, lines, attachments: undefined }) : undefined;
}

const labelOf = (path = '') =>
  (document.getElementsByName(fieldOf(path))[0] as HTMLInputElement | undefined)?.labels?.[0]?.textContent;

export function Preview({ adapt = (request) => request }: { adapt?: (request: Request) => Request }) {
  const ready = readyPartOf(useWatch() as InvoiceValues);
  const json = useSettled(ready && JSON.stringify(adapt(ready)));
  const body = JSON.parse(json ?? '{}') as Request;
  const query = useQuery({
    queryKey: ['preview', json],
    queryFn: ({ signal }) => reader.call('POST /v1/invoices/preview', { body, signal }),
    enabled: !!json,
    placeholderData: keepPreviousData,
    gcTime: 0,
  });
  const { data, error } = query;
  // Half-typed input is refused all the time. The last good sheet then stays, greyed, so that nothing jumps.
  const [sheet, setSheet] = useState(data);
  if (data && data !== sheet) setSheet(data);
  const [fault] = error instanceof RefusedError ? faultsOf(error) : [];
  const download = () => save(api.download('POST /v1/invoices/preview', { body }), t('Entwurf.pdf', 'draft.pdf'));
  return (
    <aside className="preview stack" aria-label={t('Vorschau', 'Preview')}>
      {json && sheet ? (
        <div className={error ? 'outdated' : undefined} inert={!!error}>
          <Paper sheet={sheet} />
        </div>
      ) : (
        <div className="paper">
          <Empty
            icon={FileText}
            title={t('Vorschau', 'Preview')}
            about={
              !error &&
              t(
                'Sobald eine Position einen Preis hat, entsteht hier die Rechnung.',
                'The invoice takes shape here once an item has a price.',
              )
            }
          />
        </div>
      )}
      {error && !fault && <Failure query={query} />}
      {fault && (
        <Notice tone="neutral">
          <Explained text={joined([labelOf(fault.path), fault.text], ': ')} original={fault.original} />
        </Notice>
      )}
      {json && sheet && !error && (
        <div className="row centered">
          <Action look="plain" icon={Download} run={download}>
            {t('Entwurf als PDF', 'Draft as PDF')}
          </Action>
        </div>
      )}
    </aside>
  );
}
