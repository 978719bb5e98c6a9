export type { InputFile } from './read/book.ts';
export { isClutter } from './read/unpack.ts';
export { holdsRates, readRatesFile } from './rates-file.ts';
export { runImport, type ImportRun } from './run-import.ts';
export { readSeriesFile } from './series-file.ts';
export { allSetAside, pageOfSetAside, setAsideFolder, setAsidePath } from './set-aside.ts';
export { resolveCountry } from './values/countries.ts';
