import { spawnSync } from 'node:child_process';
import { existsSync, readFileSync } from 'node:fs';

export const whole = (number) => Math.round(number).toLocaleString('en');
export const median = (numbers) => numbers.toSorted((a, b) => a - b)[numbers.length >> 1];
export const ms = (number) => `${number.toFixed(number < 10 ? 1 : 0)} ms`;
export const times = (ratio) => `${ratio.toFixed(2)}x`;

export function heading(text) {
  console.log(`\n## ${text}\n`);
}

/** Prints a figure and, if it has a goal, whether that was met. */
export function figure(name, value, goal, isMet) {
  const verdict = goal ? `${isMet ? 'met' : 'MISSED'}: ${goal}` : '';
  console.log(`${name.padEnd(52)} ${String(value).padEnd(46)} ${verdict}`.trimEnd());
}

/** A process's resident memory now and at its highest, in MB. Linux only. */
export function memoryOf(pid) {
  const status = readFileSync(`/proc/${pid}/status`, 'utf8');
  const megabytes = (name) => (Number(new RegExp(`${name}:\\s+(\\d+)`).exec(status)[1]) * 1024) / 1e6;
  return { now: megabytes('VmRSS'), peak: megabytes('VmHWM') };
}

export async function timed(work) {
  const start = performance.now();
  const result = await work();
  return { result, time: performance.now() - start };
}

/** Microseconds of CPU so far, of a process and its children. Linux only. */
export function cpuOf(pid) {
  const fieldsOf = (id) => readFileSync(`/proc/${id}/stat`, 'utf8').split(') ')[1].split(' ');
  const children = spawnSync('pgrep', ['-P', pid], { encoding: 'utf8' }).stdout.split('\n').filter(Boolean);
  const ticks = [pid, ...children].flatMap((id) => (existsSync(`/proc/${id}`) ? fieldsOf(id).slice(11, 15) : []));
  return ticks.reduce((sum, count) => sum + count * 10_000, 0);
}
