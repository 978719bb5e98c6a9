import type { DuckDBValue } from '@duckdb/node-api';
import { FIELDS_WITH_RESTS, isOneOf } from '../../../contract/trade/fields.ts';
import { monthSpan } from '../../../contract/trade/periods.ts';
import type { Change, Filter, GroupSort, Query } from '../../../contract/trade/query.ts';
import { mapInSlices } from '../../runtime/turns.ts';
import { allOf, FALSE, sql, TRUE, type Sql } from '../../sql/index.ts';
import { storedPeriods } from '../../store/index.ts';
import { withinPeriods } from '../fields/conditions.ts';
import { groupingKey, isRestSql, nameKindOf } from '../fields/dimensions.ts';
import { allowsPeriod, onlyTime, withoutTime } from '../fields/time-filter.ts';
import type { Reader } from '../gate/reader.ts';
import { conditionOf } from '../sources/held-records.ts';
import { hasUsualUnits, pricedSums, summedRecords, type Pricing } from '../sources/priced.ts';
import { rollsUp } from '../sources/roll-up-choice.ts';
import { isPlain } from '../sources/segments.ts';
import { visibleKey } from '../sources/spellings.ts';
import { FIGURES } from '../sources/summed-rows.ts';
import { CELL_COLUMNS, cellOf, cellsSql, SUMS, textOf } from './cells.ts';
import { ALSO_RAN, findLeaders, type Leaders } from './leaders.ts';
import type { Cell } from './tally.ts';
import { isFieldRef, type Grouping } from '../../../contract/trade/field-refs.ts';
import { figureSql } from './field-figures.ts';
import { addedField } from '../fields/added.ts';
import { withYearBeforeSql } from './both-years.ts';

export interface Aggregation extends Pricing {
  by: Grouping[];
  /** Without it, groups come in no order. */
  sort?: Query['sort'];
  /** With `sort`: the ranks to return, from 1. All other groups come back as one. */
  window?: { first: number; last: number };
  /** Sets of periods that are added up apart in the same pass, even where the filters' dates leave them out. */
  spans?: string[][];
  /** With `sort` and spans, of which the second is the year before: keeps its groups too, and ranks both years. */
  ranked?: boolean;
  /** Only without `by`: further aggregates over the selected `pricedRecords`, worked out in the same pass. */
  alongside?: Sql[];
}

export interface Sums {
  cells: Cell[];
  /** For each of the `spans`. */
  bySpan: Cell[][];
}

export type Group = Sums & { keys: (string | null)[]; ranks?: Change['ranks'] };

export interface Aggregate {
  groups: Group[];
  /** Without a `sort`: also the groups that have records in a span alone. */
  withSpans: Group[];
  rest: Cell[];
  restBySpan: Cell[][];
  /** Of all groups and the rest together. */
  bySpan: Cell[][];
  groupCount: number;
  /** With a `sort`: how many of them are the rest of a total. */
  restCount: number;
  /** The columns asked for as `alongside`, among others. */
  alongside?: Record<string, unknown>;
}

const numbered = (prefix: 'key' | 'shown', by: Grouping[]): Sql[] => by.map((_, index) => sql`${prefix}${index}`);

export const keyColumns = (by: Grouping[]): Sql[] =>
  by.map((dimension, index) => sql`${groupingKey(dimension)} AS key${index}`);

export const visibleKeyColumns = (reader: Reader, by: Grouping[], table: Sql): Sql[] =>
  by.map((dimension, index) => sql`${visibleKey(reader, dimension, sql`${table}.key${index}`)} AS shown${index}`);

const ORDERS: Record<Exclude<GroupSort, 'key'>, Sql[]> = {
  amount: [sql`value_sum`, sql`weight_sum`, sql`sole_quantity`, sql`records`],
  records: [sql`records`],
  valueUsd: [sql`value_sum`],
  weightKg: [sql`weight_sum`],
  quantity: [sql`sole_quantity`],
  price: [sql`priced_value_sum / priced_amount_sum`],
  priceCoverage: [sql`coalesce(priced_value_sum, 0) / positive_value_sum`],
  firstSeen: [sql`first_date`],
  lastSeen: [sql`last_date`],
  difference: [sql`difference`],
  effect: [sql`abs(difference)`],
};

const sortedFigure = (reader: Reader, { by, sort }: Aggregation) =>
  by.length > 0 && isFieldRef(sort?.by) ? figureSql(reader, sort.by, 0) : undefined;

