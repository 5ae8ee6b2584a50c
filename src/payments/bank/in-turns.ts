import { setImmediate } from 'node:timers/promises';

const TURN_MS = 20;

/** Hands the items out, and lets other requests in between. A text full of numbers takes long to judge. */
export async function* inTurns<Item>(items: Iterable<Item>): AsyncGenerator<Item> {
  let since = performance.now();
  for (const item of items) {
    yield item;
    if (performance.now() - since < TURN_MS) continue;
    await setImmediate();
    since = performance.now();
  }
}
