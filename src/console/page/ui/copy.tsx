import { Copy } from 'lucide-react';
import { useId } from 'react';
import { t } from '../core/language.js';
import { Button } from './button.js';
import { toast } from './toast.js';

/** A page on plain HTTP has no clipboard. */
const canCopy = 'clipboard' in navigator;

export function CopyButton({ text, label }: { text: string; label: string }) {
  const copy = () =>
    navigator.clipboard.writeText(text).then(
      () => toast(t('Kopiert.', 'Copied.')),
      () => toast(t('Der Browser erlaubt das Kopieren nicht.', 'The browser does not allow copying.'), 'bad'),
    );
  return canCopy && <Button look="plain" icon={Copy} label={t(`${label} kopieren`, `Copy ${label}`)} onClick={copy} />;
}

/** A link or a secret to take elsewhere. */
export function Copyable({ label, text }: { label: string; text: string }) {
  const id = useId();
  return (
    <div className="field">
      <label htmlFor={id}>{label}</label>
      <div className="control">
        <input id={id} readOnly value={text} onFocus={({ target }) => target.select()} />
        <CopyButton text={text} label={label} />
      </div>
    </div>
  );
}
