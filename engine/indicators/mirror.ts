import { message } from '../../contract/catalogue.ts';
import type { Finding, Question } from '../../contract/analysis/indicators/index.ts';
import {
  LANE_FIELDS,
  mirrorable,
  MIRRORED_FIELDS,
  narrowed,
  onlyFields,
  SHARED_HS_DIGITS,
  withoutFields,
} from '../../contract/analysis/indicators/reach.ts';
import type { Flow } from '../../contract/trade/fields.ts';
import { MIN_COVERAGE } from '../../contract/trade/figures.ts';
import { addMonths } from '../../contract/trade/periods.ts';
import type { Filter } from '../../contract/trade/query.ts';
import { conditionOf, partyKey, readerOfOnly, type Reader } from '../query/index.ts';
import { FALSE, sql, type Sql } from '../sql/index.ts';
import { MONTHS, periodSql } from '../store/index.ts';
import { AMOUNTS, MONEY, recordsOf, sumOf } from './sql.ts';
import type { Subject } from './subject.ts';

const MAX_LINKED_HEADINGS = 50;

type Sums = Record<'importsUsd' | 'exportsUsd' | 'importsKg' | 'exportsKg', number | null>;

interface Lane extends Sums {
  importer: string;
  exporter: string;
  year: number;
  months: number[];
  /** The periods of its records that are longer than a month. */
  longer: string[];
  headings: string[];
  lanes: number;
  total: Sums;
}

const ratio = (own: number | null, other: number | null): number | null =>
  own === null || !other ? null : own / other - 1;

function gapsOf({ importsUsd, exportsUsd, importsKg, exportsKg }: Sums) {
  const gapUsd = importsUsd === null || exportsUsd === null ? null : importsUsd - exportsUsd;
  return { importsUsd, exportsUsd, gapUsd, gap: ratio(importsUsd, exportsUsd), weightGap: ratio(importsKg, exportsKg) };
}

function isWidened(filter: Filter): boolean {
  const { include, exclude, ranges } = withoutFields(filter, [...LANE_FIELDS, ...MIRRORED_FIELDS, 'hsExact']);
  const codes = [filter.include?.hs, filter.include?.hsExact, filter.exclude?.hs].flatMap((list) => list ?? []);
  return (
    [include, exclude].some((values) => Object.values(values ?? {}).some((list) => list?.length)) ||
    Object.keys(ranges ?? {}).length > 0 ||
    codes.some((code) => (code?.length ?? 0) > SHARED_HS_DIGITS)
  );
}

