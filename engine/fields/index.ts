export { Catalogue } from './catalogue.ts';
export { isKept } from './column-values.ts';
export { Entries, foldName, isReservedName, type Entry, type OwnField } from './entries.ts';
export { fileColumnsOf, type FileColumn } from './file-columns.ts';
export { tidyLookup } from './lookup-rows.ts';
export { previewField, refuseBadPatterns } from './preview.ts';
export { columnsAbout, countriesOf } from './company-facts.ts';
