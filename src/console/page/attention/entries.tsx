import { api } from '../core/api.js';
import { t } from '../core/language.js';
import { Confirm } from '../forms/confirm.js';
import { Action } from '../ui/button.js';
import { Original } from '../ui/loaded.js';
import { INVOICE_KINDS } from './invoice-kinds.js';
import { MONEY_KINDS } from './money-kinds.js';
import { SERVICE_KINDS } from './service-kinds.js';
import { SHOP_KINDS } from './shop-kinds.js';
import type { Entry, Wording } from './wording.js';

const KINDS = { ...INVOICE_KINDS, ...MONEY_KINDS, ...SHOP_KINDS, ...SERVICE_KINDS };

function wordingOf({ kind, subject, detail }: Entry): Wording {
  return KINDS[kind]?.(subject as never) ?? { title: t('Hinweis', 'Notice'), about: <span lang="en">{detail}</span> };
}

export default function Entries({ entries }: { entries: Entry[] }) {
  return (
    <ul className="list">
      {entries.map((entry) => {
        const { title, about, original, remedy, dismiss = t('Ausblenden', 'Dismiss'), consequence } = wordingOf(entry);
        const run = () => api.call('POST /v1/attention/{id}/dismiss', { path: { id: entry.id } });
        return (
          <li key={entry.id} className="heading">
            <div>
              <strong>{title}</strong>
              <p className="quiet">{about}</p>
              {original && <Original>{original}</Original>}
            </div>
            <div className="row">
              {dismiss && consequence && (
                <Confirm look="plain" title={title} effect={consequence} run={run}>
                  {dismiss}
                </Confirm>
              )}
              {dismiss && !consequence && (
                <Action look="plain" run={run}>
                  {dismiss}
                </Action>
              )}
              {remedy}
            </div>
          </li>
        );
      })}
    </ul>
  );
}
