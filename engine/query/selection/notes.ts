import { message } from '../../../contract/catalogue.ts';
import type { Message } from '../../../contract/core/messages.ts';
import { narrowed } from '../../../contract/analysis/indicators/reach.ts';
import { DIMENSIONS, isOneOf, REST_OF, TIME_DIMENSIONS, PERIOD_FIELDS, WORLD } from '../../../contract/trade/fields.ts';
import { grainOf, isMonth, isPeriod, lengthOf, monthsOfAll, timeKey } from '../../../contract/trade/periods.ts';
import type { Figures, Filter } from '../../../contract/trade/query.ts';
import { FALSE, sql, type Sql } from '../../sql/index.ts';
import { officialDatasets, storedPeriods } from '../../store/index.ts';
import { coverageOf, type Coverage } from '../coverage/coverage.ts';
import { regrouping } from '../coverage/regrouping.ts';
import { revisionBreaks } from '../coverage/revisions.ts';
import { groupingKey, IS_SHIPMENT } from '../fields/dimensions.ts';
import { allowsPeriod, withoutTime } from '../fields/time-filter.ts';
import type { Reader } from '../gate/reader.ts';
import { countRecords } from '../records/records.ts';
import { conditionOf, heldRecords } from '../sources/held-records.ts';
import { summedRows } from '../sources/summed-rows.ts';
import { warmRecords } from '../warm/index.ts';
import { notesOnDoubts } from './doubts.ts';
import { countStated } from './stated.ts';
import { notesOnCounting } from '../counting/sides.ts';

/** The combinations that a selection has. */
export type Markets = Record<'dataset' | 'flow' | 'reporter' | 'value_basis', string | null>[];

/** Totals that add unlike things, or one trade twice. */
async function mixtures(reader: Reader, filter: Filter, known?: Markets): Promise<Message[]> {
  const markets =
    known ??
    (await reader.rows<Markets[number]>(
      sql`SELECT DISTINCT dataset, flow, reporter, value_basis FROM ${summedRows(reader, [groupingKey('valueBasis')], filter)}`,
    ));
  const valuesOf = (column: keyof Markets[number]): string[] => [
    ...new Set(markets.flatMap((own) => own[column] ?? [])),
  ];
  const isMixed = (column: keyof Markets[number]): boolean => valuesOf(column).length > 1;
  const [byEnds, official] = [reader.counting?.byEnds, [...officialDatasets(reader.snapshot)]];
  const isSettled = official.length > 0 ? conditionOf(reader, { include: { dataset: official } }) : FALSE;
  const notes = [
    ...(isMixed('flow') && !byEnds ? [message('mixedFlows')] : []),
    ...(isMixed('value_basis') ? [message('mixedValueBasis')] : []),
  ];
  const lanes = (among: Filter): Sql => sql`WITH lanes AS MATERIALIZED (
    SELECT DISTINCT dataset, flow, reporter, partner, year(date) AS year, coalesce(left(hs, 4), product, '') AS goods,
      ${IS_SHIPMENT} AS is_shipment, ${isSettled} AS is_settled
    FROM ${heldRecords(reader, filter, among)})`;
  // What the reader's counting has settled cannot count twice.
  const isOpen = byEnds
    ? sql`a.is_shipment AND b.is_shipment`
    : sql`(a.flow <> b.flow OR a.is_shipment OR b.is_shipment OR NOT (a.is_settled OR b.is_settled))`;
  const pairs = sql`FROM lanes AS a JOIN lanes AS b ON a.year = b.year AND a.goods = b.goods AND ${isOpen}`;
  const mirrored = { include: { partner: valuesOf('reporter') } };
  const mayMirror = async (): Promise<boolean> =>
    (await warmRecords(reader, [filter, mirrored], []))?.rows.length !== 0;
  if (isMixed('flow') && isMixed('reporter') && (await mayMirror())) {
    const sides = await reader.rows<{ importer: string; exporter: string }>(
      sql`${lanes(mirrored)} SELECT a.reporter AS importer, b.reporter AS exporter ${pairs}
         AND a.reporter = b.partner AND a.partner = b.reporter
       WHERE a.flow = 'import' AND b.flow = 'export' AND a.reporter <> b.reporter ORDER BY ALL LIMIT 1`,
    );
    notes.push(...sides.map((params) => message('bothSidesOfTrade', params)));
  }
  const shared = [...Map.groupBy(markets, ({ flow, reporter }) => JSON.stringify([flow, reporter])).values()]
    .filter((alike) => new Set(alike.map(({ dataset }) => dataset)).size > 1)
    .flatMap(([market]) => market?.reporter ?? []);
  if (shared.length > 0) {
    const everyone = [WORLD, REST_OF + WORLD].map(sql.literal);
    const overlaps = await reader.rows<{ first: string; second: string; isOfKinds: boolean }>(
      sql`${lanes({ include: { reporter: shared } })} SELECT DISTINCT a.dataset AS "first", b.dataset AS "second",
         a.is_shipment <> b.is_shipment AND (a.is_settled OR b.is_settled) AS isOfKinds ${pairs} AND a.flow = b.flow AND a.reporter = b.reporter
       WHERE a.dataset < b.dataset
         AND (coalesce(a.partner = b.partner, true) OR a.partner IN (${everyone}) OR b.partner IN (${everyone})) ORDER BY ALL`,
    );
    for (const [isOfKinds, [pair]] of Map.groupBy(overlaps, (own) => own.isOfKinds))
      if (pair)
        notes.push(
          message(isOfKinds ? 'kindsCountOnce' : 'overlappingDatasets', { first: pair.first, second: pair.second }),
        );
  }
  return notes;
}

