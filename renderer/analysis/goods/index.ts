export { hsCodesScreen } from './hs-codes.tsx';
export { keywordsScreen } from './keywords.tsx';
