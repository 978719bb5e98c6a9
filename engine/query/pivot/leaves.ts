import type { DuckDBValue } from '@duckdb/node-api';
import { AppError } from '../../../contract/catalogue.ts';
import { isOneOf, PERIOD_FIELDS } from '../../../contract/trade/fields.ts';
import {
  KEPT_ACROSS,
  OTHER_KEYS,
  type Pivot,
  type PivotPath,
  type PivotRequest,
} from '../../../contract/trade/pivot.ts';
import type { Filter, Group } from '../../../contract/trade/query.ts';
import { sql, TRUE, type Sql } from '../../sql/index.ts';
import { groupingKey } from '../fields/dimensions.ts';
import type { Reader } from '../gate/reader.ts';
import { conditionOf } from '../sources/held-records.ts';
import { pricedRecords, pricedSums } from '../sources/priced.ts';
import { FIGURES } from '../sources/summed-rows.ts';
import { visibleKeyColumns } from '../totals/aggregate-sql.ts';
import { cellOf, OF_SUMMED } from '../totals/cells.ts';
import { measureSql } from '../totals/measures.ts';
import { runQuery } from '../totals/run-query.ts';
import type { Cell } from '../totals/tally.ts';
import { aggregateWarm } from '../totals/warm-aggregate.ts';
import { isFieldRef, type FieldRef, type Grouping } from '../../../contract/trade/field-refs.ts';
import { fieldFiguresSql, type FieldFigures } from '../totals/field-figures.ts';

/** A pivot's request, with the keys that it keeps. A field that is not among the `folded` keeps all. */
export interface Plan extends PivotRequest {
  fields: Grouping[];
  kept: Pivot['kept'];
  folded: Set<Grouping>;
}

export async function planPivot(reader: Reader, request: PivotRequest): Promise<Plan> {
  const { layout, compare, ...scope } = request;
  const fields = [...layout.down, ...layout.across];
  const plan: Plan = { ...request, fields, kept: {}, folded: new Set() };
  const keep = async (field: Grouping): Promise<void> => {
    const { rows, others } = await runQuery(reader, {
      ...scope,
      by: [field],
      measures: field.startsWith('hs') ? ['label'] : [],
      top: layout.down.includes(field) ? layout.keep : KEPT_ACROSS,
    });
    plan.kept[field] = rows.map(({ keys: [key = null], label = null }) => ({ key, label }));
    if (others) plan.folded.add(field);
  };
  await Promise.all(fields.filter((field) => !isOneOf(PERIOD_FIELDS, field)).map(keep));
  return plan;
}

/** For each field: `other<n>`, which is true past the kept keys, and `key<n>`, which is then NULL. */
function keysSql(reader: Reader, { fields, kept, folded, filter: { subsidiaries } }: Plan): Sql[] {
  return fields.flatMap((field, index) => {
    const include = { [field === 'hs' ? 'hsExact' : field]: kept[field]?.map(({ key }) => key) };
    const isKept = folded.has(field) ? conditionOf(reader, { include, subsidiaries }) : TRUE;
    return [
      sql`CASE WHEN ${isKept} THEN ${groupingKey(field)} END AS key${index}`,
      sql`${isKept} IS NOT TRUE AS other${index}`,
    ];
  });
}

const keyNames = (index: number): Sql => sql`key${index}, other${index}`;

function pathOf({ fields }: Plan, row: Record<string, unknown>): PivotPath {
  return fields.map((_, index) => (row[`other${index}`] ? OTHER_KEYS : (row[`shown${index}`] as string | null)));
}

export interface Leaf {
  /** The keys down, and then those across. */
  path: PivotPath;
  isFlagged: boolean;
  cell: Cell;
}

/** The filter for kept keys finds these by other values than their own. */
const isKeptByOthers = (field: Grouping): boolean => isFieldRef(field) || field === 'origin' || field === 'destination';

async function warmLeaves(reader: Reader, plan: Plan, filters: Filter[], limit: number): Promise<Leaf[] | undefined> {
  const { fields, folded, priceBasis, currency } = plan;
  if ([...folded].some(isKeptByOthers)) return undefined;
  const found = await aggregateWarm(reader, { by: fields, filters, priceBasis, currency });
  if (!found) return undefined;
  const kept = fields.map((field) =>
    folded.has(field) ? new Set(plan.kept[field]?.map(({ key }) => key)) : undefined,
  );
  const leaves = found.groups.flatMap(({ keys, cells }) => {
    const path = keys.map((key, at) => ((kept[at]?.has(key) ?? true) ? key : OTHER_KEYS));
    return cells.map((cell) => ({ path, isFlagged: true, cell }));
  });
  if (leaves.length > limit && new Set(leaves.map(({ path }) => JSON.stringify(path))).size > limit)
    throw new AppError('pivotTooLarge', { limit });
  return leaves;
}

