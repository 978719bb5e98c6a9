import { hash } from 'node:crypto';
import type { Filter } from '../../../contract/trade/query.ts';

/** The records that a caller may see: all, or those that match at least one of the held filters. */
export type Entitlement = { all: true } | { all: false; held: Filter[] };

export const EVERYTHING: Entitlement = { all: true };

const keys = new WeakMap<Entitlement, string>();

/** The same for callers who hold the same. */
export function keyOfEntitlement(entitlement: Entitlement): string {
  const key = keys.get(entitlement) ?? hash('sha256', JSON.stringify(entitlement));
  keys.set(entitlement, key);
  return key;
}
