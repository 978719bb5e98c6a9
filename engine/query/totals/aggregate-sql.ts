import { isFieldRef, type Grouping } from '../../../contract/trade/field-refs.ts';
import { FIELDS_WITH_RESTS, isOneOf, TIME_DIMENSIONS } from '../../../contract/trade/fields.ts';
import { monthSpan } from '../../../contract/trade/periods.ts';
import type { Filter, GroupSort, Measure, Query } from '../../../contract/trade/query.ts';
import { allOf, sql, TRUE, type Sql } from '../../sql/index.ts';
import { storedPeriods } from '../../store/index.ts';
import { addedField } from '../fields/added.ts';
import { withinPeriods } from '../fields/conditions.ts';
import { groupingKey, isRestSql, nameKindOf } from '../fields/dimensions.ts';
import { allowsPeriod, onlyTime, withoutTime } from '../fields/time-filter.ts';
import type { Reader } from '../gate/reader.ts';
import { conditionOf, heldRecords } from '../sources/held-records.ts';
import { hasUsualUnits, pricedRecords, pricedSums, summedRecords, type Pricing } from '../sources/priced.ts';
import { rollsUp } from '../sources/roll-up-choice.ts';
import { isPlain } from '../sources/segments.ts';
import { visibleKey } from '../sources/spellings.ts';
import { FIGURES } from '../sources/summed-rows.ts';
import { withYearBeforeSql } from './both-years.ts';
import { OF_SUMMED, ofRecords, type Summing } from './cells.ts';
import { figureSql } from './field-figures.ts';
import { ALSO_RAN, type Leaders } from './leaders.ts';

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
  /** Only a warm market works these out along with the sums. */
  wanted?: Measure[];
  /** For those of them that count values, the column. */
  counted?: [measure: 'partners' | 'companies', column: Sql][];
}

const numbered = (prefix: 'key' | 'shown' | 'term', items: unknown[]): Sql[] =>
  items.map((_, index) => sql`${prefix}${index}`);

export const keyColumns = (by: Grouping[]): Sql[] =>
  by.map((dimension, index) => sql`${groupingKey(dimension)} AS key${index}`);

export const visibleKeyColumns = (reader: Reader, by: Grouping[], table: Sql): Sql[] =>
  by.map((dimension, index) => sql`${visibleKey(reader, dimension, sql`${table}.key${index}`)} AS shown${index}`);

/** Over a group's cells. A difference from the year before is worked out later, and needs none of them. */
function orderTerms(by: Exclude<GroupSort, 'key'>, { sumOf }: Summing): Sql[] {
  const soleQuantity = sql`CASE WHEN min(cell_unit) = max(cell_unit) THEN ${sumOf('quantity_sum')} END`;
  return {
    amount: [sumOf('value_sum'), sumOf('weight_sum'), soleQuantity, sumOf('records')],
    records: [sumOf('records')],
    valueUsd: [sumOf('value_sum')],
    weightKg: [sumOf('weight_sum')],
    quantity: [soleQuantity],
    price: [sql`${sumOf('priced_value_sum')} / ${sumOf('priced_amount_sum')}`],
    priceCoverage: [sql`coalesce(${sumOf('priced_value_sum')}, 0) / ${sumOf('positive_value_sum')}`],
    firstSeen: [sql`min(first_date)`],
    lastSeen: [sql`max(last_date)`],
    difference: [],
    effect: [],
  }[by];
}

const sortedFigure = (reader: Reader, { by, sort }: Aggregation) =>
  by.length > 0 && isFieldRef(sort?.by) ? figureSql(reader, sort.by, 0) : undefined;

/** The filters, with dates just wide enough to take in the spans as well. */
function widened({ snapshot }: Reader, filters: Filter[], spans: string[][]): Filter[] {
  const selected = storedPeriods(snapshot).filter((period) => filters.every((filter) => allowsPeriod(filter, period)));
  const months = [...selected, ...spans.flat()].flatMap((period) => Object.values(monthSpan(period))).sort();
  return [...filters.map(withoutTime), { from: months[0], to: months.at(-1) }];
}

/** Rows to add up, with `marks`: its first bit is for selected records, and a further one for each span. */
function markedRows(reader: Reader, aggregation: Aggregation, leaders?: Leaders): { rows: Sql; summing: Summing } {
  const { by, filters, spans = [], alongside } = aggregation;
  const dates =
    spans.length > 0 ? filters.map((own) => conditionOf(reader, onlyTime(own))).filter((own) => own !== TRUE) : [];
  const isSelected = allOf(dates);
  const bits = [isSelected, ...spans.map(withinPeriods)].map((test, bit) => sql`(${test})::INTEGER * ${2 ** bit}`);
  const reads = [FIGURES, ...by.map(groupingKey), ...bits, ...(sortedFigure(reader, aggregation)?.sums ?? [])];
  const read = { ...aggregation, filters: dates.length > 0 ? widened(reader, filters, spans) : filters };
  // Only among the columns of a SELECT does DuckDB look a long list up by hash.
  const columns = [sql`*`, sql`${sql.join(bits, ' + ')} AS marks`, ...(leaders ? [sql`${leaders.key} AS key0`] : [])];
  const marked = (rows: Sql, summing: Summing) => ({ rows: sql`(SELECT ${columns} FROM ${rows})`, summing });
  if (isPlain(reader) || !hasUsualUnits(read) || rollsUp(reader, reads, ...read.filters))
    return marked(alongside ? summedRecords(reader, read) : pricedSums(reader, read, reads), OF_SUMMED);
  return marked(
    alongside ? pricedRecords(reader, read) : heldRecords(reader, ...read.filters),
    ofRecords(reader.snapshot),
  );
}

