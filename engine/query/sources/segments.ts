import type { Filter } from '../../../contract/trade/query.ts';
import { sql, type Sql } from '../../sql/index.ts';
import { MONTHS, recordsSql, type Segment } from '../../store/index.ts';
import { trinoRecords } from '../../trino/index.ts';
import { mayHold } from '../fields/pruning.ts';
import type { Reader } from '../gate/reader.ts';
import { ratesTable } from './lookup-tables.ts';

/** Records are reached by ordinary SQL alone: no roll-ups, and no places in files. */
export const isPlain = ({ engine, copy, counting }: Reader): boolean =>
  engine.plain || copy !== undefined || counting?.counts !== undefined;

/** The segments that may have held records which pass every filter. */
export function segmentsFor(reader: Reader, filters: Filter[]): Segment[] {
  const held = reader.holdingsFor(filters);
  return reader.snapshot.segments.filter((segment) => mayHold(segment, filters, held));
}

/** All records of the segments, held or not, with the snapshot's rates applied as `usd`, and the filters' `fiscal_start`. */
export function storedRecords(reader: Reader, segments: Segment[], filters: Filter[], moreColumns: Sql[] = []): Sql {
  const { snapshot, engine, copy } = reader;
  const stored = copy ?? (engine.trino ? trinoRecords(snapshot) : recordsSql(snapshot, segments));
  // What the manifest knows of every record need not be read, nor grouped by.
  const isDaily =
    !isPlain(reader) && segments.every(({ coverage }) => coverage.every(({ lastDay }) => lastDay !== null));
  const fiscalStart = filters.find((filter) => filter.fiscalStart)?.fiscalStart ?? 1;
  const columns = [
    isDaily ? sql`stored.* REPLACE ('day' AS date_precision)` : sql`stored.*`,
    sql`${fiscalStart} AS fiscal_start`,
    ...moreColumns,
  ];
  if (!segments.some(({ hasLocalValues }) => hasLocalValues))
    return sql`(SELECT ${columns}, value_usd AS usd FROM ${stored} AS stored)`;
  return sql`(SELECT ${columns}, coalesce(value_usd::DECIMAL(38, 6), CASE WHEN currency = 'USD' THEN value END,
      try_cast(value::DOUBLE / coalesce(import_rate, rate) AS DECIMAL(38, 6))) AS usd
    FROM ${stored} AS stored LEFT JOIN ${ratesTable(snapshot)}
      ON rate_currency = currency AND rate_start = date_trunc('month', date)::DATE AND rate_months = ${MONTHS})`;
}