/** The filters, with dates just wide enough to take in the spans as well. */
function widened({ snapshot }: Reader, filters: Filter[], spans: string[][]): Filter[] {
  const selected = storedPeriods(snapshot).filter((period) => filters.every((filter) => allowsPeriod(filter, period)));
  const months = [...selected, ...spans.flat()].flatMap((period) => Object.values(monthSpan(period))).sort();
  return [...filters.map(withoutTime), { from: months[0], to: months.at(-1) }];
}

/** Summed rows with `marks`: its first bit is for selected records, and a further one for each span. */
function markedRows(reader: Reader, aggregation: Aggregation, leaders?: Leaders): { rows: Sql; areRecords: boolean } {
  const { by, filters, spans = [], alongside } = aggregation;
  const dates =
    spans.length > 0 ? filters.map((own) => conditionOf(reader, onlyTime(own))).filter((own) => own !== TRUE) : [];
  const isSelected = allOf(dates);
  const bits = [isSelected, ...spans.map(withinPeriods)].map((test, bit) => sql`(${test})::INTEGER * ${2 ** bit}`);
  const reads = [FIGURES, ...by.map(groupingKey), ...bits, ...(sortedFigure(reader, aggregation)?.sums ?? [])];
  const read = { ...aggregation, filters: dates.length > 0 ? widened(reader, filters, spans) : filters };
  // Only among the columns of a SELECT does DuckDB look a long list up by hash.
  const columns = [sql`*`, sql`${sql.join(bits, ' + ')} AS marks`, ...(leaders ? [sql`${leaders.key} AS key0`] : [])];
  const summed = alongside ? summedRecords(reader, read) : pricedSums(reader, read, reads);
  const areRecords = !isPlain(reader) && hasUsualUnits(read) && !rollsUp(reader, reads, ...read.filters);
  return { rows: sql`(SELECT ${columns} FROM ${summed})`, areRecords };
}

/** Cells by `key0` and so on, and by `marks`. */
function markedCells(reader: Reader, aggregation: Aggregation, leaders?: Leaders): Sql {
  const keys = leaders ? [sql`key0`] : keyColumns(aggregation.by);
  const { rows, areRecords } = markedRows(reader, aggregation, leaders);
  return cellsSql(rows, [...keys, sql`marks`, ...(sortedFigure(reader, aggregation)?.sums ?? [])], { areRecords });
}

function unrankedSql(reader: Reader, aggregation: Aggregation): Sql {
  const { by, alongside } = aggregation;
  if (alongside)
    return sql`WITH marked AS MATERIALIZED ${markedRows(reader, aggregation).rows}
      SELECT * FROM (${cellsSql(sql`marked`, [sql`marks`])}), (SELECT ${alongside} FROM marked WHERE marks % 2 = 1)`;
  const columns = [sql`*`, ...visibleKeyColumns(reader, by, sql`cells`)];
  return sql`SELECT ${columns} FROM (${markedCells(reader, aggregation)}) AS cells`;
}