/** Cells by `key0` and so on, and by `marks`. */
function markedCells(reader: Reader, aggregation: Aggregation, leaders?: Leaders): { cells: Sql; summing: Summing } {
  const keys = leaders ? [sql`key0`] : keyColumns(aggregation.by);
  const { rows, summing } = markedRows(reader, aggregation, leaders);
  return {
    cells: summing.cells(rows, [...keys, sql`marks`, ...(sortedFigure(reader, aggregation)?.sums ?? [])]),
    summing,
  };
}

export function unrankedSql(reader: Reader, aggregation: Aggregation): Sql {
  const { by, alongside } = aggregation;
  if (alongside) {
    const { rows, summing } = markedRows(reader, aggregation);
    return sql`WITH marked AS MATERIALIZED ${rows}
      SELECT * FROM (${summing.cells(sql`marked`, [sql`marks`])}), (SELECT ${alongside} FROM marked WHERE marks % 2 = 1)`;
  }
  // A period's key is long to plan, and quick to make from its code afterwards.
  const shown = visibleKeyColumns(reader, by, sql`cells`).filter(
    (_, index) => !isOneOf(TIME_DIMENSIONS, by[index] ?? ''),
  );
  return sql`SELECT ${[sql`*`, ...shown]} FROM (${markedCells(reader, aggregation).cells}) AS cells`;
}

export function rankedSql(reader: Reader, aggregation: Aggregation, sort: Query['sort'], leaders?: Leaders): Sql {
  const { by, window, ranked } = aggregation;
  const { cells, summing } = markedCells(reader, aggregation, leaders);
  const [keys, shown] = [numbered('key', by), numbered('shown', by)];
  const isNumber = (field?: Grouping): boolean =>
    isFieldRef(field) && addedField(reader.fields, field).type === 'number';
  const byKey = shown.flatMap((key, index) => (isNumber(by[index]) ? sql`${key}::DOUBLE` : [sql`lower(${key})`, key]));
  const figure = sortedFigure(reader, aggregation);
  const terms = figure ? [figure.value] : sort.by === 'key' || isFieldRef(sort.by) ? [] : orderTerms(sort.by, summing);
  const others: Partial<Record<string, Sql[]>> = {
    key: byKey,
    difference: [sql`difference`],
    effect: [sql`abs(difference)`],
  };
  const leading = (others[sort.by] ?? numbered('term', terms)).map((term) => sql`${term} ${sort.direction} NULLS LAST`);
  if (ranked) leading.push(sql`size_before DESC NULLS LAST`);
  // Names only break ties, so those of groups that are out of the running need not be looked up.
  const inTheRunning =
    window && sort.by !== 'key' && by.some(nameKindOf)
      ? sql`(SELECT * FROM groups QUALIFY rank() OVER (ORDER BY ${leading}) <= ${window.last})`
      : 'groups';
  const order = [...leading, ...byKey.map((term) => sql`${term} NULLS LAST`)];
  const rests = isOneOf(FIELDS_WITH_RESTS, by[0] ?? '')
    ? sql`count(CASE WHEN ${isRestSql(sql`key0`)} THEN records END)`
    : 0;
  const sameKeys = keys.map((key) => sql`cells.${key} IS NOT DISTINCT FROM chosen.${key}`);
  const current = sql`SELECT ${[...keys, sql`sum(records) AS records`, ...terms.map((term, index) => sql`${term} AS term${index}`)]}
    FROM cells WHERE marks % 2 = 1 ${leaders ? sql`AND key0 IS DISTINCT FROM ${ALSO_RAN}` : ''} GROUP BY ${keys}`;
  const listed = [...shown, ...(ranked ? [sql`rank_now, rank_before`] : [])];
  return sql`WITH cells AS MATERIALIZED (${cells}),
    groups AS MATERIALIZED (${ranked ? withYearBeforeSql(current, by) : current}),
    ranked AS (
      SELECT ${[...keys, ...listed]}, row_number() OVER (ORDER BY ${order})::INTEGER AS place
      FROM (SELECT *, ${visibleKeyColumns(reader, by, sql`running`)} FROM ${inTheRunning} AS running))
    SELECT * FROM (
      SELECT place, ${listed}, marks, ${summing.again}
      FROM cells LEFT JOIN (FROM ranked ${window ? sql`WHERE place BETWEEN ${window.first} AND ${window.last}` : ''}) AS chosen
        ON ${sql.join(sameKeys, ' AND ')} GROUP BY ALL),
      (SELECT count(records)::INTEGER AS group_count, ${rests}::INTEGER AS rest_count FROM groups)
    ORDER BY place`;
}
