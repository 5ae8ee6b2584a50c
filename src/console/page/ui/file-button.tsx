import { Upload } from 'lucide-react';
import { useRef } from 'react';
import { t } from '../core/language.js';
import { Button, type ButtonProps } from './button.js';
import { toast } from './toast.js';

interface Props extends ButtonProps {
  take: (files: File[]) => unknown;
  mostMiB: number;
  accept?: string;
  multiple?: boolean;
}

export function FileButton({ take, mostMiB, accept, multiple, ...button }: Props) {
  const input = useRef<HTMLInputElement>(null);
  function choose({ target }: { target: HTMLInputElement }) {
    const files = [...(target.files ?? [])];
    // So that the same file can be chosen again.
    target.value = '';
    const large = files.find(({ size }) => size > mostMiB * 2 ** 20);
    const limit = mostMiB < 1 ? `${mostMiB * 1024} KB` : `${mostMiB} MB`;
    if (large) toast(t(`${large.name} ist größer als ${limit}.`, `${large.name} is larger than ${limit}.`), 'bad');
    else if (files.length > 0) take(files);
  }
  return (
    <>
      <Button icon={Upload} {...button} onClick={() => input.current?.click()} />
      <input ref={input} type="file" hidden {...{ accept, multiple }} onChange={choose} />
    </>
  );
}

export function dataUrlOf(file: File): Promise<string> {
  return new Promise((resolve, reject) => {
    const reader = new FileReader();
    reader.onload = () => resolve(reader.result as string);
    reader.onerror = () => reject(reader.error);
    reader.readAsDataURL(file);
  });
}
