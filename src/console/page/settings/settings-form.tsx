import type { Schemas } from 'einmal/client';
import { useRef, type ReactNode } from 'react';
import type { DefaultValues, FieldValues } from 'react-hook-form';
import { api } from '../core/api.js';
import { t } from '../core/language.js';
import { pruned } from '../core/objects.js';
import { useSession, type Right } from '../core/session.js';
import { Form } from '../forms/form.js';
import { patchOf } from './patch.js';

export type Settings = Schemas['SettingsAnswer'];

interface Props<Values> {
  values: Values;
  /** Where the form's values have another shape than the settings. */
  settingsOf?: (values: Values) => object;
  fieldOf?: (path: string) => string;
  right?: Right;
  children: ReactNode;
}

/** Sends only what was changed, so it undoes nothing that someone else has set meanwhile. */
export function SettingsForm<Values extends FieldValues>({
  values,
  settingsOf = (same) => same,
  fieldOf,
  right = 'administer',
  children,
}: Props<Values>) {
  const saved = useRef(values);
  async function send(changed: Values) {
    // Pruned, a group whose fields were all emptied goes as a whole, where its parts alone could not.
    const [before, after] = [saved.current, changed].map((one) => pruned(settingsOf(one)) ?? {});
    const body = patchOf(before, after) as Schemas['SettingsPatch'] | undefined;
    if (body) await api.call('PATCH /v1/settings', { body });
    saved.current = structuredClone(changed);
  }
  return (
    <Form
      values={values as DefaultValues<Values>}
      {...{ send, fieldOf }}
      submit={useSession().may[right] && t('Speichern', 'Save')}
      done={t('Gespeichert.', 'Saved.')}
    >
      {children}
    </Form>
  );
}
