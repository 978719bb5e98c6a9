import { DEFAULT_LIKE_GOODS } from '../../../contract/trade/like-goods.ts';
import type { Filter, OutlierRule } from '../../../contract/trade/query.ts';
import { allOf, sql, type Sql, type Table } from '../../sql/index.ts';
import type { Segment } from '../../store/index.ts';
import { filterCondition, filterConditionAfterCodes, type Scope } from '../fields/conditions.ts';
import { fencesSql, outliersSql, withJudgedPrice } from '../fields/outlier-rule.ts';
import type { Reader } from '../gate/reader.ts';
import { withDeclaredKeys, withMergedKeys, type MergeLevel } from './merged-records.ts';
import { isByCode, isPlain, segmentsFor, storedRecords } from './segments.ts';
import { byIndex } from './word-search.ts';
import { addedColumn, addedField, withAddedFields } from '../fields/added.ts';
import { fieldUsesIn, isFieldRef } from '../../../contract/trade/field-refs.ts';

const levelOf = (filters: Filter[]): MergeLevel => (filters.some(({ subsidiaries }) => subsidiaries) ? 'own' : 'top');

const scopeOf = (reader: Reader, level: MergeLevel): Scope => ({
  mergedKey: (kind, key) => reader.merged[kind][level](key),
  groups: reader.groups,
  outliers: (rule) => outliersTable(reader, rule),
  added: (ref) => ({
    type: addedField(reader.fields, ref).type,
    value: addedColumn(ref, 'value'),
    key: addedColumn(ref, 'key'),
  }),
});

export const scopeFor = (reader: Reader, filters: Filter[]): Scope => scopeOf(reader, levelOf(filters));

/** True for the rows of `heldRecords` that pass the filter. `added` stands in for the reader's own fields. */
export const conditionOf = (reader: Reader, filter: Filter, added?: Scope['added']): Sql =>
  filterCondition(filter, { ...scopeOf(reader, levelOf([filter])), ...(added && { added }) });

/**
 * Takes stored rows through the gate, and applies merges, the request's fields, the filters and its counting. The rows are the records of `segments`, or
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
  const byCode = areFiles && isByCode(reader, filters);
  // Codes leave so few row groups that searching those is quicker than any look-up.
  const hasText = areFiles && !byCode && !reader.engine.frugal ? byIndex(reader, segments, filters) : undefined;
  const scope = { ...scopeOf(reader, level), hasText };
  const filtered = reader.engine.trino ? [] : fieldUsesIn(filters).map(([ref]) => ref);
  const conditions = filters.map((filter) => (byCode ? filterConditionAfterCodes : filterCondition)(filter, scope));
  if (reader.counting?.counts) conditions.push(reader.counting.counts);
  return sql`(SELECT * FROM ${present ? merged : withAddedFields(merged, reader.fields, filtered)} WHERE ${allOf(conditions)})`;
}

/** `heldRecords` of these segments only. A plain reader may read more. */
export const heldRecordsIn = (reader: Reader, segments: Segment[], filters: Filter[]): Sql =>
  selectedRows(reader, storedRecords(reader, segments, filters), filters, { segments });

/** A FROM item: the held records that pass every filter, with a segment's columns and `usd`. Its keys are merged. */
export const heldRecords = (reader: Reader, ...filters: Filter[]): Sql =>
  heldRecordsIn(reader, segmentsFor(reader, filters), filters);

/** The same records, with their keys and countries as they were imported. */
export const declaredRecords = (reader: Reader, ...filters: Filter[]): Sql =>
  withDeclaredKeys(reader, heldRecords(reader, ...filters));

/** A table over the judged prices. Of the reader's fields it depends on one at most: that which they are per. */
function judgedTable(
  reader: Reader,
  table: Omit<Table, 'select'>,
  rule: OutlierRule,
  select: (own: Reader, judged: Sql) => Sql,
): Sql {
  const { like = DEFAULT_LIKE_GOODS, priceBasis = 'kg' } = rule;
  const fields = new Map(isFieldRef(priceBasis) ? [[priceBasis, addedField(reader.fields, priceBasis)]] : []);
  const variant = [like, priceBasis, ...[...fields.values()].map(({ value }) => value?.sql.text)].join(' ');
  return reader.table(table, variant, (plain) => {
    const own = plain.with({ fields });
    return select(own, withJudgedPrice(heldRecords(own), rule));
  });
}

/** The limits within which the held prices of like goods are usual. */
export const fencesTable = (reader: Reader, rule: OutlierRule): Sql =>
  judgedTable(reader, { name: 'fences' }, rule, (_, judged) => fencesSql(judged));

/** The held records whose price is beyond those limits. */
export const outliersTable = (reader: Reader, rule: OutlierRule): Sql =>
  judgedTable(reader, { name: 'outliers', travels: true }, rule, (own, judged) =>
    outliersSql(judged, fencesTable(own, rule)),
  );
