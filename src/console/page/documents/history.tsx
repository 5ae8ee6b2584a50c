import type { Schemas } from 'einmal/client';
import { moment } from '../core/format.js';
import { t, type Words } from '../core/language.js';
import { useAnswer } from '../core/queries.js';
import { useSession } from '../core/session.js';
import { Card, Facts, More } from '../ui/layout.js';
import { Loaded } from '../ui/loaded.js';
import { Table, Two } from '../ui/table.js';
import type { Document } from './status.js';

const OUTCOMES: Record<Schemas['AttemptOutcome'], Words> = {
  created: ['ausgestellt', 'issued'],
  replayed: ['wiederholt', 'repeated'],
  mismatch: ['andere Daten', 'other data'],
  refused: ['abgelehnt', 'refused'],
};

/** Where a document came from, and each request that asked for it. */
export function History({ document: { idempotencyKey, createdAt, position, hash } }: { document: Document }) {
  const { timeZone } = useSession().settings;
  const history = useAnswer('GET /v1/idempotency-keys/{key}', { path: { key: idempotencyKey } });
  return (
    <Card>
      <More title={t('Herkunft und Nachweis', 'Origin and proof')}>
        <Facts
          of={[
            [t('Erstellt', 'Created'), moment(createdAt, timeZone)],
            [t('Schlüssel', 'Key'), <code>{idempotencyKey}</code>],
            ['Position', position],
            ['Hash', <code>{hash}</code>],
          ]}
        />
        <Loaded query={history}>
          {({ attempts }) => (
            <Table
              rows={attempts}
              columns={[
                [
                  t('Anfrage', 'Request'),
                  ({ at, apiKeyName }) => <Two below={moment(at, timeZone)}>{apiKeyName}</Two>,
                  'text',
                ],
                [t('Ergebnis', 'Outcome'), ({ outcome }) => t(...OUTCOMES[outcome]), 'amount'],
              ]}
            />
          )}
        </Loaded>
      </More>
    </Card>
  );
}
