import { useMutation } from '@tanstack/react-query';
import type { LucideIcon } from 'lucide-react';
import { useRef, type ComponentProps } from 'react';
import { newKey } from '../core/api.js';
import { explain } from '../words/explain.js';
import { toast } from './toast.js';

interface Look {
  look?: 'primary' | 'plain' | 'danger';
  icon?: LucideIcon;
  /** Names a button that shows only its icon, or that stands beside others with the same text. */
  label?: string;
}

export type ButtonProps = Look & ComponentProps<'button'> & { busy?: boolean };

/** A busy button stays enabled, or it would lose the keyboard's focus. */
export function Button({ look, icon: Icon, label, busy, children, onClick, ...rest }: ButtonProps) {
  return (
    <button
      type="button"
      className={`button ${look ?? ''} ${children ? '' : 'icon'}`}
      aria-label={label}
      title={children ? undefined : label}
      aria-busy={busy || undefined}
      onClick={busy ? (event) => event.preventDefault() : onClick}
      {...rest}
    >
      {Icon && <Icon aria-hidden />}
      {children}
    </button>
  );
}

export function LinkButton({ look, icon: Icon, label, children, ...rest }: Look & ComponentProps<'a'>) {
  return (
    <a className={`button ${look ?? ''} ${children ? '' : 'icon'}`} aria-label={label} {...rest}>
      {Icon && <Icon aria-hidden />}
      {children}
    </a>
  );
}

type Run = (idempotencyKey: string) => Promise<unknown>;

/** Does something that needs no form, and says how it went. Its key stays until it has succeeded. */
export function useAction(run: Run, done?: string) {
  const key = useRef(newKey());
  return useMutation({
    mutationFn: () => run(key.current),
    onSuccess() {
      key.current = newKey();
      if (done) toast(done);
    },
    onError: (error) => toast(explain(error).text, 'bad'),
  });
}

export function Action({ run, done, ...rest }: ButtonProps & { run: Run; done?: string }) {
  const action = useAction(run, done);
  return <Button {...rest} busy={action.isPending} onClick={() => action.mutate()} />;
}
