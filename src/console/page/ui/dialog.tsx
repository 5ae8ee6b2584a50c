import { Dialog as Base } from '@base-ui/react/dialog';
import { X } from 'lucide-react';
import { createContext, Suspense, use, type ReactNode } from 'react';
import { t } from '../core/language.js';
import { storeOf } from '../core/store.js';
import { Boundary } from './boundary.js';
import { Button, type ButtonProps } from './button.js';

const shown = storeOf<{ title: string; content: ReactNode } | undefined>(undefined);

/** There is one dialog, apart from the screen, so it outlives the row or button that opened it. */
export const openDialog = (title: string, content: ReactNode) => shown.set({ title, content });
export const closeDialog = () => shown.set(undefined);

addEventListener('popstate', closeDialog);

const InDialog = createContext(false);
export const useIsInDialog = () => use(InDialog);

export function DialogHost() {
  const dialog = shown.use();
  return (
    <Base.Root open={!!dialog} onOpenChange={closeDialog} disablePointerDismissal>
      <Base.Portal>
        <Base.Backdrop className="backdrop" />
        <Base.Viewport className="dialog-area">
          <Base.Popup className="dialog card" key={dialog?.title}>
            <Base.Title>{dialog?.title}</Base.Title>
            <InDialog value>
              <Boundary>
                <Suspense>{dialog?.content}</Suspense>
              </Boundary>
            </InDialog>
            <Base.Close render={<Button look="plain" icon={X} label={t('Schließen', 'Close')} />} />
          </Base.Popup>
        </Base.Viewport>
      </Base.Portal>
    </Base.Root>
  );
}

export function DialogButton({ dialog, title, ...rest }: ButtonProps & { dialog: ReactNode; title?: string }) {
  const heading = title ?? rest.label ?? String(rest.children);
  return <Button {...rest} aria-haspopup="dialog" onClick={() => openDialog(heading, dialog)} />;
}
