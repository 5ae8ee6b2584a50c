import { useState, type ComponentProps, type ReactNode } from 'react';
import { t, type Words } from '../core/language.js';
import { useField, type FieldProps } from './field.js';
import * as notations from './notations.js';

// A form holds its values as the API takes them. An empty field is `null`: left out of a request, removed by a patch.

type Native = Pick<ComponentProps<'input'>, 'type' | 'autoComplete' | 'autoFocus' | 'placeholder' | 'inputMode'>;

export function Text({ name, label, hint, required, span, rows, ...native }: FieldProps & Native & { rows?: number }) {
  const { value, setValue, control, frame } = useField({ name, label, hint, required, span });
  const props = {
    ...control,
    value: String(value ?? ''),
    onChange: ({ target }: { target: { value: string } }) => setValue(target.value || null),
  };
  return frame(rows ? <textarea rows={rows} {...props} /> : <input autoComplete="off" {...native} {...props} />);
}

interface TypedProps<Value> extends FieldProps, Native {
  notation: notations.Notation<Value>;
  className?: string;
  after?: (value: Value | undefined, setValue: (value: Value | null) => void) => ReactNode;
}

export function Typed<Value>({ name, label, hint, required, span, notation, after, ...native }: TypedProps<Value>) {
  const { value, setValue, control, frame } = useField({ name, label, hint, required, span }, (held: unknown) => {
    if (!notations.isUnreadable(held)) return true;
    const read = notation.read(held.unreadable);
    return read instanceof Error ? read.message : t('Bitte neu eingeben.', 'Please type this again.');
  });
  // While it is being typed the text stays as it is. Afterwards it shows what was understood.
  const [typing, setTyping] = useState<string>();
  const known = value == null || notations.isUnreadable(value) ? undefined : (value as Value);
  function type(text: string) {
    const read = text.trim() === '' ? null : notation.read(text);
    setTyping(text);
    setValue(read instanceof Error ? { unreadable: text } : read);
  }
  return frame(
    <>
      <input
        autoComplete="off"
        {...native}
        {...control}
        value={
          typing ??
          (notations.isUnreadable(value) ? value.unreadable : known === undefined ? '' : notation.write(known))
        }
        onChange={({ target }) => type(target.value)}
        onBlur={() => {
          setTyping(undefined);
          control.onBlur();
        }}
      />
      {after?.(known, setValue)}
    </>,
  );
}

/** A phone's pad for decimals has no minus, so a field that may be negative keeps the whole keyboard. */
type Numeric = FieldProps & Native & { signed?: boolean };

export function Decimal({ places = 0, unit, signed, ...props }: Numeric & { places?: number; unit?: string }) {
  const after = () => unit && <span className="unit">{unit}</span>;
  const inputMode = signed ? 'text' : 'decimal';
  return <Typed notation={notations.number(places)} inputMode={inputMode} after={after} {...props} />;
}

export function Amount({ currency = 'EUR', signed, ...props }: Numeric & { currency?: string }) {
  const after = () => <span className="unit">{currency === 'EUR' ? '€' : currency}</span>;
  const inputMode = signed ? 'text' : 'decimal';
  return <Typed notation={notations.amount(currency)} className="amount" {...{ inputMode, after }} {...props} />;
}

/** Typed in the page's language, which a browser's own date field ignores. That one only lends its calendar. */
export function Day(props: FieldProps & Native) {
  const calendar = (value: string | undefined, setValue: (value: string | null) => void) => (
    <input
      type="date"
      className="calendar"
      tabIndex={-1}
      aria-hidden
      value={value ?? ''}
      onClick={({ currentTarget }) => currentTarget.showPicker()}
      onChange={({ target }) => setValue(target.value || null)}
    />
  );
  return <Typed notation={notations.date} placeholder={t('TT.MM.JJJJ', 'YYYY-MM-DD')} after={calendar} {...props} />;
}

export type Option = [value: string | null, text: string];

export const optionsOf = (table: Record<string, Words>): Option[] =>
  Object.entries(table).map(([value, words]) => [value, t(...words)]);

export function Select({
  options,
  onPick,
  ...props
}: FieldProps & { options: Option[]; onPick?: (value: string) => void }) {
  const { value, setValue, control, frame } = useField(props);
  const chosen = value == null ? null : String(value);
  // A value that came through the API stays, even if the page does not offer it.
  const all: Option[] = options.some(([option]) => option === chosen) ? options : [[chosen, chosen ?? ''], ...options];
  function pick(picked: string) {
    setValue(picked || null);
    onPick?.(picked);
  }
  return frame(
    <select {...control} value={chosen ?? ''} onChange={({ target }) => pick(target.value)}>
      {all.map(([option, text]) => (
        <option key={option} value={option ?? ''}>
          {text}
        </option>
      ))}
    </select>,
  );
}

/** With `member`, the field is a list, and the box says whether this value is in it. */
export function Check({ member, ...props }: FieldProps & { member?: string }) {
  const { value, setValue, control, note } = useField(props);
  const members = Array.isArray(value) ? (value as string[]) : [];
  function toggle(checked: boolean) {
    if (!member) return setValue(checked);
    setValue(checked ? [...members, member] : members.filter((other) => other !== member));
  }
  return (
    <div className={`field check span-${props.span ?? 6}`}>
      <input
        type="checkbox"
        {...control}
        checked={member ? members.includes(member) : !!value}
        onChange={({ target }) => toggle(target.checked)}
      />
      <label htmlFor={control.id}>{props.label}</label>
      {note}
    </div>
  );
}
