import { useEffect, useState } from 'react';
import { useForm, type DefaultValues } from 'react-hook-form';
import { newKey } from '../core/api.js';
import { t } from '../core/language.js';
import { useSession } from '../core/session.js';
import { recall, remember } from '../core/storage.js';
import { Button } from '../ui/button.js';
import { Notice } from '../ui/layout.js';
import type { InvoiceValues } from './values.js';

/** Keeps unsent work in this browser. Its idempotency key is among its values, so it outlives a reload too. */
export function useDraft<Values extends InvoiceValues>(subject: string, initial: Values) {
  const name = `draft:${useSession().tenant.id}:${subject}`;
  const [kept] = useState(() => recall<Values>(name));
  const form = useForm<Values>({
    defaultValues: (kept ?? { ...initial, idempotencyKey: newKey() }) as DefaultValues<Values>,
  });

  function keep(values = form.getValues()) {
    // Attachments may not fit. The rest is still worth keeping.
    if (!remember(name, values)) remember(name, { ...values, attachments: undefined });
  }
  useEffect(() => {
    let last = JSON.stringify(form.getValues());
    return form.subscribe({
      formState: { values: true },
      callback({ values }) {
        const now = JSON.stringify(values);
        if (now !== last) keep(values);
        last = now;
      },
    });
  }, [form, name]);
  return { form, isRestored: !!kept, keep, forget: () => void remember(name, undefined) };
}

export function DraftNotice({
  draft,
  startOver,
}: {
  draft: { isRestored: boolean; forget: () => void };
  startOver: () => void;
}) {
  function discard() {
    draft.forget();
    startOver();
  }
  return (
    draft.isRestored && (
      <Notice tone="neutral" actions={<Button onClick={discard}>{t('Verwerfen', 'Discard')}</Button>}>
        {t('Ihr Entwurf ist noch da.', 'Your draft is still here.')}
      </Notice>
    )
  );
}
