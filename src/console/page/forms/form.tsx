import { useMutation } from '@tanstack/react-query';
import { MismatchError } from 'einmal/client';
import { useEffect, useRef, useState, type ReactNode } from 'react';
import { FormProvider, useForm, type DefaultValues, type FieldValues, type UseFormReturn } from 'react-hook-form';
import { newKey } from '../core/api.js';
import { t } from '../core/language.js';
import { Button } from '../ui/button.js';
import { closeDialog, useIsInDialog } from '../ui/dialog.js';
import { Notice } from '../ui/layout.js';
import { Explained } from '../ui/loaded.js';
import { toast } from '../ui/toast.js';
import type { Explanation } from '../words/explain.js';
import { placeFaults, showFirstFault } from './faults.js';

interface Props<Values extends FieldValues, Result> {
  values?: DefaultValues<Values>;
  /** For a screen that reads or sets the values itself. */
  form?: UseFormReturn<Values>;
  /** `idempotencyKey` stays the same until it has succeeded, so a second click or try does nothing twice. */
  send: (values: Values, idempotencyKey: string) => Promise<Result>;
  /** The button's text. Without it the form only shows its values. */
  submit: string | false;
  danger?: boolean;
  /** Said on success. */
  done?: string;
  /** Takes over on success. Without it, a dialog closes. */
  then?: (result: Result, values: Values) => void;
  /** The field for a path of the request, where the two differ. */
  fieldOf?: (path: string) => string;
  /** Nothing is read again afterwards. */
  quiet?: boolean;
  children?: ReactNode;
}

export function Form<Values extends FieldValues, Result = unknown>(props: Props<Values, Result>) {
  const own = useForm<Values>({ defaultValues: props.values });
  const form = props.form ?? own;
  const element = useRef<HTMLFormElement>(null);
  const key = useRef(newKey());
  const isSending = useRef(false);
  const [general, setGeneral] = useState<Explanation[]>([]);
  const isInDialog = useIsInDialog();

  const sending = useMutation({
    mutationFn: (values: Values) => props.send(values, key.current),
    meta: { quiet: props.quiet },
    onSuccess(result, values) {
      key.current = newKey();
      if (props.done) toast(props.done);
      if (props.then) props.then(result, values);
      else if (isInDialog) closeDialog();
    },
    onError(error) {
      // The earlier try took effect, and the person is told so. What they send next is meant as something new.
      if (error instanceof MismatchError) key.current = newKey();
      if (element.current) setGeneral(placeFaults(error, form, element.current, props.fieldOf));
    },
    onSettled: () => void (isSending.current = false),
  });
  const { submitCount } = form.formState;
  useEffect(() => void (submitCount > 0 && showFirstFault(element.current)), [submitCount, general]);

  function send(values: Values) {
    if (isSending.current) return;
    isSending.current = true;
    setGeneral([]);
    sending.mutate(values);
  }
  return (
    <FormProvider {...form}>
      <form ref={element} className="stack" noValidate onSubmit={form.handleSubmit(send)}>
        <fieldset className="stack" disabled={!props.submit}>
          {props.children}
        </fieldset>
        {general.map((explanation, index) => (
          <Notice key={index} tone="bad">
            <Explained {...explanation} />
          </Notice>
        ))}
        {props.submit && (
          <div className="row submit">
            {isInDialog && <Button onClick={closeDialog}>{t('Abbrechen', 'Not now')}</Button>}
            <Button type="submit" look={props.danger ? 'danger' : 'primary'} busy={sending.isPending}>
              {props.submit}
            </Button>
          </div>
        )}
      </form>
    </FormProvider>
  );
}
