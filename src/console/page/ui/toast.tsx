import { Toast } from '@base-ui/react/toast';
import { X } from 'lucide-react';
import { t } from '../core/language.js';

const manager = Toast.createToastManager();

/** Good news goes by itself. Bad news stays until it is closed. */
export function toast(title: string, tone: 'good' | 'warning' | 'bad' = 'good'): void {
  manager.add({ title, type: tone, timeout: tone === 'good' ? 4000 : 0 });
}

function List() {
  return Toast.useToastManager().toasts.map((entry) => (
    <Toast.Root key={entry.id} toast={entry} className={`toast ${entry.type}`}>
      <Toast.Title render={<p />} />
      <Toast.Close className="button icon plain" aria-label={t('Schließen', 'Close')} aria-hidden={false}>
        <X aria-hidden />
      </Toast.Close>
    </Toast.Root>
  ));
}

export function Toasts() {
  return (
    <Toast.Provider toastManager={manager}>
      <Toast.Viewport className="toasts" aria-label={t('Meldungen', 'Notifications')}>
        <List />
      </Toast.Viewport>
    </Toast.Provider>
  );
}
