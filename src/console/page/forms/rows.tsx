import { Plus, X } from 'lucide-react';
import type { ReactNode } from 'react';
import { useFieldArray } from 'react-hook-form';
import { t } from '../core/language.js';
import { Button } from '../ui/button.js';

interface Props {
  name: string;
  /** What one entry is called. */
  title: string;
  add: string;
  blank: () => object;
  least?: number;
  most?: number;
  /** Gets the path of one entry, such as `lines.0`. */
  children: (path: string, index: number) => ReactNode;
}

/** A list of entries to which one can add, and from which one can remove. */
export function Rows({ name, title, add, blank, least = 0, most = 1000, children }: Props) {
  const { fields, append, remove } = useFieldArray({ name, keyName: 'rowKey' });
  return (
    <div className="stack">
      {fields.map(({ rowKey }, index) => (
        <fieldset key={rowKey} className="entry-row" aria-label={`${title} ${index + 1}`}>
          <div className="stack">{children(`${name}.${index}`, index)}</div>
          {fields.length > least && (
            <Button
              look="plain"
              icon={X}
              label={t(`${title} ${index + 1} entfernen`, `Remove: ${title} ${index + 1}`)}
              onClick={() => remove(index)}
            />
          )}
        </fieldset>
      ))}
      {fields.length < most && (
        <div className="row">
          <Button icon={Plus} onClick={() => append(blank())}>
            {add}
          </Button>
        </div>
      )}
    </div>
  );
}
