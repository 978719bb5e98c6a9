export { foldings, wordsOf } from './folding.ts';
export { searchNames, traceNames } from './known-names.ts';
export { suggestionOf, type Match } from './match-names.ts';
export { addMerges, refuseUnknownNames, undoMerges } from './merging.ts';
export { findMatches, sureMerges, undecided } from './suggestions.ts';
