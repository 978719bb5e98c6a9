import type { OutlierList, RecordMarks } from '../../../contract/analysis/views/index.ts';
import { COUNTRY_FIELDS, FIELDS, isOneOf } from '../../../contract/trade/fields.ts';
import { MERGED_FIELDS } from '../../../contract/trade/merges.ts';
import type { Filter, Outlier, OutlierRule } from '../../../contract/trade/query.ts';
import { sql, type Sql } from '../../sql/index.ts';
import { groupingKey } from '../fields/dimensions.ts';
import { withJudgedPrice } from '../fields/outlier-rule.ts';
import type { Reader } from '../gate/reader.ts';
import { fencesTable, heldRecords, outliersTable } from '../sources/held-records.ts';
import { mergedColumns } from '../sources/merged-records.ts';
import { visibleKey } from '../sources/spellings.ts';
import { readRecordsById } from './records.ts';

const OUTLIER_COLUMNS = sql`id::DOUBLE AS id, price, price_currency AS currency, low, median, high`;
type Found = Outlier & { id: number };

/** The outliers among the selected records, the furthest from its median first. The filter's own `outliers` is ignored. */
export async function listOutliers(
  reader: Reader,
  { filter: { outliers: asked, ...filter }, limit, ...given }: OutlierRule & { filter: Filter; limit: number },
): Promise<OutlierList> {
  const rule = { like: given.like ?? asked?.like, priceBasis: given.priceBasis ?? asked?.priceBasis };
  const selected = sql`${outliersTable(reader, rule)} WHERE id IN (SELECT id FROM ${heldRecords(reader, filter)})`;
  const [[counts], found] = await Promise.all([
    reader.rows<{ outliers: number; judged: number }>(
      sql`SELECT (SELECT count(*) FROM ${selected})::DOUBLE AS outliers, count(*)::DOUBLE AS judged
       FROM ${withJudgedPrice(heldRecords(reader, filter), rule)}
       WHERE like_group IN (SELECT like_group FROM ${fencesTable(reader, rule)})`,
    ),
    limit === 0
      ? []
      : reader.rows<Found>(
          sql`SELECT ${OUTLIER_COLUMNS} FROM ${selected} ORDER BY abs(ln(price / median)) DESC, id LIMIT ${limit}`,
        ),
  ]);
  const records = await readRecordsById(
    reader,
    found.map(({ id }) => id),
  );
  const rows = found.flatMap(({ id, ...outlier }) => {
    const record = records.get(id);
    return record ? [{ ...record, outlier }] : [];
  });
  return { outliers: counts?.outliers ?? 0, judged: counts?.judged ?? 0, rows };
}

async function mergedNamesOf(reader: Reader, among: Sql, filter: Filter): Promise<RecordMarks[]> {
  const columns = MERGED_FIELDS.flatMap((field) => {
    const isCountry = isOneOf(COUNTRY_FIELDS, field);
    const stored = `${FIELDS[field].column ?? ''}${isCountry ? '' : '_key'}`;
    if (!mergedColumns(reader).includes(stored)) return [];
    const column = sql.id(stored);
    const name = isCountry ? column : visibleKey(reader, field, groupingKey(field));
    return sql`CASE WHEN ${column} <> declared_${column} THEN ${name} END AS "${field}"`;
  });
  if (columns.length === 0) return [];
  const rows = await reader.rows<{ id: number }>(
    sql`SELECT id::DOUBLE AS id, ${columns}
     FROM (FROM ${heldRecords(reader, { subsidiaries: filter.subsidiaries })} WHERE ${among})`,
  );
  return rows.flatMap(({ id, ...names }) => {
    const merged = Object.entries(names).filter(([, name]) => name !== null);
    return merged.length > 0 ? [{ id, countedAs: Object.fromEntries(merged) }] : [];
  });
}

/** What is to be said of some records beyond what they declare. Those with nothing to say are left out. */
export async function markRecords(
  reader: Reader,
  { ids, filter, ...rule }: OutlierRule & { ids: number[]; filter: Filter },
): Promise<RecordMarks[]> {
  const among = sql`id IN (${ids.map((id) => BigInt(id))})`;
  const [outliers, merged] = await Promise.all([
    reader.rows<Found>(sql`SELECT ${OUTLIER_COLUMNS} FROM (FROM ${outliersTable(reader, rule)} WHERE ${among})`),
    mergedNamesOf(reader, among, filter),
  ]);
  const marks = new Map(merged.map((mark) => [mark.id, mark]));
  for (const { id, ...outlier } of outliers) marks.set(id, { ...marks.get(id), id, outlier });
  return [...marks.values()].sort((a, b) => a.id - b.id);
}
