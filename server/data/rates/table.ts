import type { RateTable } from '../../../contract/data/rates/index.ts';
import type { Db } from '../../db/index.ts';
import { countUnconverted, type Reader } from '../../../engine/query/index.ts';
import { listRateLoads } from './changes.ts';

export async function rateTable(db: Db, reader: Reader, currency?: string): Promise<RateTable> {
  const { snapshot } = reader;
  const waits = snapshot.segments.some(({ hasLocalValues }) => hasLocalValues);
  return {
    currencies: [...Map.groupBy(snapshot.rates, (rate) => rate.currency)].map(([code, own]) => ({
      currency: code,
      months: own.length,
      from: own[0]?.month ?? '',
      to: own.at(-1)?.month ?? '',
    })),
    rates: snapshot.rates
      .filter((rate) => !currency || rate.currency === currency)
      .sort((a, b) => b.month.localeCompare(a.month)),
    missing: waits ? await countUnconverted(reader) : [],
    loads: await listRateLoads(db),
  };
}
