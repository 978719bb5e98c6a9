export { linkedGroup, type LinkedGroup } from './groups.ts';
export { findCodes, officialName } from './search.ts';
