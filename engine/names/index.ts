export { searchNames, traceNames } from './known-names.ts';
export { suggestionOf, type Match } from './match-names.ts';
export { addMerges, refuseUnknownNames, undoMerges } from './merging.ts';
export { findMatches, sureMerges, undecided } from './suggestions.ts';
