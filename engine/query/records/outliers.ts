import type { OutlierList, RecordMarks } from '../../../contract/analysis/views/index.ts';
import { isOneOf, COUNTRY_FIELDS } from '../../../contract/trade/fields.ts';
import { MERGED_FIELDS } from '../../../contract/trade/merges.ts';
import type { Filter, Outlier, OutlierRule } from '../../../contract/trade/query.ts';
import { groupingKey, visibleKey } from '../fields/dimensions.ts';
import { withJudgedPrice } from '../fields/outlier-rule.ts';
import type { Reader } from '../gate/reader.ts';
import { readRecordsById, recordColumnSql } from './records.ts';

const OUTLIER_COLUMNS = 'id::DOUBLE AS id, price, price_currency AS currency, low, median, high';
type Found = Outlier & { id: number };

/** The outliers among the selected records, the furthest from its median first. The filter's own `outliers` is ignored. */
export async function listOutliers(
  reader: Reader,
  { filter: { outliers: asked, ...filter }, limit, ...given }: OutlierRule & { filter: Filter; limit: number },
): Promise<OutlierList> {
  const rule = { like: given.like ?? asked?.like, priceBasis: given.priceBasis ?? asked?.priceBasis };
  const selected = `${reader.outliers(rule)} WHERE id IN (SELECT id FROM ${reader.records(filter)})`;
  const [[counts], found] = await Promise.all([
    reader.rows<{ outliers: number; judged: number }>(
      `SELECT (SELECT count(*) FROM ${selected})::DOUBLE AS outliers, count(*)::DOUBLE AS judged
       FROM ${withJudgedPrice(reader.records(filter), rule, reader.parameters)}
       WHERE like_group IN (SELECT like_group FROM ${reader.fences(rule)})`,
    ),
    limit === 0
      ? []
      : reader.rows<Found>(
          `SELECT ${OUTLIER_COLUMNS} FROM ${selected} ORDER BY abs(ln(price / median)) DESC, id LIMIT ${limit}`,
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

async function mergedNamesOf(reader: Reader, among: string, filter: Filter): Promise<RecordMarks[]> {
  const columns = MERGED_FIELDS.flatMap((field) => {
    const isCountry = isOneOf(COUNTRY_FIELDS, field);
    const column = recordColumnSql(field) + (isCountry ? '' : '_key');
    if (!reader.mergedColumns.includes(column)) return [];
    const name = isCountry ? column : visibleKey(field, groupingKey(field), reader.lookup('names'));
    return `CASE WHEN ${column} <> declared_${column} THEN ${name} END AS "${field}"`;
  });
  if (columns.length === 0) return [];
  const rows = await reader.rows<{ id: number }>(
    `SELECT id::DOUBLE AS id, ${columns.join(', ')}
     FROM (FROM ${reader.records({ subsidiaries: filter.subsidiaries })} WHERE ${among})`,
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
  const among = `id IN (${ids.map((id) => BigInt(id)).join(', ')})`;
  const [outliers, merged] = await Promise.all([
    reader.rows<Found>(`SELECT ${OUTLIER_COLUMNS} FROM (FROM ${reader.outliers(rule)} WHERE ${among})`),
    mergedNamesOf(reader, among, filter),
  ]);
  const marks = new Map(merged.map((mark) => [mark.id, mark]));
  for (const { id, ...outlier } of outliers) marks.set(id, { ...marks.get(id), id, outlier });
  return [...marks.values()].sort((a, b) => a.id - b.id);
}
