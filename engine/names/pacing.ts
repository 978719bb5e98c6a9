import { setImmediate } from 'node:timers/promises';

const SLICE = 1000;

export interface Pace {
  signal?: AbortSignal;
  /** From 0 to 1. */
  onProgress?: (progress: number) => void;
}

/** Visits the items in slices, between which the server answers its requests. `span` is their part of the progress. */
export async function paced<Item>(
  items: readonly Item[],
  { signal, onProgress }: Pace,
  [from, to]: [number, number],
  visit: (item: Item, index: number) => void,
): Promise<void> {
  for (const [index, item] of items.entries()) {
    if (index % SLICE === 0) {
      await setImmediate();
      signal?.throwIfAborted();
      onProgress?.(from + ((to - from) * index) / items.length);
    }
    visit(item, index);
  }
}
