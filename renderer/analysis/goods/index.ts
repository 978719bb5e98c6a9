export { HsCodesPage } from './HsCodesPage.tsx';
export { KeywordsPage } from './KeywordsPage.tsx';
