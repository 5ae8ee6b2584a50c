const { stderr } = process;
const PAUSE_MS = stderr.isTTY ? 200 : 2000;
const CLEAR_LINE = stderr.isTTY ? '\r\x1b[K' : '';

export const counted = (count: number) => count.toLocaleString('en');

export function endProgress(): void {
  stderr.write(CLEAR_LINE);
}

/** Says something on standard error, which leaves standard output to a command's result. */
export function say(message: string): void {
  stderr.write(`${CLEAR_LINE}${message}\n`);
}

/** Reports long work: on one line in a terminal, else on a new line now and then. The total may be an estimate. */
export function progressOf(what: string): (done: number, total: number) => void {
  let shownAt = performance.now();
  return (done, total) => {
    if (performance.now() - shownAt < PAUSE_MS) return;
    shownAt = performance.now();
    const share = done < total ? ` (${Math.floor((100 * done) / total)}%)` : '';
    stderr.write(`${CLEAR_LINE}${counted(done)} ${what}${share}${stderr.isTTY ? '' : '\n'}`);
  };
}
