import type { UseInfiniteQueryResult } from '@tanstack/react-query';
import type { ReactNode } from 'react';
import { t } from '../core/language.js';
import { explain, type Explanation } from '../words/explain.js';
import { Button } from './button.js';
import { Notice } from './layout.js';

export interface Loading<Data> {
  data: Data | undefined;
  error: Error | null;
  isFetching: boolean;
  refetch: () => unknown;
}

export const Waiting = () => (
  <div className="waiting" role="status" aria-busy>
    <span className="unseen">{t('Wird geladen …', 'Loading …')}</span>
  </div>
);

export function Explained({ text, original }: Explanation) {
  return (
    <>
      {text}
      {original && <Original>{original}</Original>}
    </>
  );
}

/** What the service or a third party said, which is in English. */
export function Original({ children }: { children: string }) {
  return (
    <details className="original">
      <summary>{t('Einzelheiten (englisch)', 'Details')}</summary>
      <span lang="en">{children}</span>
    </details>
  );
}

export function Failure({ query }: { query: Loading<unknown> }) {
  const retry = (
    <Button busy={query.isFetching} onClick={() => void query.refetch()}>
      {t('Erneut versuchen', 'Try again')}
    </Button>
  );
  return (
    <Notice tone="bad" actions={retry}>
      <Explained {...explain(query.error, 'reading')} />
    </Notice>
  );
}

/** Shows an answer, the wait for it, or why it did not come. What could not be refreshed is marked as old. */
export function Loaded<Data>({ query, children }: { query: Loading<Data>; children: (data: Data) => ReactNode }) {
  const { data, error } = query;
  if (data === undefined) return error ? <Failure query={query} /> : <Waiting />;
  return (
    <>
      {error && <Failure query={query} />}
      {error && (
        <p className="quiet">{t('Zu sehen ist der letzte bekannte Stand.', 'This is the last known state.')}</p>
      )}
      {children(data)}
    </>
  );
}

interface ListProps<Row> {
  query: UseInfiniteQueryResult<Row[]>;
  empty: ReactNode;
  children: (rows: Row[]) => ReactNode;
}

export function LoadedList<Row>({ query, empty, children }: ListProps<Row>) {
  return (
    <Loaded query={query}>
      {(rows) => (
        <>
          {rows.length > 0 ? children(rows) : !query.hasNextPage && empty}
          {query.hasNextPage && (
            <div className="row centered">
              <Button busy={query.isFetchingNextPage} onClick={() => void query.fetchNextPage()}>
                {t('Mehr anzeigen', 'Show more')}
              </Button>
            </div>
          )}
        </>
      )}
    </Loaded>
  );
}
