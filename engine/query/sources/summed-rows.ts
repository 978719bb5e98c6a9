import type { Filter } from '../../../contract/trade/query.ts';
import { sql, type Sql } from '../../sql/index.ts';
import { FIGURE_COLUMNS, NEEDS_RATE, segmentsSql, STATED, summands } from '../../store/index.ts';
import { withoutTime } from '../fields/time-filter.ts';
import type { Reader } from '../gate/reader.ts';
import { heldRecords, heldRecordsIn, selectedRows } from './held-records.ts';
import { mergedColumns } from './merged-records.ts';
import { chooseRollUp, type Choice } from './roll-up-choice.ts';
import { segmentsFor } from './segments.ts';

/** The value of the rows that have a weight, and of those that have a quantity. With no rate, it is the declared one. */
export const COVERED_SUMS = ['weighed_sum', 'counted_sum'];

/** What a statement reads that works out all the usual figures. Every summed row has `records` and `value_sum`. */
export const FIGURES = sql`${['unit', 'date_precision', ...FIGURE_COLUMNS].map(sql.column)}`;

/** What one reads that tells where records came from. */
export const ORIGIN = sql`${['dataset', 'import_id', 'file_no'].map(sql.column)}`;

/**
 * Records in the shape of a roll-up's rows, each standing for itself alone, so that one statement can add up either.
 * `money` is the value to add up, and `per` the amount that a price divides it by.
 */
export function asSummed(records: Sql, money = sql`usd`, per = sql`weight_kg`): Sql {
  const sums = Object.entries(summands(money, per)).map(([name, amount]) => sql`${amount} AS ${sql.id(name)}`);
  const valueWith = (amount: 'weight_kg' | 'quantity'): Sql =>
    sql`CASE WHEN ${amount} > 0 AND coalesce(${money}, value) > 0 THEN coalesce(${money}, value) END`;
  return sql`(SELECT *, 1 AS records, date AS first_date, date AS last_date, ${sums},
    ${valueWith('weight_kg')} AS weighed_sum, ${valueWith('quantity')} AS counted_sum,
    CASE WHEN ${money} IS NULL THEN value END AS unconverted_sum,
    CASE WHEN ${money} IS NULL AND value IS NOT NULL THEN coalesce(currency, 'XXX') END AS unconverted_currency
    FROM ${records})`;
}

const hasFigures = (columns: string[]): boolean => columns.includes('quantity_sum');

/** The chosen roll-ups' rows. They have only their own columns, so a statement that reads any other fails. */
function rolledUpSql({ snapshot }: Reader, { names, columns, segments }: Choice): Sql {
  const covered = sql`priced_value_sum AS weighed_sum, CASE WHEN quantity_sum > 0 THEN positive_value_sum END AS counted_sum`;
  return sql`(SELECT ${[...columns.map(sql.id), ...(hasFigures(columns) ? [covered] : [])]},
      NULL::DECIMAL(18, 6) AS unconverted_sum, NULL::VARCHAR AS unconverted_currency
    FROM ${segmentsSql(snapshot, segments, 'rollups')} WHERE roll_up IN (${names.map(sql.literal)}))`;
}

/** Records as summed rows with these of a roll-up's columns. */
function likeRolledUp(records: Sql, columns: string[]): Sql {
  const selected = [...columns, ...(hasFigures(columns) ? COVERED_SUMS : [])].map((column) => {
    const stated = column.startsWith('stated_') && STATED[column.slice('stated_'.length)];
    return stated ? sql`(${stated} IS NOT NULL)::INTEGER AS ${sql.id(column)}` : sql.id(column);
  });
  return sql`(SELECT ${selected}, unconverted_sum, unconverted_currency FROM ${asSummed(records)})`;
}

/**
 * `heldRecords` as rows to add up, taken from roll-ups where one will do. `reads` are the fragments that the statement
 * works out over them: a row may stand for many records, and have only the columns that these need.
 */
export function summedRows(reader: Reader, reads: Sql[], ...filters: Filter[]): Sql {
  const choice = chooseRollUp(reader, reads, filters);
  if (!choice) return asSummed(heldRecords(reader, ...filters));

  const { columns, segments, hasDates } = choice;
  const unrolled = segmentsFor(reader, filters).filter((segment) => !segments.includes(segment));
  const withLocal = segments.filter(({ hasLocalValues }) => hasLocalValues);
  const single = [
    ...(unrolled.length > 0 ? [heldRecordsIn(reader, unrolled, filters)] : []),
    ...(withLocal.length > 0
      ? [sql`(SELECT * FROM ${heldRecordsIn(reader, withLocal, filters)} WHERE ${NEEDS_RATE})`]
      : []),
  ];
  const twins = mergedColumns(reader, columns).map((name) => `declared_${name}`);
  const parts = [
    selectedRows(reader, rolledUpSql(reader, choice), hasDates ? filters : filters.map(withoutTime), {
      present: columns,
    }),
    ...single.map((records) => likeRolledUp(records, [...columns, ...twins])),
  ].map((part) => sql`SELECT * FROM ${part}`);
  return sql`(${sql.join(parts, ' UNION ALL BY NAME ')})`;
}
