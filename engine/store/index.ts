export { FILE_GOODS, MAX_LISTED_GOODS, type Change, type CommitDetails, type NewFile } from './change.ts';
export {
  AMOUNT_COLUMNS,
  createInputTableSql,
  IDS_PER_IMPORT,
  INPUT_COLUMNS,
  NAME_COLUMNS,
  SEGMENT_COLUMNS,
  type InputColumn,
} from './columns.ts';
export { mergedNames, mergeKey, type MergedKeys, type MergedNames, type NameLink } from './merges.ts';
export { BUILT_IN_PLACEHOLDERS, nameKey, normalizeName } from './names.ts';
export {
  dateTextSql,
  keyOfCodeSql,
  LAST_MONTH,
  MONTHS,
  periodCode,
  periodSql,
  timeCodeSql,
  WITHIN_A_MONTH,
} from './period-sql.ts';
export { NEEDS_RATE, ROLL_UPS, STATED, summands, type RollUp, type RollUpName } from './roll-ups.ts';
export { parquetPaths, readParquetSql, recordCount, recordsSql, segmentFile, storedPeriods } from './snapshot.ts';
export type { Rate, Segment, Snapshot, StoredFile } from './snapshot.ts';
export { TradeStore } from './store.ts';
export { loadInputTable, type InputRow } from './input-table.ts';
export { refuseDamaged } from './verify.ts';
