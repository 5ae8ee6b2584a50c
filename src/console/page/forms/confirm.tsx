import type { ButtonProps } from '../ui/button.js';
import { DialogButton } from '../ui/dialog.js';
import { Form } from './form.js';

interface Props extends ButtonProps {
  title: string;
  /** What will follow. */
  effect: string;
  run: (idempotencyKey: string) => Promise<unknown>;
  done?: string;
  danger?: boolean;
}

/** A button that asks before it acts. */
export function Confirm({ effect, run, done, danger = true, ...button }: Props) {
  const dialog = (
    <Form send={(_, key) => run(key)} submit={String(button.children ?? button.title)} danger={danger} done={done}>
      <p>{effect}</p>
    </Form>
  );
  return <DialogButton {...button} dialog={dialog} />;
}
