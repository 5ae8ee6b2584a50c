import { useIsFetching } from '@tanstack/react-query';
import { Compass } from 'lucide-react';
import { lazy, Suspense, useLayoutEffect } from 'react';
import { t } from '../core/language.js';
import { useAnswer } from '../core/queries.js';
import { addressOf, place, scrollPositionOf } from '../core/router.js';
import { useSession } from '../core/session.js';
import { Button, LinkButton } from '../ui/button.js';
import { Card, Empty, Notice, Screen } from '../ui/layout.js';
import { Waiting } from '../ui/loaded.js';
import { Boundary } from '../ui/boundary.js';
import { Navigation } from './navigation.js';
import { screenNameOf, SCREENS } from './screens.js';

const HoldNotice = lazy(() => import('../attention/hold.js'));

export function Shell() {
  const here = place.use();
  const { may, tenant } = useSession();
  const hold = useAnswer('GET /v1/hold').data;
  const name = screenNameOf(here.path);
  const screen = Object.hasOwn(SCREENS, name) ? SCREENS[name] : undefined;
  const Component = screen && (!screen.needs || may[screen.needs]) ? screen.Component : Nowhere;
  useLayoutEffect(() => void scrollTo(0, scrollPositionOf(here)), [here.visit]);
  return (
    <div className="shell">
      <span className="skip">
        <Button onClick={() => document.querySelector('h1')?.focus()}>{t('Zum Inhalt', 'Skip to the content')}</Button>
      </span>
      <Navigation key={here.visit} current={typeof screen?.menu === 'string' ? screen.menu : name} />
      <main>
        {tenant.mode === 'sandbox' && (
          <Notice tone="neutral">
            {t(
              'Testkonto: Seine Belege sind keine echten Rechnungen.',
              'Sandbox: its documents are not real invoices.',
            )}
          </Notice>
        )}
        <Boundary key={here.visit}>
          <Suspense>{hold?.held && <HoldNotice hold={hold} />}</Suspense>
          <Suspense fallback={<Waiting />}>
            <Component {...here} />
          </Suspense>
        </Boundary>
      </main>
      <Progress />
    </div>
  );
}

const Progress = () => useIsFetching() > 0 && <div className="progress" aria-busy />;

const Nowhere = () => (
  <Screen title={t('Nicht gefunden', 'Not found')}>
    <Card>
      <Empty
        icon={Compass}
        title={t(
          'Diese Seite gibt es nicht, oder nicht für Ihre Rolle',
          'This screen does not exist, or not for your role',
        )}
        actions={<LinkButton href={addressOf('')}>{t('Zur Startseite', 'Go home')}</LinkButton>}
      />
    </Card>
  </Screen>
);
