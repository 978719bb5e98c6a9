import { message } from '../../contract/catalogue.ts';
import type { Finding, Question } from '../../contract/analysis/indicators/index.ts';
import { narrowed, onlyFields, withoutFields } from '../../contract/analysis/indicators/reach.ts';
import { FLOWS, isOneOf, TIME_DIMENSIONS, type Flow } from '../../contract/trade/fields.ts';
import type { Filter } from '../../contract/trade/query.ts';
import {
  allowsPeriod,
  coverageOf,
  groupingKey,
  heldRecords,
  inPartyOrder,
  keysOf,
  sumsByParty,
  valueOfCells,
  visibleKey,
  warmRecords,
  withShownKeys,
  type Reader,
} from '../query/index.ts';
import { sql, type Sql } from '../sql/index.ts';
import { periodSql } from '../store/index.ts';
import { MONEY, recordsOf, sumOf } from './sql.ts';
import type { Subject } from './subject.ts';

/** With one partner or company, trade may well run one way. Whether a flow is held at all is a question of the rest. */
const MARKET_FIELDS = ['dataset', 'reporter', 'hs', 'hsExact', 'hs2', 'hs4', 'hs6', 'product'] as const;

type Sides = Record<'exportsUsd' | 'importsUsd', number | null>;
type Row = Sides & { key: string | null; groups: number; total: Sides };

const withBalance = ({ exportsUsd, importsUsd }: Sides) => ({
  exportsUsd,
  importsUsd,
  balanceUsd: exportsUsd === null || importsUsd === null ? null : exportsUsd - importsUsd,
});

/** The periods that the data covers for each flow of these reporters. */
function periodsByFlow(reader: Reader, market: Filter, reporter: (string | null)[]): Promise<string[][]> {
  return Promise.all(
    FLOWS.map(async (flow) => (await coverageOf(reader, narrowed(market, { reporter, flow: [flow] }))).periods),
  );
}

/** The periods in which one of the reporters has records of one flow, and its other flow is not covered. */
async function lopsidedPeriods(reader: Reader, filter: Filter, reporter: (string | null)[]): Promise<Set<string>> {
  const market = onlyFields(filter, MARKET_FIELDS);
  const oneWay = await reader.rows<{ reporter: string | null; period: string }>(
    sql`SELECT reporter, ${periodSql()} AS period FROM ${heldRecords(reader, narrowed(market, { reporter }))}
     GROUP BY 1, 2 HAVING min(flow) = max(flow)`,
  );
  const asked = oneWay.filter(({ period }) => allowsPeriod(filter, period));
  const lopsided = new Set<string>();
  for (const [one, rows] of Map.groupBy(asked, (row) => row.reporter)) {
    const flows = await periodsByFlow(reader, market, [one]);
    for (const { period } of rows) if (!flows.every((periods) => periods.includes(period))) lopsided.add(period);
  }
  return lopsided;
}

async function reportersOf(reader: Reader, market: Filter): Promise<{ reporter: string | null; both: boolean }[]> {
  const columns = [keysOf('reporter'), keysOf('flow')];
  const warm = await warmRecords(reader, [market], columns);
  if (!warm)
    return reader.rows<{ reporter: string | null; both: boolean }>(
      sql`SELECT reporter, min(flow) < max(flow) AS "both" FROM ${heldRecords(reader, market)} GROUP BY reporter ORDER BY reporter`,
    );
  return [...Map.groupBy(warm.distinct(columns), ({ values: [reporter = null] }) => reporter)]
    .map(([party, flows]) => ({ party, both: flows.length > 1 }))
    .sort(inPartyOrder('reporter'))
    .map(({ party, both }) => ({ reporter: party, both }));
}

