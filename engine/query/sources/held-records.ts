import { DEFAULT_LIKE_GOODS } from '../../../contract/trade/like-goods.ts';
import type { Filter, OutlierRule } from '../../../contract/trade/query.ts';
import { allOf, sql, type Sql } from '../../sql/index.ts';
import type { Segment } from '../../store/index.ts';
import { filterCondition, filterConditionAfterCodes, type Scope } from '../fields/conditions.ts';
import { fencesSql, outliersSql, withJudgedPrice } from '../fields/outlier-rule.ts';
import { codePrefixes } from '../fields/pruning.ts';
import type { Reader } from '../gate/reader.ts';
import { withDeclaredKeys, withMergedKeys, type MergeLevel } from './merged-records.ts';
import { isPlain, segmentsFor, storedRecords } from './segments.ts';
import { byIndex } from './word-search.ts';

const levelOf = (filters: Filter[]): MergeLevel => (filters.some(({ subsidiaries }) => subsidiaries) ? 'own' : 'top');

const scopeOf = (reader: Reader, level: MergeLevel): Scope => ({
  mergedKey: (kind, key) => reader.merged[kind][level](key),
  outliers: (rule) => outliersTable(reader, rule),
});

/** True for the rows of `heldRecords` that pass the filter. */
export const conditionOf = (reader: Reader, filter: Filter): Sql =>
  filterCondition(filter, scopeOf(reader, levelOf([filter])));

/**
 * Takes stored rows through the gate, and applies merges and then the filters. The rows are the records of `segments`, or
 * those of a roll-up with the columns `present`.
 */
export function selectedRows(
  reader: Reader,
  rows: Sql,
  filters: Filter[],
  { segments, present }: { segments?: Segment[]; present?: string[] },
): Sql {
  const level = levelOf(filters);
  const merged = withMergedKeys(reader, reader.held(rows, filters, present), level, present);
  const areFiles = segments !== undefined && !isPlain(reader);
  const isByCode = areFiles && (filters.some(codePrefixes) || reader.holdingsFor(filters)?.every(codePrefixes));
  // Codes leave so few row groups that searching those is quicker than any look-up.
  const hasText = areFiles && !isByCode && !reader.engine.frugal ? byIndex(reader, segments, filters) : undefined;
  const scope = { ...scopeOf(reader, level), hasText };
  const conditions = filters.map((filter) => (isByCode ? filterConditionAfterCodes : filterCondition)(filter, scope));
  return sql`(SELECT * FROM ${merged} WHERE ${allOf(conditions)})`;
}

/** `heldRecords` of these segments only. A plain reader may read more. */
export const heldRecordsIn = (reader: Reader, segments: Segment[], filters: Filter[]): Sql =>
  selectedRows(reader, storedRecords(reader, segments), filters, { segments });

/** A FROM item: the held records that pass every filter, with a segment's columns and `usd`. Its keys are merged. */
export const heldRecords = (reader: Reader, ...filters: Filter[]): Sql =>
  heldRecordsIn(reader, segmentsFor(reader, filters), filters);

/** The same records, with their keys and countries as they were imported. */
export const declaredRecords = (reader: Reader, ...filters: Filter[]): Sql =>
  withDeclaredKeys(reader, heldRecords(reader, ...filters));

const ruleKey = ({ like = DEFAULT_LIKE_GOODS, priceBasis = 'kg' }: OutlierRule): string => `${like} ${priceBasis}`;

/** The limits within which the held prices of like goods are usual. */
export const fencesTable = (reader: Reader, rule: OutlierRule): Sql =>
  reader.table({ name: 'fences' }, ruleKey(rule), (own) => fencesSql(withJudgedPrice(heldRecords(own), rule)));

/** The held records whose price is beyond those limits. */
export const outliersTable = (reader: Reader, rule: OutlierRule): Sql =>
  reader.table({ name: 'outliers', travels: true }, ruleKey(rule), (own) =>
    outliersSql(withJudgedPrice(heldRecords(own), rule), fencesTable(own, rule)),
  );
