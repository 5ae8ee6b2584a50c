import type { ReactNode } from 'react';
import { api } from '../core/api.js';
import { t } from '../core/language.js';
import { fresh, useAnswer } from '../core/queries.js';
import { addressOf } from '../core/router.js';
import { useSession, type Right } from '../core/session.js';
import type { Document } from '../documents/status.js';
import { Action, LinkButton } from '../ui/button.js';
import { DialogButton } from '../ui/dialog.js';
import { Loaded } from '../ui/loaded.js';

export const IfMay = ({ right = 'issue', children }: { right?: Right; children: ReactNode }) =>
  useSession().may[right] && children;

export const Go = ({ to, right, children }: { to: string; right?: Right; children: string }) => (
  <IfMay right={right}>
    <LinkButton href={to}>{children}</LinkButton>
  </IfMay>
);

export const ToSettings = ({ section }: { section: string }) => (
  <Go to={addressOf(['settings', section])} right="administer">
    {t('Zu den Einstellungen', 'Go to the settings')}
  </Go>
);

export const Retry = ({ operationId, children }: { operationId: string; children?: string }) => (
  <IfMay>
    <Action
      run={() => api.call('POST /v1/operations/{id}/retry', { path: { id: operationId } })}
      done={t('Ein neuer Versuch läuft.', 'It is being tried again.')}
    >
      {children ?? t('Erneut versuchen', 'Try again')}
    </Action>
  </IfMay>
);

interface Props {
  id: string;
  form: (props: { document: Document }) => ReactNode;
}

function DocumentForm({ id, form: Form }: Props) {
  const query = useAnswer('GET /v1/invoices/{id}', { path: { id } });
  return <Loaded query={fresh(query)}>{(document) => <Form document={document} />}</Loaded>;
}

/** Opens one of a document's forms without leaving the list. */
export const OnDocument = ({ children, ...props }: Props & { children: string }) => (
  <IfMay>
    <DialogButton dialog={<DocumentForm {...props} />}>{children}</DialogButton>
  </IfMay>
);
