import { onlyFields } from '../../contract/analysis/indicators/reach.ts';
import {
  ENDS_OF_SIDE,
  goodsOf,
  GROWTH_YEARS,
  type MarketQuestion,
  type Markets,
} from '../../contract/analysis/markets/index.ts';
import { message } from '../../contract/catalogue.ts';
import { areaAtEnd } from '../../contract/trade/fields.ts';
import { monthNumber } from '../../contract/trade/periods.ts';
import {
  areaAtEndSql,
  conditionOf,
  countingOnce,
  countRecords,
  fieldSql,
  heldRecords,
  IS_SHIPMENT,
  partyKey,
  readerOfOnly,
  type Reader,
} from '../query/index.ts';
import { mapInSlices } from '../runtime/turns.ts';
import { sql } from '../sql/index.ts';
import { LAST_MONTH, MONTHS } from '../store/index.ts';
import { factsOf, MAX_AGE, type Lane } from './facts.ts';
import { reportedOf, yearUpTo } from './reported.ts';

const OLDEST = MAX_AGE + GROWTH_YEARS;

/** From statistics alone, since shipments show only a part of a market. The rows have no tariffs yet. */
export async function findMarkets(asked: Reader, question: MarketQuestion): Promise<Markets> {
  const { filter, side } = question;
  const home = question.home && areaAtEnd(question.home);
  const [everyReport, goods] = [readerOfOnly(asked), goodsOf(filter)];
  const reported = await reportedOf(everyReport, goods, filter.to);
  const last = reported.latestEnd();
  if (!last) {
    const hasStatistics = reported.countries('import').length + reported.countries('export').length > 0;
    const hasRecords = (await countRecords(everyReport, goods)) > 0;
    const why = hasStatistics ? 'marketsNeedAYear' : hasRecords ? 'marketsNeedStatistics' : 'marketsNeedRecords';
    return { unavailable: message(why), period: null, rows: [], homeTariff: null };
  }

  const period = yearUpTo(last);
  const reader = await countingOnce(everyReport, { ...goods, ...period }, true);
  const [end, otherEnd] = ENDS_OF_SIDE[side];
  const monthsAgo = sql`(${monthNumber(last)} - ${LAST_MONTH})`;
  const priced = sql`usd > 0 AND weight_kg > 0`;
  const lanes = await reader.rows<Lane>(
    sql`SELECT ${areaAtEndSql(partyKey(end))} AS country, ${areaAtEndSql(fieldSql(otherEnd))} AS partner,
        (${monthsAgo} // 12)::INTEGER AS age,
        (CASE WHEN count(usd) = count(*) THEN sum(usd) END)::DOUBLE AS value,
        sum(CASE WHEN ${priced} THEN usd END)::DOUBLE AS pricedValue, sum(CASE WHEN ${priced} THEN weight_kg END)::DOUBLE AS pricedKg
      FROM ${heldRecords(reader, { ...goods, from: yearUpTo(last, OLDEST).from, to: last })}
      WHERE NOT ${IS_SHIPMENT} AND ${monthsAgo} % 12 + ${MONTHS} <= 12
        AND ${conditionOf(reader, onlyFields(filter, [`${end}Group`]))}
      GROUP BY 1, 2, 3`,
  );
  const [flow, otherFlow] = side === 'sell' ? (['import', 'export'] as const) : (['export', 'import'] as const);
  const wholes = Array.from({ length: OLDEST + 1 }, (_, age) => ({
    own: reported.whole(flow, yearUpTo(last, age)),
    partners: reported.whole(otherFlow, yearUpTo(last, age)),
  }));
  const ranked = lanes.filter(({ country }) => country && country !== home);
  const rows = await mapInSlices(
    Map.groupBy(ranked, ({ country }) => country),
    ([country, own]) => {
      const facts = factsOf(country, own, wholes, home);
      return { ...facts, ...yearUpTo(last, facts.age), tariff: null };
    },
  );
  return { unavailable: rows.length > 0 ? null : message('marketsNeedOthers'), period, rows, homeTariff: null };
}
