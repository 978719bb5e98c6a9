import type { Filter } from '../../../contract/trade/query.ts';

/** The records that a caller may see: all, or those that match at least one of the held filters. */
export type Entitlement = { all: true } | { all: false; held: Filter[] };

export const EVERYTHING: Entitlement = { all: true };
