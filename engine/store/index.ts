export { FILE_GOODS, MAX_LISTED_GOODS, type Change } from './change.ts';
export {
  AMOUNT_COLUMNS,
  createInputTableSql,
  IDS_PER_IMPORT,
  INPUT_COLUMNS,
  NAME_COLUMNS,
  SEARCH_TEXT,
  SEGMENT_COLUMNS,
  type InputColumn,
} from './columns.ts';
export {
  creditsOf,
  filesBeside,
  marketKey,
  officialDatasets,
  readFetched,
  standingParts,
  withheldDatasets,
  type FetchedDataset,
  type Part,
} from './fetched.ts';
export { copiedRecordsSql } from './market-file.ts';
export { byMarketFile } from './market-shelf.ts';
export { mergedNames, mergeKey, type MergedKeys, type MergedNames, type NameLink } from './merges.ts';
export { BUILT_IN_PLACEHOLDERS, nameKey, normalizeName } from './names.ts';
export {
  dateTextSql,
  fiscalYearSql,
  keyOfCode,
  keyOfCodeSql,
  LAST_MONTH,
  MONTH_OF_DATE,
  MONTHS,
  periodCode,
  periodSql,
  PRECISION,
  timeCodeSql,
  WITHIN_A_MONTH,
} from './period-sql.ts';
export { FIGURE_COLUMNS, NEEDS_RATE, ROLL_UPS, STATED, summands, type RollUp, type RollUpName } from './roll-ups.ts';
export {
  NEEDING_GATE,
  needingFiles,
  parquetPaths,
  patternFor,
  readParquetSql,
  recordCount,
  recordsSql,
  segmentFile,
  segmentsSql,
  storedPeriods,
} from './snapshot.ts';
export type { Coverage, MarketFile, Rate, Segment, Snapshot, StoredFile } from './snapshot.ts';
export { TradeStore } from './store.ts';
export { loadInputTable, type InputRow } from './input-table.ts';
export { refuseDamaged } from './verify.ts';
