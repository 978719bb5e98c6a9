export { HsCodesPage } from './hs-codes.tsx';
export { KeywordsPage } from './keywords.tsx';
