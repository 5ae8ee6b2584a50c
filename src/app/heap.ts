import { setFlagsFromString } from 'node:v8';

/**
 * On a large machine V8 lets garbage grow to three times the live data before it collects. This makes the service's
 * memory follow its load instead of the machine's size.
 */
export function keepHeapSmall(): void {
  setFlagsFromString('--heap-growing-percent=25');
}
