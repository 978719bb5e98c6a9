import { message } from '../../contract/catalogue.ts';
import type { Finding, Question } from '../../contract/analysis/indicators/index.ts';
import type { Grouping } from '../../contract/trade/field-refs.ts';
import { amountOf, rankingAmount, type Amount } from '../../contract/trade/figures.ts';
import type { Filter } from '../../contract/trade/query.ts';
import {
  asDuckDouble,
  FIGURES,
  inPartyOrder,
  inTextOrder,
  partyKey,
  runQuery,
  sumOfCells,
  sumsByParty,
  visibleKey,
  withShownKeys,
  type Reader,
} from '../query/index.ts';
import { sql } from '../sql/index.ts';
import { sumsOf } from './sql.ts';
import { partiesOf, type Subject } from './subject.ts';

const SUMS = { valueUsd: 'value_sum', weightKg: 'weight_sum', quantity: 'quantity_sum', records: 'records' } as const;

interface Party {
  key: string;
  amount: number;
  named: number;
  squares: number;
  parties: number;
}

interface Ranking {
  filter: Filter;
  by: Grouping;
  amount: Amount;
}

function largestBySql(
  reader: Reader,
  question: Question<'concentration'>,
  { filter, by, amount }: Ranking,
): Promise<Party[]> {
  return reader.rows<Party>(
    sql`SELECT ${visibleKey(reader, by, sql`largest.party`)} AS key, amount, named, squares, parties FROM (
       SELECT party, exact::DOUBLE AS amount, (sum(exact) OVER ())::DOUBLE AS named,
         fsum(exact::DOUBLE * exact::DOUBLE) OVER () AS squares, (count(*) OVER ())::INTEGER AS parties
       FROM (SELECT ${partyKey(by)} AS party, sum(${SUMS[amount]}) AS exact
         FROM ${sumsOf(reader, question, filter, [partyKey(by), ...(amount === 'valueUsd' ? [] : [FIGURES])])} GROUP BY 1)
       WHERE party IS NOT NULL AND exact IS NOT NULL ORDER BY exact DESC, party LIMIT ${question.limit}) AS largest
     ORDER BY amount DESC, key`,
  );
}

/** Like DuckDB's `fsum`, it carries along what each step rounds away. */
function compensatedSum(numbers: number[]): number {
  let [sum, lost] = [0, 0];
  for (const number of numbers) {
    const next = sum + number;
    lost += sum >= number ? sum - next + number : number - next + sum;
    sum = next;
  }
  return sum + lost;
}

const CELL_SUMS = { valueUsd: 'value', weightKg: 'weight', quantity: 'quantity' } as const;

async function largestWarm(
  reader: Reader,
  { priceBasis, currency, limit }: Question<'concentration'>,
  { filter, by, amount }: Ranking,
): Promise<Party[] | undefined> {
  const sums = await sumsByParty(reader, { filters: [filter], priceBasis, currency, by, key: partyKey(by) });
  if (!sums) return undefined;
  const all = sums.flatMap(({ party, cells }) => {
    const exact =
      amount === 'records'
        ? BigInt(cells.reduce((sum, { records }) => sum + records, 0)) * 1_000_000n
        : sumOfCells(cells, CELL_SUMS[amount]);
    return party === null || exact === null ? [] : { party, exact, amount: asDuckDouble(exact) };
  });
  const whole = {
    named: asDuckDouble(all.reduce((sum, { exact }) => sum + exact, 0n)),
    squares: compensatedSum(all.map(({ amount: own }) => own * own)),
    parties: all.length,
  };
  const byParty = inPartyOrder(by);
  all.sort((a, b) => b.amount - a.amount || Number(b.exact - a.exact) || byParty(a, b));
  return (await withShownKeys(reader, by, all.slice(0, limit)))
    .map(({ key, amount: own }) => ({ key: key ?? '', amount: own, ...whole }))
    .sort((a, b) => b.amount - a.amount || inTextOrder(a.key, b.key));
}

export async function concentration(
  reader: Reader,
  question: Question<'concentration'>,
  subject: Subject,
): Promise<Finding<'concentration'>> {
  const { filter } = subject;
  const by = question.by ?? (await partiesOf(reader, subject));
  const { total } = await runQuery(reader, { filter, currency: question.currency });
  const amount = rankingAmount(total);
  const ranking = { filter, by, amount };
  const parties = (await largestWarm(reader, question, ranking)) ?? (await largestBySql(reader, question, ranking));
  const { named = 0, squares = 0, parties: rowCount = 0 } = parties[0] ?? {};
  const whole = amountOf(total, amount);
  const isKnown = named > 0;
  return {
    filter,
    by,
    amount,
    unavailable: isKnown ? null : message(rowCount > 0 ? 'indicatorNeedsValues' : 'indicatorNeedsNames'),
    notes: [],
    hhi: isKnown ? (10_000 * squares) / named ** 2 : null,
    unnamedShare: whole ? (whole - named) / whole : null,
    rowCount,
    rows: isKnown
      ? parties.map((party) => ({ key: party.key, amount: party.amount, share: party.amount / named }))
      : [],
  };
}
