import { message } from '../../contract/catalogue.ts';
import type { Finding, Question } from '../../contract/analysis/indicators/index.ts';
import { amountOf, rankingAmount } from '../../contract/trade/figures.ts';
import { FIGURES, partyKey, runQuery, visibleKey, type Reader } from '../query/index.ts';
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

export async function concentration(
  reader: Reader,
  question: Question<'concentration'>,
  subject: Subject,
): Promise<Finding<'concentration'>> {
  const { filter } = subject;
  const by = question.by ?? (await partiesOf(reader, subject));
  const { total } = await runQuery(reader, { filter, currency: question.currency });
  const amount = rankingAmount(total);
  const parties = await reader.rows<Party>(
    sql`SELECT ${visibleKey(reader, by, sql`largest.party`)} AS key, amount, named, squares, parties FROM (
       SELECT party, exact::DOUBLE AS amount, (sum(exact) OVER ())::DOUBLE AS named,
         fsum(exact::DOUBLE * exact::DOUBLE) OVER () AS squares, (count(*) OVER ())::INTEGER AS parties
       FROM (SELECT ${partyKey(by)} AS party, sum(${SUMS[amount]}) AS exact
         FROM ${sumsOf(reader, question, filter, [partyKey(by), ...(amount === 'valueUsd' ? [] : [FIGURES])])} GROUP BY 1)
       WHERE party IS NOT NULL AND exact IS NOT NULL ORDER BY exact DESC, party LIMIT ${question.limit}) AS largest
     ORDER BY amount DESC, key`,
  );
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
