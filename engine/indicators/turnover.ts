import { message } from '../../contract/catalogue.ts';
import { PARTY_STATES, type Finding, type Question } from '../../contract/analysis/indicators/index.ts';
import type { Dimension } from '../../contract/trade/fields.ts';
import { monthSpan } from '../../contract/trade/periods.ts';
import type { Filter } from '../../contract/trade/query.ts';
import {
  conditionOf,
  FIGURES,
  inPartyOrder,
  partyKey,
  sumsByParty,
  valueOfCells,
  visibleKey,
  withShownKeys,
  withoutTime,
  type Reader,
} from '../query/index.ts';
import { sql, type Sql } from '../sql/index.ts';
import { dateTextSql } from '../store/index.ts';
import { comparedPeriods, type Compared } from './periods.ts';
import { MONEY, sumOf, sumsOf } from './sql.ts';
import { partiesOf, type Subject } from './subject.ts';

type Party = Finding<'turnover'>['rows'][number] & { peers: number };

/** Its filter has no dates. */
type Spells = Compared & { filter: Filter; by: Dimension };

function partiesBySql(
  reader: Reader,
  question: Question<'turnover'>,
  { filter, by, base, current, start }: Spells,
): Promise<Party[]> {
  const valueIn = (period: Sql): Sql => sql`CASE WHEN bool_or(${period}) THEN ${sumOf(MONEY, period)} ELSE 0 END`;
  const [inBase, inCurrent] = [conditionOf(reader, base.filter), conditionOf(reader, current.filter)];
  return reader.rows<Party>(
    sql`WITH spells AS (
       SELECT ${partyKey(by)} AS party, date_precision, ${inBase} AS in_base,
         ${inCurrent} AS in_current, date < ${sql.text(`${start}-01`)}::DATE AS earlier,
         min(first_date) AS first_date, max(last_date) AS last_date, sum(value_sum) AS money
       FROM ${sumsOf(reader, question, filter, [partyKey(by), FIGURES, inBase, inCurrent])} GROUP BY ALL),
     parties AS (
       SELECT party, min(${dateTextSql(sql`first_date`)}) AS firstSeen, max(${dateTextSql(sql`last_date`)}) AS lastSeen,
         ${valueIn(sql`in_base`)} AS baseValueUsd, ${valueIn(sql`in_current`)} AS valueUsd,
         CASE WHEN bool_or(in_base) THEN CASE WHEN bool_or(in_current) THEN 'kept' ELSE 'lost' END
           WHEN bool_or(in_current) THEN CASE WHEN bool_or(earlier) THEN 'returned' ELSE 'new' END END AS state
       FROM spells GROUP BY 1),
     listed AS (
       SELECT *, (count(*) OVER (PARTITION BY state))::INTEGER AS peers,
         row_number() OVER (PARTITION BY state ORDER BY greatest(baseValueUsd, valueUsd) DESC, party) AS place
       FROM parties WHERE party IS NOT NULL AND state IS NOT NULL QUALIFY place <= ${question.limit})
     SELECT ${visibleKey(reader, by, sql`listed.party`)} AS key, state, peers, baseValueUsd, valueUsd, firstSeen, lastSeen
     FROM listed ORDER BY place`,
  );
}

async function partiesWarm(
  reader: Reader,
  { priceBasis, currency, limit }: Question<'turnover'>,
  { filter, by, base, current, start }: Spells,
): Promise<Party[] | undefined> {
  const parts = [base.filter, current.filter];
  const sums = await sumsByParty(reader, { filters: [filter], priceBasis, currency, by, key: partyKey(by), parts });
  if (!sums) return undefined;
  const all = sums.flatMap(({ party, cells, byPart: [before = [], now = []] }) => {
    if (party === null || before.length + now.length === 0) return [];
    const isEarlier = (): boolean => cells.some(({ firstSeen }) => monthSpan(firstSeen ?? '').from < start);
    const state: Party['state'] =
      before.length > 0 ? (now.length > 0 ? 'kept' : 'lost') : isEarlier() ? 'returned' : 'new';
    const [baseValueUsd, valueUsd] = [valueOfCells(before), valueOfCells(now)];
    return {
      party,
      cells,
      state,
      baseValueUsd,
      valueUsd,
      size: Math.max(baseValueUsd ?? -Infinity, valueUsd ?? -Infinity),
    };
  });
  const byParty = inPartyOrder(by);
  const listed = [...Map.groupBy(all, ({ state }) => state).values()].flatMap((peers) =>
    peers
      .sort((a, b) => b.size - a.size || byParty(a, b))
      .slice(0, limit)
      .map(({ cells, size, ...row }) => ({
        ...row,
        peers: peers.length,
        firstSeen: cells.map(({ firstSeen }) => firstSeen ?? '').sort()[0] ?? '',
        lastSeen:
          cells
            .map(({ lastSeen }) => lastSeen ?? '')
            .sort()
            .at(-1) ?? '',
      })),
  );
  return (await withShownKeys(reader, by, listed)).map((row) => ({ ...row, key: row.key ?? '' }));
}

export async function turnover(
  reader: Reader,
  question: Question<'turnover'>,
  subject: Subject,
): Promise<Finding<'turnover'>> {
  const { filter } = subject;
  const by = question.by ?? (await partiesOf(reader, subject));
  const compared = await comparedPeriods(reader, filter, question);
  const counts = { new: 0, returned: 0, lost: 0, kept: 0 };
  if ('code' in compared)
    return { filter, by, unavailable: compared, notes: [], base: null, current: null, counts, rows: [], rowCount: 0 };

  const { base, current, notes } = compared;
  const spells = { filter: withoutTime(filter), by, ...compared };
  const parties = (await partiesWarm(reader, question, spells)) ?? (await partiesBySql(reader, question, spells));
  for (const { state, peers } of parties) counts[state] = peers;
  return {
    filter,
    by,
    unavailable:
      parties.length > 0 ? null : message('nobodyInEitherPeriod', { base: base.label, current: current.label }),
    notes,
    base,
    current,
    counts,
    rowCount: PARTY_STATES.reduce((sum, state) => sum + counts[state], 0),
    rows: PARTY_STATES.flatMap((state) => parties.filter((party) => party.state === state)).map(
      ({ peers, ...row }) => row,
    ),
  };
}
