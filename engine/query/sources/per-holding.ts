import type { Snapshot } from '../../store/index.ts';
import { keyOfEntitlement } from '../gate/entitlement.ts';
import { Reader } from '../gate/reader.ts';

const MAX_KEPT = 256;

/** For work over all of a caller's records, as declared: it is done once for a snapshot and all who hold the same. */
export function oncePerHolding<T>(work: (reader: Reader) => Promise<T>): (reader: Reader) => Promise<T> {
  const bySnapshot = new WeakMap<Snapshot, Map<string, Promise<T>>>();
  return ({ engine, snapshot, entitlement }) => {
    const kept = bySnapshot.get(snapshot) ?? new Map<string, Promise<T>>();
    bySnapshot.set(snapshot, kept);
    const key = keyOfEntitlement(entitlement);
    // Others may come to wait for it, so this caller's signal must not stop it.
    const result = kept.get(key) ?? work(new Reader(engine, snapshot, entitlement));
    result.catch(() => kept.delete(key));
    // The map keeps the order of use.
    kept.delete(key);
    kept.set(key, result);
    for (const oldest of kept.keys().take(Math.max(0, kept.size - MAX_KEPT))) kept.delete(oldest);
    return result;
  };
}