/** Records of longer periods that the filter's dates touch without holding them whole. */
async function periodsCut(reader: Reader, filter: Filter): Promise<Message[]> {
  const { from, to, include = {} } = filter;
  const chosen = TIME_DIMENSIONS.map((field) => include[field] ?? [])
    .filter((keys) => keys.length > 0)
    .map((keys) => monthsOfAll(keys.filter((key) => key !== null).filter(isPeriod)));
  const isTouched = (month: string): boolean =>
    allowsPeriod({ from, to }, month) && chosen.every((months) => months.includes(month));
  const cut = storedPeriods(reader.snapshot).filter(
    (period) =>
      !isMonth(period) &&
      !allowsPeriod({ from, to, include: { ...include, date: [] } }, period) &&
      monthsOfAll([period]).some(isTouched),
  );
  const records = cut.length > 0 ? await countRecords(reader, narrowed(withoutTime(filter), { month: cut })) : 0;
  return records > 0 ? [message('yearlyLeftOut', { records })] : [];
}

/** The years of which the data has one sum for a part, such as January to October. */
function partYears({ periods }: Coverage, filter: Filter): Message[] {
  const parts = periods.filter((period) => {
    const year = timeKey(period, 'year');
    const isSum = grainOf(period) === 'year' && lengthOf(period) < 12 && allowsPeriod(filter, period);
    return isSum && monthsOfAll(periods.filter((other) => timeKey(other, 'year') === year)).length < 12;
  });
  return parts.length > 0 ? [message('partYears', { periods: parts.slice(-3).join(', ') })] : [];
}

/** Why a filter matched nothing, where the cause is that the data never states its field. */
async function absentFields(reader: Reader, filter: Filter): Promise<Message[]> {
  const { include = {} } = filter;
  const notes = [];
  for (const field of DIMENSIONS) {
    if (isOneOf(PERIOD_FIELDS, field) || !include[field]?.some((value) => value !== null)) continue;
    const otherwise = { ...filter, include: { ...include, [field]: [] } };
    const stated = await countStated(reader, otherwise, ['flow', field]);
    if (stated.flow && !stated[field])
      notes.push(field === 'partner' ? message('noPartners') : message('fieldAbsent', { field }));
  }
  return notes;
}