/** A record of a longer period is set only against a side that reports all its months. A fiscal year's run past 12. */
function lanesSql(records: Sql, isChosen: Sql, limit: number): Sql {
  const sums = (sum: (amount: 'money' | 'weight', flow: Flow) => Sql): Sql[] =>
    (['import', 'export'] as const).flatMap((flow) => [
      sql`${flow}sUsd: ${sum('money', flow)}`,
      sql`${flow}sKg: ${sum('weight', flow)}`,
    ]);
  // A side without records in a month that it reports is a zero. One whose records lack the amount, or most of the weight, is unknown.
  const ofSide = (amount: 'money' | 'weight', flow: Flow): Sql => {
    const sum = (column: 'money' | 'weight' | 'weighed' | 'positive'): Sql =>
      sql`fsum(${column}) FILTER (WHERE flow = '${flow}')`;
    const isWeak =
      amount === 'weight' ? sql`coalesce(${sum('weighed')}, 0) < ${MIN_COVERAGE} * ${sum('positive')}` : FALSE;
    return sql`CASE WHEN ${isWeak} THEN NULL WHEN bool_or(flow = '${flow}') THEN ${sum(amount)} ELSE 0 END`;
  };
  const ofAll = (amount: 'money' | 'weight', flow: Flow): Sql => {
    const unit = amount === 'money' ? 'Usd' : 'Kg';
    return sql`fsum(${flow}s${unit}) FILTER (WHERE imports${unit} + exports${unit} IS NOT NULL) OVER ()`;
  };
  return sql`WITH cells AS MATERIALIZED (
      SELECT reporter, partner, flow, dataset, year(date)::INTEGER AS year, coalesce(left(hs, 4), product, '') AS goods,
        month(date)::INTEGER AS month, ${MONTHS} AS span, ${periodSql()} AS period, bool_or(hs IS NOT NULL) AS coded,
        bool_or(${isChosen}) AS chosen, ${sumOf(MONEY)} AS money, ${sumOf(AMOUNTS.weightKg)} AS weight,
        ${sumOf(MONEY, sql`money > 0`)} AS positive, ${sumOf(MONEY, sql`money > 0 AND weight_kg > 0`)} AS weighed
      FROM ${records} WHERE reporter IS NOT NULL GROUP BY ALL),
    reach AS (
      SELECT reporter, flow, goods, year, list_distinct(flatten(list(DISTINCT range(month, month + span))))::INTEGER[] AS months,
        list_distinct(flatten(list(DISTINCT CASE WHEN span > 1 THEN range(month, month + span) ELSE [] END)))::INTEGER[] AS joined
      FROM cells GROUP BY reporter, flow, goods, year),
    sides AS (
      SELECT *, CASE flow WHEN 'import' THEN reporter ELSE partner END AS importer,
        CASE flow WHEN 'import' THEN partner ELSE reporter END AS exporter
      FROM cells WHERE ${partyKey('partner')} <> ${partyKey('reporter')}
      WINDOW lane AS (PARTITION BY importer, exporter, goods)
      QUALIFY min(flow) OVER lane < max(flow) OVER lane AND bool_or(chosen) OVER lane),
    once AS (
      FROM (SELECT *, ((1 << span) - 1) << month AS bits FROM sides)
      QUALIFY bits & coalesce(bit_or(bits) OVER (PARTITION BY importer, exporter, goods, flow, year
          ORDER BY span DESC RANGE BETWEEN UNBOUNDED PRECEDING AND 1 PRECEDING), 0) = 0
        AND row_number() OVER (PARTITION BY importer, exporter, goods, flow, year, month, span
          ORDER BY chosen DESC, money DESC, dataset) = 1),
    compared AS (
      SELECT once.*, list_intersect(buying.months, selling.months) AS shared FROM once
      JOIN reach AS buying ON (buying.reporter, buying.flow, buying.goods, buying.year) = (importer, 'import', once.goods, once.year)
      JOIN reach AS selling ON (selling.reporter, selling.flow, selling.goods, selling.year) = (exporter, 'export', once.goods, once.year)
      WHERE list_contains(shared, once.month) AND list_has_all(shared, list_concat(buying.joined, selling.joined))),
    lanes AS (
      SELECT importer, exporter, year, list_sort(list_distinct(flatten(list(DISTINCT shared)))) AS months,
        list_distinct(list(CASE WHEN span > 1 THEN period END)) AS longer,
        CASE WHEN bool_and(coded) THEN list(DISTINCT goods ORDER BY goods) ELSE [] END AS headings,
        ${sums(ofSide)}
      FROM compared GROUP BY importer, exporter, year)
    SELECT *, (count(*) OVER ())::INTEGER AS lanes, {${sums(ofAll)}} AS total
    FROM lanes ORDER BY greatest(importsUsd, exportsUsd) DESC, importer, exporter, year LIMIT ${limit}`;
}

export async function mirror(
  reader: Reader,
  question: Question<'mirror'>,
  { filter }: Subject,
): Promise<Finding<'mirror'>> {
  const shared = mirrorable(filter);
  const isChosen = conditionOf(reader, onlyFields(filter, LANE_FIELDS));
  const lanes = await reader.rows<Lane>(
    lanesSql(recordsOf(readerOfOnly(reader), question, shared), isChosen, question.limit),
  );
  const [first] = lanes;
  const sideOf = ({ year, months, longer, headings }: Lane, flow: Flow, reporter: string, partner: string): Filter =>
    narrowed(shared, {
      flow: [flow],
      reporter: [reporter],
      partner: [partner],
      ...(months.length === 12 && months.at(-1) === 12
        ? { year: [String(year)] }
        : { month: [...months.map((month) => addMonths(`${year}-01`, month - 1)), ...longer.sort()] }),
      ...(headings.length > 0 && headings.length <= MAX_LINKED_HEADINGS && { hs4: headings }),
    });
  return {
    filter,
    unavailable: first ? null : message('noMirror'),
    notes: first ? [message('mirrorValueBases'), ...(isWidened(filter) ? [message('mirrorWidened')] : [])] : [],
    ...gapsOf(first?.total ?? { importsUsd: null, exportsUsd: null, importsKg: null, exportsKg: null }),
    rowCount: first?.lanes ?? 0,
    rows: lanes.map((lane) => ({
      importer: lane.importer,
      exporter: lane.exporter,
      year: lane.year,
      months: lane.months.length,
      ...gapsOf(lane),
      imports: sideOf(lane, 'import', lane.importer, lane.exporter),
      exports: sideOf(lane, 'export', lane.exporter, lane.importer),
    })),
  };
}
