export { ResourceReader } from './listing.ts';
export { listLookup, openUserLookup, queryLookup, tableLookup, userChoices, userLookup } from './lookups.ts';
export { serveResource } from './serve-resource.ts';
export type { Change } from './source.ts';
export { refuseCycle, tableSource } from './table-source.ts';