function rankedSql(reader: Reader, aggregation: Aggregation, sort: Query['sort'], leaders?: Leaders): Sql {
  const { by, window, ranked } = aggregation;
  const [keys, shown] = [numbered('key', by), numbered('shown', by)];
  const isNumber = (field?: Grouping): boolean =>
    isFieldRef(field) && addedField(reader.fields, field).type === 'number';
  const byKey = shown.flatMap((key, index) => (isNumber(by[index]) ? sql`${key}::DOUBLE` : [sql`lower(${key})`, key]));
  const figure = sortedFigure(reader, aggregation);
  const leading = (sort.by === 'key' ? byKey : isFieldRef(sort.by) ? [sql`figure`] : ORDERS[sort.by]).map(
    (term) => sql`${term} ${sort.direction} NULLS LAST`,
  );
  if (ranked) leading.push(sql`size_before DESC NULLS LAST`);
  // Names only break ties, so those of groups that are out of the running need not be looked up.
  const inTheRunning =
    window && sort.by !== 'key' && by.some(nameKindOf)
      ? sql`(SELECT * FROM groups QUALIFY rank() OVER (ORDER BY ${leading}) <= ${window.last})`
      : 'groups';
  const order = [...leading, ...byKey.map((term) => sql`${term} NULLS LAST`)];
  const isRest = isOneOf(FIELDS_WITH_RESTS, by[0] ?? '') ? isRestSql(sql`key0`) : FALSE;
  const sameKeys = keys.map((key) => sql`cells.${key} IS NOT DISTINCT FROM chosen.${key}`);
  const current = sql`SELECT ${keys}, sum(records) AS records, min(first_date) AS first_date, max(last_date) AS last_date,
      CASE WHEN min(cell_unit) = max(cell_unit) THEN sum(cells.quantity_sum) END AS sole_quantity,
      ${figure ? [...SUMS, sql`${figure.value} AS figure`] : SUMS}
    FROM cells WHERE marks % 2 = 1 ${leaders ? sql`AND key0 IS DISTINCT FROM ${ALSO_RAN}` : ''} GROUP BY ALL`;
  const listed = [...shown, ...(ranked ? [sql`rank_now, rank_before`] : [])];
  return sql`WITH cells AS MATERIALIZED (${markedCells(reader, aggregation, leaders)}),
    groups AS MATERIALIZED (${ranked ? withYearBeforeSql(current, by) : current}),
    ranked AS (
      SELECT ${[...keys, ...listed]}, row_number() OVER (ORDER BY ${order}) AS place
      FROM (SELECT *, ${visibleKeyColumns(reader, by, sql`running`)} FROM ${inTheRunning} AS running))
    SELECT place::INTEGER AS place, (SELECT count(records) FROM groups)::INTEGER AS group_count,
      (SELECT count(records) FROM groups WHERE ${isRest})::INTEGER AS rest_count, ${listed}, marks, ${CELL_COLUMNS}
    FROM cells LEFT JOIN (FROM ranked ${window ? sql`WHERE place BETWEEN ${window.first} AND ${window.last}` : ''}) AS chosen
      ON ${sql.join(sameKeys, ' AND ')}
    GROUP BY place, ${listed}, marks, cell_unit, cell_currency, date_precision ORDER BY place`;
}

const ranksOf = ({ rank_now, rank_before }: Record<string, DuckDBValue>): Change['ranks'] => ({
  current: rank_now === null ? null : Number(rank_now),
  previous: rank_before === null ? null : Number(rank_before),
});

/** Groups, ranks and windows in one statement, so that nothing can fall between the rows and the rest. */
export async function aggregate(reader: Reader, aggregation: Aggregation): Promise<Aggregate> {
  const { by, window, spans = [] } = aggregation;
  const sort = by.length > 0 ? aggregation.sort : undefined;
  const leaders = window && !aggregation.ranked ? await findLeaders(reader, aggregation, window.last) : undefined;
  const result = await reader.read(
    sort ? rankedSql(reader, aggregation, sort, leaders) : unrankedSql(reader, aggregation),
  );

  const noSums = (): Sums => ({ cells: [], bySpan: spans.map(() => []) });
  const groups = new Map<string, Group>();
  const [rest, all] = [noSums(), noSums()];
  const names = result.columnNames();
  const rowAt = (index: number): Record<string, DuckDBValue> => {
    const row: Record<string, DuckDBValue> = {};
    names.forEach((name, column) => (row[name] = result.value(column, index)));
    return row;
  };
  const first = result.currentRowCount > 0 ? rowAt(0) : {};
  await mapInSlices(Array(result.currentRowCount).keys(), (at) => {
    const row = rowAt(at);
    let sums = rest;
    if (row.place !== null) {
      const keys = by.map((_, index) => textOf(row[`shown${index}`]));
      const identity = identityOf(keys);
      const group = groups.get(identity) ?? { keys, ...noSums(), ...('rank_now' in row && { ranks: ranksOf(row) }) };
      groups.set(identity, group);
      sums = group;
    }
    const cell = cellOf(row);
    const marks = Number(row.marks);
    if (marks & 1) sums.cells.push(cell);
    for (const { bySpan } of [sums, all]) bySpan.forEach((own, index) => marks & (2 << index) && own.push(cell));
  });
  const selected = [...groups.values()].filter(({ cells, ranks }) => cells.length > 0 || ranks);
  const groupCount = leaders?.groupCount ?? Number(first.group_count ?? selected.length);
  return {
    groups: selected,
    withSpans: [...groups.values()],
    rest: rest.cells,
    restBySpan: rest.bySpan,
    bySpan: all.bySpan,
    groupCount,
    restCount: Number(first.rest_count ?? 0),
    ...(aggregation.alongside && { alongside: result.getRowObjectsJS()[0] }),
  };
}

export function allCells({ groups, rest }: Aggregate): Cell[] {
  return [...groups.flatMap(({ cells }) => cells), ...rest];
}

export const identityOf = (keys: (string | null)[]): string => JSON.stringify(keys);