/** The sums for each combination of keys, split by whether their records pass `flag`. */
export async function readLeaves(
  reader: Reader,
  plan: Plan,
  { filters, flag, limit }: { filters: Filter[]; flag?: Filter; limit: number },
): Promise<Leaf[]> {
  const warm = flag ? undefined : await warmLeaves(reader, plan, filters, limit);
  if (warm) return warm;
  const keys = [...plan.fields.map((_, index) => keyNames(index)), sql`flagged`];
  const selected = [...keysSql(reader, plan), sql`${conditionOf(reader, flag ?? {})} AS flagged`];
  // One combination can have several cells, one for each unit, currency and date precision.
  const statement = sql`SELECT ${[sql`*`, ...visibleKeyColumns(reader, plan.fields, sql`leaves`)]} FROM (
    SELECT ${keys}, ${OF_SUMMED.again}, dense_rank() OVER (ORDER BY ${keys}) AS place
    FROM (${OF_SUMMED.cells(pricedSums(reader, { ...plan, filters }, [FIGURES, ...selected]), selected)})
    GROUP BY ${keys}, cell_unit, cell_currency, date_precision QUALIFY place <= ${limit + 1}) AS leaves`;
  const result = await reader.read(statement);
  const rows: Record<string, DuckDBValue>[] = result.getRowObjects();
  if (rows.some(({ place }) => Number(place) > limit)) throw new AppError('pivotTooLarge', { limit });
  return rows.map((row) => ({ path: pathOf(plan, row), isFlagged: row.flagged === true, cell: cellOf(row) }));
}

export interface Recount extends Pick<Group, 'partners' | 'companies' | 'priceSpread'> {
  row: PivotPath;
  column: PivotPath;
  measures?: FieldFigures;
}

/** Works the aggregates out for every cell and subtotal, over rows that have the columns of `keysSql`. */
async function forEverySpot(reader: Reader, plan: Plan, aggregates: Sql[], rows: Sql) {
  const { down } = plan.layout;
  const places = plan.fields.map((_, index) => index);
  const axes = [places.slice(0, down.length), places.slice(down.length)];
  const sets = axes.flatMap((axis) =>
    axis.length > 0 ? sql`ROLLUP (${axis.map((index) => sql`(${keyNames(index)})`)})` : [],
  );
  const spots = await reader.rows<Omit<Recount, 'row' | 'column'> & Record<string, unknown>>(
    sql`SELECT ${[sql`*`, ...visibleKeyColumns(reader, plan.fields, sql`counted`)]} FROM (
       SELECT ${[...places.map(keyNames), ...aggregates]} FROM (${rows})
       GROUP BY ${sets.length > 0 ? sets : sql`()`}) AS counted`,
  );
  return spots.map((found) => {
    const path = pathOf(plan, found);
    // `other<n>` is NULL only where its field is rolled up.
    const [row = [], column = []] = axes.map((axis) =>
      axis.filter((index) => found[`other${index}`] !== null).map((index) => path[index] ?? null),
    );
    return { row, column, found };
  });
}

/** The figures that do not add up. */
export async function recount(
  reader: Reader,
  plan: Plan,
  measures: ('partners' | 'companies' | 'priceSpread')[],
): Promise<Recount[]> {
  if (measures.length === 0) return [];
  const aggregates = measures.map(
    (name) => sql`${measureSql(name, { by: [], priceBasis: plan.priceBasis, filter: plan.filter })} AS "${name}"`,
  );
  const records = pricedRecords(reader, { ...plan, filters: [plan.filter] });
  const spots = await forEverySpot(
    reader,
    plan,
    aggregates,
    sql`SELECT ${[sql`*`, ...keysSql(reader, plan)]} FROM ${records}`,
  );
  return spots.map(({ found: { partners, companies, priceSpread }, ...spot }) => ({
    ...spot,
    partners,
    companies,
    priceSpread,
  }));
}

/** Those of fields, each subtotal from its own records. */
export async function recountFields(reader: Reader, plan: Plan, refs: FieldRef[]): Promise<Recount[]> {
  if (refs.length === 0) return [];
  const { sums, results, read } = fieldFiguresSql(reader, refs);
  const records = pricedRecords(reader, { ...plan, filters: [plan.filter] });
  const spots = await forEverySpot(
    reader,
    plan,
    results,
    sql`SELECT ${[...keysSql(reader, plan), ...sums]} FROM ${records} GROUP BY ALL`,
  );
  return spots.map(({ found, ...spot }) => ({ ...spot, measures: read(found) }));
}
