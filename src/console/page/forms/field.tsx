import { useId, type ReactNode } from 'react';
import { useController, type RegisterOptions } from 'react-hook-form';
import { t } from '../core/language.js';
import { Explained } from '../ui/loaded.js';

export interface FieldProps {
  /** The path in the request, such as `lines.0.name`, so that a refusal finds its field. */
  name: string;
  label: string;
  hint?: ReactNode;
  required?: boolean;
  /** Of the six columns of `Fields`. */
  span?: 1 | 2 | 3 | 4 | 6;
}

/** Binds a control to the form. `frame` puts its label, hint and fault around it. */
export function useField({ name, label, hint, required, span }: FieldProps, validate?: RegisterOptions['validate']) {
  const id = useId();
  const rules = { required: required && t('Bitte ausfüllen.', 'Please fill this in.'), validate };
  const { field, fieldState } = useController({ name, rules });
  const { error } = fieldState;
  const note = (error || hint) && (
    <div id={`${id}-note`} className={error ? 'fault' : 'hint'}>
      {error ? <Explained text={error.message ?? ''} original={error.types?.original as string | undefined} /> : hint}
    </div>
  );
  return {
    value: field.value as unknown,
    setValue: field.onChange as (value: unknown) => void,
    note,
    control: {
      id,
      name,
      ref: field.ref,
      onBlur: field.onBlur,
      'aria-required': required,
      'aria-invalid': !!error,
      'aria-describedby': note ? `${id}-note` : undefined,
    },
    frame: (control: ReactNode) => (
      <div className={`field span-${span ?? 6}`}>
        <label htmlFor={id}>{label}</label>
        <div className="control">{control}</div>
        {note}
      </div>
    ),
  };
}

export const Fields = ({ children }: { children: ReactNode }) => <div className="fields">{children}</div>;
