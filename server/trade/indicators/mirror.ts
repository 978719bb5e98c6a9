import { message } from '../../../contract/catalogue.ts';
import type { Finding, Question } from '../../../contract/indicators/index.ts';
import {
  LANE_FIELDS,
  MIRRORED_FIELDS,
  mirrorable,
  narrowed,
  onlyFields,
  SHARED_HS_DIGITS,
  withoutFields,
} from '../../../contract/indicators/reach.ts';
import { WORLD, type Flow } from '../../../contract/trade/fields.ts';
import type { Filter } from '../../../contract/trade/query.ts';
import { YEARLY, type Reader } from '../query/index.ts';
import { recordsOf, sumOf } from './sql.ts';
import type { Subject } from './subject.ts';

const MAX_LINKED_HEADINGS = 50;

type Sums = Record<'importsUsd' | 'exportsUsd' | 'importsKg' | 'exportsKg', number | null>;

interface Lane extends Sums {
  importer: string;
  exporter: string;
  year: number;
  months: number[];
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
    [include, exclude].some((values) => Object.values(values ?? {}).some((list) => list.length > 0)) ||
    Object.keys(ranges ?? {}).length > 0 ||
    codes.some((code) => (code?.length ?? 0) > SHARED_HS_DIGITS)
  );
}

/** Month 0 stands for a yearly record, which is set only against a whole year. */
function lanesSql(records: string, isChosen: string, limit: number): string {
  const sums = (sum: (amount: string, flow: Flow) => string): string[] =>
    (['import', 'export'] as const).flatMap((flow) => [
      `${flow}sUsd: ${sum('money', flow)}`,
      `${flow}sKg: ${sum('weight', flow)}`,
    ]);
  // A side without records in a month that it reports is a zero. One whose records lack the amount is unknown.
  const ofSide = (amount: string, flow: Flow): string =>
    `CASE WHEN bool_or(flow = '${flow}') THEN fsum(${amount}) FILTER (WHERE flow = '${flow}') ELSE 0 END`;
  const ofAll = (amount: string, flow: Flow): string => {
    const unit = amount === 'money' ? 'Usd' : 'Kg';
    return `fsum(${flow}s${unit}) FILTER (WHERE imports${unit} + exports${unit} IS NOT NULL) OVER ()`;
  };
  return `WITH cells AS MATERIALIZED (
      SELECT reporter, partner, flow, dataset, year(date)::INTEGER AS year, coalesce(left(hs, 4), product, '') AS goods,
        CASE WHEN ${YEARLY} THEN 0 ELSE month(date) END::INTEGER AS month, bool_or(hs IS NOT NULL) AS coded,
        bool_or(${isChosen}) AS chosen, ${sumOf('money')} AS money, ${sumOf('weight_kg')} AS weight
      FROM ${records} WHERE reporter IS NOT NULL GROUP BY ALL),
    reach AS (
      SELECT reporter, flow, goods, year, bool_or(month = 0) AS yearly,
        CASE WHEN bool_or(month = 0) THEN range(1, 13)::INTEGER[] ELSE list(DISTINCT month) END AS months
      FROM cells GROUP BY reporter, flow, goods, year),
    sides AS (
      SELECT *, CASE flow WHEN 'import' THEN reporter ELSE partner END AS importer,
        CASE flow WHEN 'import' THEN partner ELSE reporter END AS exporter
      FROM cells WHERE partner <> reporter AND '${WORLD}' NOT IN (partner, reporter)
      WINDOW lane AS (PARTITION BY importer, exporter, goods)
      QUALIFY min(flow) OVER lane < max(flow) OVER lane AND bool_or(chosen) OVER lane),
    once AS (
      FROM sides QUALIFY (month = 0) = bool_or(month = 0) OVER (PARTITION BY importer, exporter, goods, flow, year)
        AND row_number() OVER (PARTITION BY importer, exporter, goods, flow, year, month
          ORDER BY chosen DESC, money DESC, dataset) = 1),
    compared AS (
      SELECT once.*, list_intersect(buying.months, selling.months) AS shared FROM once
      JOIN reach AS buying ON (buying.reporter, buying.flow, buying.goods, buying.year) = (importer, 'import', once.goods, once.year)
      JOIN reach AS selling ON (selling.reporter, selling.flow, selling.goods, selling.year) = (exporter, 'export', once.goods, once.year)
      WHERE CASE WHEN buying.yearly OR selling.yearly THEN len(shared) = 12 ELSE list_contains(shared, once.month) END),
    lanes AS (
      SELECT importer, exporter, year, list_sort(list_distinct(flatten(list(DISTINCT shared)))) AS months,
        CASE WHEN bool_and(coded) THEN list(DISTINCT goods ORDER BY goods) ELSE [] END AS headings,
        ${sums(ofSide).join(', ')}
      FROM compared GROUP BY importer, exporter, year)
    SELECT *, (count(*) OVER ())::INTEGER AS lanes, {${sums(ofAll).join(', ')}} AS total
    FROM lanes ORDER BY greatest(importsUsd, exportsUsd) DESC, importer, exporter, year LIMIT ${limit}`;
}

export async function mirror(
  reader: Reader,
  question: Question<'mirror'>,
  { filter }: Subject,
): Promise<Finding<'mirror'>> {
  const shared = mirrorable(filter);
  const isChosen = reader.condition(onlyFields(filter, LANE_FIELDS));
  const lanes = await reader.rows<Lane>(lanesSql(recordsOf(reader, question, shared), isChosen, question.limit));
  const [first] = lanes;
  const sideOf = ({ year, months, headings }: Lane, flow: Flow, reporter: string, partner: string): Filter =>
    narrowed(shared, {
      flow: [flow],
      reporter: [reporter],
      partner: [partner],
      ...(months.length === 12
        ? { year: [String(year)] }
        : { month: months.map((month) => `${year}-${String(month).padStart(2, '0')}`) }),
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
