import { message } from '../../../contract/catalogue.ts';
import type { Message } from '../../../contract/core/messages.ts';
import { DIMENSIONS, isOneOf, WORLD, type Dimension } from '../../../contract/trade/fields.ts';
import { monthSpan } from '../../../contract/trade/periods.ts';
import type { Figures, Filter } from '../../../contract/trade/query.ts';
import { not } from './conditions.ts';
import { coverageOf, type Coverage } from './coverage.ts';
import { groupingKey, YEARLY } from './dimensions.ts';
import type { Reader } from './reader.ts';
import { countRecords } from './records.ts';
import { revisionBreaks } from './revisions.ts';
import { allowsPeriod, TIME_FIELDS, withoutTime } from './time-filter.ts';

export async function countStated(
  reader: Reader,
  filter: Filter,
  dimensions: readonly Dimension[],
): Promise<Partial<Record<Dimension, number>>> {
  const counts = dimensions.map((dimension) => {
    const stated = isOneOf(TIME_FIELDS, dimension) ? '*' : /^hs\d$/.test(dimension) ? 'hs' : groupingKey(dimension);
    return `count(${dimension === 'partner' ? `nullif(partner, '${WORLD}')` : stated})::DOUBLE AS "${dimension}"`;
  });
  const [row = {}] = await reader.rows<Record<string, number>>(
    `SELECT ${counts.join(', ')} FROM ${reader.records(filter)}`,
  );
  return row;
}

/** Totals that add unlike things, or one trade twice. */
async function mixtures(reader: Reader, filter: Filter): Promise<Message[]> {
  const [mixed] = await reader.rows<{ flows: boolean; bases: boolean; datasets: boolean }>(
    `SELECT min(flow) < max(flow) AS flows, min(value_basis) < max(value_basis) AS bases,
       min(dataset) < max(dataset) AS datasets
     FROM (SELECT DISTINCT flow, value_basis, dataset FROM ${reader.records(filter)})`,
  );
  const notes = [
    ...(mixed?.flows ? [message('mixedFlows')] : []),
    ...(mixed?.bases ? [message('mixedValueBasis')] : []),
  ];
  const lanes = `WITH lanes AS MATERIALIZED (
    SELECT DISTINCT dataset, flow, reporter, partner, year(date) AS year, coalesce(left(hs, 4), product, '') AS goods
    FROM ${reader.records(filter)})`;
  const pairs = 'FROM lanes AS a JOIN lanes AS b ON a.year = b.year AND a.goods = b.goods';
  if (mixed?.flows) {
    const sides = await reader.rows<{ importer: string; exporter: string }>(
      `${lanes} SELECT a.reporter AS importer, b.reporter AS exporter ${pairs}
         AND a.reporter = b.partner AND a.partner = b.reporter
       WHERE a.flow = 'import' AND b.flow = 'export' AND a.reporter <> b.reporter ORDER BY ALL LIMIT 1`,
    );
    notes.push(...sides.map((params) => message('bothSidesOfTrade', params)));
  }
  if (mixed?.datasets) {
    const overlaps = await reader.rows<{ first: string; second: string }>(
      `${lanes} SELECT a.dataset AS "first", b.dataset AS "second" ${pairs} AND a.flow = b.flow AND a.reporter = b.reporter
       WHERE a.dataset < b.dataset
         AND (coalesce(a.partner = b.partner, true) OR '${WORLD}' IN (a.partner, b.partner)) ORDER BY ALL LIMIT 1`,
    );
    notes.push(...overlaps.map((params) => message('overlappingDatasets', params)));
  }
  return notes;
}

/** Yearly records whose year the filter's dates touch without holding all of it. */
async function yearsLeftOut(reader: Reader, filter: Filter): Promise<Message[]> {
  const { from, to, include = {} } = filter;
  const parts = [...(include.month ?? []), ...(include.quarter ?? [])].filter((key) => key !== null);
  const cut = [from?.endsWith('-01') ? undefined : from, to?.endsWith('-12') ? undefined : to, ...parts];
  const years = cut.flatMap((key) => (key ? [monthSpan(key).from.slice(0, 4)] : []));
  if (years.length === 0) return [];
  const [row] = await reader.rows<{ records: number }>(
    `SELECT count(*)::DOUBLE AS records FROM ${reader.records(withoutTime(filter), { include: { year: years } })}
     WHERE ${YEARLY} AND ${not(reader.condition(filter))}`,
  );
  return row?.records ? [message('yearlyLeftOut', row)] : [];
}

/** Why a filter matched nothing, where the cause is that the data never states its field. */
async function absentFields(reader: Reader, filter: Filter): Promise<Message[]> {
  const { include = {} } = filter;
  const notes = [];
  for (const field of DIMENSIONS) {
    if (isOneOf(TIME_FIELDS, field) || !include[field]?.some((value) => value !== null)) continue;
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

/** Of the one code that a filter names. Several together are how a user bridges a revision. */
async function codeRevised(reader: Reader, filter: Filter): Promise<Message[]> {
  const { hsExact, hs6, hs4, hs } = filter.include ?? {};
  const [code, ...more] = [hsExact, hs6, hs4, hs].find((codes) => codes?.length) ?? [];
  if (!code || more.length > 0 || !/^\d{4,}$/.test(code)) return [];
  const level = code.length === 4 || code.length === 6 ? CODE_LEVELS[code.length] : 'hs';
  return ((await revisionBreaks(reader, filter, level, [code])).get(code) ?? []).map(({ change, revision }) =>
    message(change === 'appears' ? 'codeAppears' : 'codeVanishes', { code, revision: String(revision) }),
  );
}

function partialMonths({ periods, stopsEarly }: Coverage, filter: Filter): Message[] {
  return [...stopsEarly]
    .filter(([month]) => periods.includes(month) && allowsPeriod(filter, month))
    .map(([month, date]) => message('partialMonth', { month, date }));
}

/** The caveats that belong beside a selection's total. */
export async function notesOn(reader: Reader, filter: Filter, total: Figures, coverage?: Coverage): Promise<Message[]> {
  const found = await Promise.all([
    total.records > 0 ? mixtures(reader, filter) : absentFields(reader, filter),
    yearsLeftOut(reader, filter),
    outliersCounted(reader, filter),
    codeRevised(reader, filter),
  ]);
  const unconverted = Object.entries(total.unconverted).map(([currency, amount]) =>
    message('unconvertedLeftOut', { currency, amount: amount.toLocaleString('en-US', { maximumFractionDigits: 2 }) }),
  );
  return [...unconverted, ...found.flat(), ...partialMonths(coverage ?? (await coverageOf(reader, filter)), filter)];
}
