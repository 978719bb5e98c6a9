import type { Filter } from '../../../contract/trade/query.ts';
import { sql, type Sql } from '../../sql/index.ts';
import {
  byMarketFile,
  copiedRecordsSql,
  MONTHS,
  recordCount,
  recordsSql,
  type MarketFile,
  type Segment,
} from '../../store/index.ts';
import { trinoRecords } from '../../trino/index.ts';
import { codePrefixes, mayHold } from '../fields/pruning.ts';
import type { Reader } from '../gate/reader.ts';
import { ratesTable } from './lookup-tables.ts';

/** Records are reached by ordinary SQL alone: no roll-ups, and no places in files. */
export const isPlain = ({ engine, counting }: Reader): boolean => engine.plain || counting?.counts !== undefined;

/** The segments that may have held records which pass every filter. */
export function segmentsFor(reader: Reader, filters: Filter[]): Segment[] {
  const held = reader.holdingsFor(filters);
  return reader.snapshot.segments.filter((segment) => mayHold(segment, filters, held));
}

/** Whether the filters, or else the caller's purchases, take some HS codes only. */
export const isByCode = (reader: Reader, filters: Filter[]): boolean =>
  filters.some(codePrefixes) || (reader.holdingsFor(filters)?.every(codePrefixes) ?? false);

/** The segments by the market file to read them from. Those under `undefined` are read themselves. */
function sourcesOf(reader: Reader, segments: Segment[], filters: Filter[]): [MarketFile | undefined, Segment[]][] {
  const { snapshot, engine, fields } = reader;
  if (engine.plain || engine.frugal || snapshot.marketFiles.length === 0) return [];
  const sources = [...byMarketFile(snapshot, segments)];
  if (isByCode(reader, filters)) return sources;
  // Without codes a file is read whole, at twice the speed. It has no stored text to search, which rules read too.
  const isSearched = fields.size > 0 || [...filters, ...(reader.holdingsFor(filters) ?? [])].some(({ words }) => words);
  const isMostOfEach = sources.every(([file, own]) => !file || 2 * recordCount(own) > recordCount(file.segments));
  return isMostOfEach && !isSearched ? sources : [];
}

/** Whether the filter's records lie together in a market file, where reading them again costs next to nothing. */
export const liesTogether = (reader: Reader, filter: Filter): boolean =>
  isByCode(reader, [filter]) && sourcesOf(reader, segmentsFor(reader, [filter]), [filter]).some(([file]) => file);

function quickestRecords(reader: Reader, segments: Segment[], filters: Filter[]): Sql {
  const sources = sourcesOf(reader, segments, filters);
  if (sources.every(([file]) => !file)) return recordsSql(reader.snapshot, segments);
  const parts = sources.map(([file, own]) =>
    file ? copiedRecordsSql(file, own) : sql`FROM ${recordsSql(reader.snapshot, own)}`,
  );
  return sql`(${sql.join(parts, ' UNION ALL BY NAME ')})`;
}

/** All records of the segments, held or not, with the snapshot's rates applied as `usd`, and the filters' `fiscal_start`. `places` are columns that tell of their Parquet files. */
export function storedRecords(reader: Reader, segments: Segment[], filters: Filter[], places: Sql[] = []): Sql {
  const { snapshot, engine } = reader;
  const own = (): Sql =>
    places.length > 0 ? recordsSql(snapshot, segments) : quickestRecords(reader, segments, filters);
  const stored = engine.trino ? trinoRecords(snapshot) : own();
  // What the manifest knows of every record need not be read, nor grouped by.
  const isDaily =
    !isPlain(reader) && segments.every(({ coverage }) => coverage.every(({ lastDay }) => lastDay !== null));
  const fiscalStart = filters.find((filter) => filter.fiscalStart)?.fiscalStart ?? 1;
  const columns = [
    isDaily ? sql`stored.* REPLACE ('day' AS date_precision)` : sql`stored.*`,
    sql`${fiscalStart} AS fiscal_start`,
    ...places,
  ];
  if (!segments.some(({ hasLocalValues }) => hasLocalValues))
    return sql`(SELECT ${columns}, value_usd AS usd FROM ${stored} AS stored)`;
  return sql`(SELECT ${columns}, coalesce(value_usd::DECIMAL(38, 6), CASE WHEN currency = 'USD' THEN value END,
      try_cast(value::DOUBLE / coalesce(import_rate, rate) AS DECIMAL(38, 6))) AS usd
    FROM ${stored} AS stored LEFT JOIN ${ratesTable(snapshot)}
      ON rate_currency = currency AND rate_start = date_trunc('month', date)::DATE AND rate_months = ${MONTHS})`;
}