/** The filter within the reporters and periods that have both flows. A flow that is not held is not a zero. */
async function twoSided(reader: Reader, filter: Filter) {
  const market = onlyFields(filter, MARKET_FIELDS);
  const reporters = await reportersOf(reader, market);
  const reporter = reporters.filter(({ both }) => both).map((row) => row.reporter);
  if (reporter.length === 0) return undefined;
  const [imports = [], exports = []] = (await periodsByFlow(reader, market, reporter)).map((periods) =>
    periods.filter((period) => allowsPeriod(filter, period)),
  );
  // One reporter's exports do not stand in for another's that are not yet published.
  const lopsided = reporter.length > 1 ? await lopsidedPeriods(reader, filter, reporter) : new Set<string>();
  const month = imports.filter((period) => exports.includes(period) && !lopsided.has(period));
  if (month.length === 0) return undefined;
  const leftOut = {
    reporters: reporters.length - reporter.length,
    periods: new Set([...imports, ...exports]).size - month.length,
  };
  return {
    filter: narrowed(filter, { ...(leftOut.reporters > 0 && { reporter }), ...(leftOut.periods > 0 && { month }) }),
    notes: [
      ...(leftOut.reporters > 0 ? [message('balanceLeavesOutReporters', leftOut)] : []),
      ...(leftOut.periods > 0 ? [message('balanceLeavesOutPeriods', leftOut)] : []),
    ],
  };
}

function rowsBySql(reader: Reader, question: Question<'balance'>, filter: Filter): Promise<Row[]> {
  const { by, limit } = question;
  const side = (flow: Flow): Sql =>
    sql`CASE WHEN bool_or(flow = '${flow}') THEN ${sumOf(MONEY, sql`flow = '${flow}'`)} ELSE 0 END`;
  const order = isOneOf(TIME_DIMENSIONS, by)
    ? sql`party`
    : sql`coalesce(exportsUsd, 0) + coalesce(importsUsd, 0) DESC, party`;
  return reader.rows<Row>(
    sql`WITH cells AS MATERIALIZED (
       SELECT ${groupingKey(by)} AS party, flow, sum(money) AS money FROM ${recordsOf(reader, question, filter)} GROUP BY 1, 2),
     listed AS (
       SELECT party, ${side('export')} AS exportsUsd, ${side('import')} AS importsUsd, (count(*) OVER ())::INTEGER AS groups
       FROM cells GROUP BY party ORDER BY ${order} LIMIT ${limit})
     SELECT ${visibleKey(reader, by, sql`listed.party`)} AS key, exportsUsd, importsUsd, groups,
       (SELECT {exportsUsd: ${side('export')}, importsUsd: ${side('import')}} FROM cells) AS total
     FROM listed ORDER BY ${order}`,
  );
}

async function rowsWarm(reader: Reader, question: Question<'balance'>, filter: Filter): Promise<Row[] | undefined> {
  const { by, limit, priceBasis, currency } = question;
  const parts = ['export', 'import'].map((flow) => ({ include: { flow: [flow] } }));
  const sums = await sumsByParty(reader, { filters: [filter], priceBasis, currency, by, key: groupingKey(by), parts });
  if (!sums) return undefined;
  const sidesOf = (some: typeof sums): Sides => ({
    exportsUsd: valueOfCells(some.flatMap(({ byPart }) => byPart[0] ?? [])),
    importsUsd: valueOfCells(some.flatMap(({ byPart }) => byPart[1] ?? [])),
  });
  const sizeOf = ({ exportsUsd, importsUsd }: Sides): number =>
    isOneOf(TIME_DIMENSIONS, by) ? 0 : (exportsUsd ?? 0) + (importsUsd ?? 0);
  const [byParty, whole] = [inPartyOrder(by), { groups: sums.length, total: sidesOf(sums) }];
  const rows = sums.map((own) => ({ party: own.party, ...sidesOf([own]), ...whole }));
  return withShownKeys(reader, by, rows.sort((a, b) => sizeOf(b) - sizeOf(a) || byParty(a, b)).slice(0, limit));
}

export async function balance(
  reader: Reader,
  question: Question<'balance'>,
  subject: Subject,
): Promise<Finding<'balance'>> {
  const { by } = question;
  const bothFlows = withoutFields(subject.filter, ['flow']);
  const held = await twoSided(reader, bothFlows);
  const rows = held
    ? ((await rowsWarm(reader, question, held.filter)) ?? (await rowsBySql(reader, question, held.filter)))
    : [];
  const total = withBalance(rows[0]?.total ?? { exportsUsd: null, importsUsd: null });
  return {
    filter: held?.filter ?? bothFlows,
    by,
    unavailable: total.balanceUsd === null ? message('balanceNeedsBothFlows') : null,
    notes: held?.notes ?? [],
    ...total,
    rowCount: rows[0]?.groups ?? 0,
    rows: rows.map((row) => ({ key: row.key, ...withBalance(row) })),
  };
}
