import { CSPProvider } from '@base-ui/react/csp-provider';
import { QueryClientProvider } from '@tanstack/react-query';
import { lazy, Suspense, useEffect } from 'react';
import { queries } from '../core/api.js';
import { language } from '../core/language.js';
import { place } from '../core/router.js';
import { SessionContext, useSessionQuery } from '../core/session.js';
import { DialogHost } from '../ui/dialog.js';
import { Failure, Waiting } from '../ui/loaded.js';
import { Toasts } from '../ui/toast.js';
import { Boundary } from '../ui/boundary.js';
import { Gate } from './gate.js';
import { Shell } from './shell.js';

const SignIn = lazy(() => import('../people/sign-in.js'));
const Setup = lazy(() => import('../people/setup.js'));
const Invitation = lazy(() => import('../people/invitation.js'));

export function App() {
  // Texts are read while rendering, so another language renders everything again from here.
  const lang = language.use();
  useEffect(() => void (document.documentElement.lang = lang), [lang]);
  return (
    <CSPProvider disableStyleElements>
      <QueryClientProvider client={queries}>
        <Entrance />
        <Toasts />
      </QueryClientProvider>
    </CSPProvider>
  );
}

function Entrance() {
  const { path, query } = place.use();
  const session = useSessionQuery();
  const { data } = session;
  const token = query.token ?? '';
  const link = path[0] === 'setup' ? <Setup token={token} /> : path[0] === 'invite' && <Invitation token={token} />;
  if (data && !link) {
    return (
      <SessionContext key={data.tenant.id + data.name} value={data}>
        <Shell />
        <DialogHost />
      </SessionContext>
    );
  }
  if (!link && session.isPending) return <div className="progress" aria-busy />;
  return (
    <Gate>
      <Boundary>
        <Suspense fallback={<Waiting />}>{link || (data === null ? <SignIn /> : <Failure query={session} />)}</Suspense>
      </Boundary>
    </Gate>
  );
}
