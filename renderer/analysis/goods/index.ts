export { hsCodesView } from './hs-codes.tsx';
export { keywordsView } from './keywords.tsx';
