import { getHeapStatistics, setFlagsFromString } from 'node:v8';

/** The embedded database lives in this process too, and is slower than any collecting. */
const HEAP_BYTES = { server: 240e6, embedded: 100e6 };
const LEAST_PERCENT = 15;
/** The setting holds for worker threads too, whose heaps it does not see. */
const MOST_PERCENT = 60;
const EVERY_MS = 250;

/**
 * On a large machine V8 lets garbage grow to three times the live data before it collects. This allows it what is left
 * of a fixed size, so that the service's memory follows its load instead of the machine's size.
 */
export function keepHeapSmall(database: keyof typeof HEAP_BYTES): void {
  // V8 would take a group's objects for long-lived, and through them keep every answered document until a full collection.
  setFlagsFromString('--no-allocation-site-pretenuring');
  // It would also keep 32 MB of freed large texts for later.
  setFlagsFromString('--no-large-page-pool');
  const adjust = () => {
    const percent = Math.round(100 * (HEAP_BYTES[database] / getHeapStatistics().used_heap_size - 1));
    setFlagsFromString(`--heap-growing-percent=${Math.min(Math.max(percent, LEAST_PERCENT), MOST_PERCENT)}`);
  };
  adjust();
  setInterval(adjust, EVERY_MS).unref();
}
