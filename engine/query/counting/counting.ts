import { onlyFields, withoutFields } from '../../../contract/analysis/indicators/reach.ts';
import { fieldUsesIn } from '../../../contract/trade/field-refs.ts';
import { isMonth, monthsOfAll } from '../../../contract/trade/periods.ts';
import type { Filter } from '../../../contract/trade/query.ts';
import { END_FIELDS, partnerFieldOf, type Counted } from '../../../contract/trade/sides.ts';
import { allOf, FALSE, sql, type Sql } from '../../sql/index.ts';
import { officialDatasets, storedPeriods, type Coverage } from '../../store/index.ts';
import { withinPeriods } from '../fields/conditions.ts';
import { IS_SHIPMENT } from '../fields/dimensions.ts';
import { allowsPeriod, withoutTime } from '../fields/time-filter.ts';
import type { Reader } from '../gate/reader.ts';
import { conditionOf, heldRecords } from '../sources/held-records.ts';
import { segmentsFor } from '../sources/segments.ts';
import { displacedSql, type Displacement } from './displaced.ts';
import { REPORT_KEY, reportsSql } from './reports.ts';

const SIDE_FIELDS = ['flow', 'reporter', 'partner', 'reporterGroup', 'partnerGroup'] as const;

/**
 * The records that may displace one another. A report keeps its standing whatever countries, dates and amounts are
 * asked for, so that a row's figure is that of its own records, and last year's is counted as this year's is.
 */
function rivalsOf(filter: Filter): Filter {
  const { ranges, outliers, ...rest } = withoutTime(withoutFields(filter, [...SIDE_FIELDS, ...END_FIELDS]));
  return rest;
}

/** The datasets that the filter may select, among those with such periods. */
function datasetsOf(reader: Reader, filter: Filter, takes: (own: Coverage[number]) => boolean): string[] {
  const { include, exclude } = filter;
  const datasets = segmentsFor(reader, [rivalsOf(filter)]).flatMap(({ coverage }) =>
    coverage.filter(takes).map(({ dataset }) => dataset),
  );
  return [...new Set(datasets)].filter(
    (name) => (!include?.dataset?.length || include.dataset.includes(name)) && !exclude?.dataset?.includes(name),
  );
}

/** Those with sums over periods. */
export const datasetsOfStatistics = (reader: Reader, filter: Filter): string[] =>
  datasetsOf(reader, filter, ({ lastDay }) => lastDay === null);

/** Dates that cut a year or a quarter cannot take it, so such periods displace nothing, there or in other years. */
function ofTakenPeriods({ snapshot }: Reader, filter: Filter): Sql[] {
  const periods = storedPeriods(snapshot);
  const passedOver = periods.filter((period) => !isMonth(period) && !allowsPeriod(filter, period));
  const cuts = monthsOfAll(passedOver).some((month) => allowsPeriod(filter, month));
  return cuts ? [sql`NOT ${withinPeriods(passedOver)}`] : [];
}

/** Over `heldRecords`: whether a record gives way, for this reason or for any. */
export const isDisplaced = (displaced: Sql, why?: Displacement): Sql =>
  sql`${REPORT_KEY} IN (SELECT report FROM ${displaced} ${why ? sql`WHERE why = '${why}'` : ''})`;

/**
 * A reader that counts each trade of a selection once. Official sources are never added to other statistics of the same
 * reporter, nor to its shipments unless `both` are counted. `byEnds` goes further: no two datasets are, nor an
 * importer's and an exporter's, and statistics always count before shipments.
 */
export async function countingOnce(
  reader: Reader,
  filter: Filter,
  byEnds: boolean,
  counted: Counted = 'both',
): Promise<Reader> {
  const all = reader.with({ counting: byEnds ? { byEnds } : undefined });
  if (!byEnds && officialDatasets(reader.snapshot).size === 0) return all;
  const takesShipments = !byEnds && counted !== 'both';
  const datasets = takesShipments ? datasetsOf(reader, filter, () => true) : datasetsOfStatistics(reader, filter);
  const official = datasets.filter((name) => officialDatasets(reader.snapshot).has(name));
  if (byEnds ? datasets.length === 0 : official.length === 0 || datasets.length < 2) return all;

  const rivals = rivalsOf(filter);
  const taken = allOf([
    ...ofTakenPeriods(reader, filter),
    ...(byEnds || takesShipments ? [] : [sql`NOT ${IS_SHIPMENT}`]),
  ]);
  const marks = {
    isAskedSide: conditionOf(reader, byEnds ? onlyFields(filter, SIDE_FIELDS) : {}),
    isAskedEnd: conditionOf(reader, onlyFields(filter, byEnds ? END_FIELDS : ['partner', 'partnerGroup'])),
    isOfficial: official.length > 0 ? conditionOf(reader, { include: { dataset: official } }) : FALSE,
  };
  const fields = new Map([...reader.fields].filter(([ref]) => fieldUsesIn(rivals).some(([used]) => used === ref)));
  const plain = reader.with({ fields, counting: undefined });
  const narrowed: Filter[] = [rivals];
  if (!byEnds) {
    // Only the reporters that an official source has are read, however many records the others have.
    const reporters = await plain.rows<{ reporter: string }>(
      sql`SELECT DISTINCT reporter FROM ${heldRecords(plain, rivals, { include: { dataset: official } })} ORDER BY ALL`,
    );
    if (reporters.length === 0) return all;
    narrowed.push({ include: { dataset: datasets, reporter: reporters.map(({ reporter }) => reporter) } });
  }
  const records = heldRecords(plain, ...narrowed);
  const select = displacedSql(reportsSql(sql`(SELECT * FROM ${records} WHERE ${taken})`, marks), {
    byEnds,
    counted,
    isOfOrigins: partnerFieldOf({ include: filter.include }) === 'destination',
  });
  const displaced = reader.table({ name: 'displaced', travels: true }, select.text, () => select);
  if ((await reader.rows(sql`SELECT 1 FROM ${displaced} LIMIT 1`)).length === 0) return all;
  return reader.with({ counting: { byEnds, displaced, counts: sql`NOT ${isDisplaced(displaced)}` } });
}

/** A reader of the records that pass the condition, whether they count or not. */
export const readerOfOnly = (reader: Reader, counts?: Sql): Reader =>
  reader.with({ counting: { byEnds: false, counts } });
