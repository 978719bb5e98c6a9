import type { Observation } from '../../contract/analysis/forecasting/index.ts';
import { hasReliablePrice } from '../../contract/trade/figures.ts';
import { isMonth } from '../../contract/trade/periods.ts';
import type { QueryInput } from '../../contract/trade/query.ts';
import { runQuery, type Reader } from '../query/index.ts';

/** The price of each month that has a reliable one. Longer periods are never spread over months. */
export async function monthlyPrices(
  reader: Reader,
  scope: Pick<QueryInput, 'filter' | 'priceBasis' | 'currency'>,
): Promise<Observation[]> {
  const { rows } = await runQuery(reader, { ...scope, by: ['month'], sort: { by: 'key', direction: 'asc' } });
  return rows.flatMap(({ keys: [month], figures }) =>
    month && isMonth(month) && figures.price !== null && hasReliablePrice(figures)
      ? [{ month, value: figures.price }]
      : [],
  );
}