async function outliersCounted(reader: Reader, filter: Filter): Promise<Message[]> {
  if (!filter.outliers) return [];
  const records = await countRecords(reader, { ...filter, outliers: { ...filter.outliers, keep: 'only' } });
  return [message(filter.outliers.keep === 'only' ? 'outliersOnly' : 'outliersLeftOut', { records })];
}

const CODE_LEVELS = { 4: 'hs4', 6: 'hs6' } as const;

/** With no correlation table to tell, of the one code that a filter names. Several together are how a user bridges a revision. */
async function codeRevised(reader: Reader, filter: Filter): Promise<Message[]> {
  const regrouped = await regrouping(reader, filter);
  if (regrouped.length > 0) return regrouped;
  const { hsExact, hs6, hs4, hs } = filter.include ?? {};
  const [code, ...more] = [hsExact, hs6, hs4, hs].find((codes) => codes?.length) ?? [];
  if (!code || more.length > 0 || !/^\d{4,}$/.test(code)) return [];
  const level = code.length === 4 || code.length === 6 ? CODE_LEVELS[code.length] : 'hs';
  return ((await revisionBreaks(reader, filter, level, [code])).get(code) ?? []).map(({ change, revision }) =>
    message(change === 'appears' ? 'codeAppears' : 'codeVanishes', { code, revision: String(revision) }),
  );
}

/** One note, however many parts of the selection stop early. */
function partialMonths({ entitlement }: Reader, { periods, stopsEarly }: Coverage, filter: Filter): Message[] {
  const months = [...stopsEarly.keys()]
    .filter((month) => periods.includes(month) && allowsPeriod(filter, month))
    .sort();
  const stops = months.flatMap((month) => stopsEarly.get(month) ?? []);
  const [first] = stops;
  if (!first) return [];
  const { month, date } = first;
  if (stops.every((stop) => stop.date === date))
    return [message(entitlement.all ? 'partialMonth' : 'partialHeldMonth', { month, date })];
  const parts = [...Map.groupBy(stops, ({ dataset }) => dataset)].map(
    ([dataset, own]) => `"${dataset}" ${[...new Set(own.map((stop) => stop.date))].sort().join(', ')}`,
  );
  return [message('partialMonths', { months: months.join(', '), stops: parts.join('; ') })];
}

/** Told from the purchases alone: whether there is such a record is itself not the buyer's to know. */
function partYearsHeld({ purchases }: Coverage, filter: Filter): Message[] {
  const years = purchases.flatMap((terms) =>
    terms
      .flatMap(({ from, to }) => [from, to].flatMap((month) => month?.slice(0, 4) ?? []))
      .filter((year) => !terms.some((held) => allowsPeriod(held, year)))
      .filter((year) => monthsOfAll([year]).some((month) => allowsPeriod(filter, month)) || allowsPeriod(filter, year)),
  );
  return years.length > 0 ? [message('partYearsHeld', { years: [...new Set(years)].sort().join(', ') })] : [];
}

/** The caveats that belong beside a selection's total. */
export async function notesOn(
  reader: Reader,
  filter: Filter,
  total: Figures,
  known: { coverage?: Coverage; markets?: Markets; showFiles?: boolean } = {},
): Promise<Message[]> {
  const found = await Promise.all([
    total.records > 0 ? mixtures(reader, filter, known.markets) : absentFields(reader, filter),
    notesOnCounting(reader, filter),
    notesOnDoubts(reader, filter, known.showFiles ?? false),
    periodsCut(reader, filter),
    outliersCounted(reader, filter),
    codeRevised(reader, filter),
  ]);
  const unconverted = Object.entries(total.unconverted).map(([currency, amount]) =>
    message('unconvertedLeftOut', { currency, amount: amount.toLocaleString('en-US', { maximumFractionDigits: 2 }) }),
  );
  const coverage = known.coverage ?? (await coverageOf(reader, filter, { hasRecords: total.records > 0 }));
  return [
    ...unconverted,
    ...found.flat(),
    ...partialMonths(reader, coverage, filter),
    ...partYears(coverage, filter),
    ...partYearsHeld(coverage, filter),
  ];
}
