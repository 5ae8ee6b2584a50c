import { getHeapStatistics, setFlagsFromString } from 'node:v8';

const GARBAGE_BYTES = 80e6;
const EVERY_MS = 250;

/**
 * On a large machine V8 lets garbage grow to three times the live data before it collects. This allows it about the
 * same amount at any heap size, so that the service's memory follows its load instead of the machine's size.
 */
export function keepHeapSmall(): void {
  // V8 would take a group's objects for long-lived, and through them keep every answered document until a full collection.
  setFlagsFromString('--no-allocation-site-pretenuring');
  const adjust = () => {
    const percent = Math.round((100 * GARBAGE_BYTES) / getHeapStatistics().used_heap_size);
    setFlagsFromString(`--heap-growing-percent=${Math.max(percent, 15)}`);
  };
  adjust();
  setInterval(adjust, EVERY_MS).unref();
}
