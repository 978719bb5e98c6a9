import type { MonthlyRate, RateTable } from '../../../contract/rates/index.ts';
import { inBatches, type Db } from '../../db/index.ts';
import { countUnconverted, EVERYTHING, Reader } from '../../trade/query/index.ts';
import type { Workspace } from '../../workspace.ts';

/** Call it within a change of the manifest. Of two rates for one month, the later wins. */
export async function writeRates(transaction: Db, rates: MonthlyRate[]): Promise<void> {
  const rows = new Map(
    rates.map(({ currency, month, unitsPerUsd }) => [
      currency + month,
      { currency, month, units_per_usd: unitsPerUsd },
    ]),
  );
  for (const batch of inBatches([...rows.values()])) {
    await transaction
      .insertInto('trade_rates')
      .values(batch)
      .onConflict((conflict) =>
        conflict
          .columns(['currency', 'month'])
          .doUpdateSet((row) => ({ units_per_usd: row.ref('excluded.units_per_usd') })),
      )
      .execute();
  }
}

export function saveRates({ store }: Workspace, rates: MonthlyRate[]): Promise<void> {
  return store.amend((transaction) => writeRates(transaction, rates));
}

export async function deleteRates({ store }: Workspace, currency: string, month?: string): Promise<void> {
  await store.amend((transaction) => {
    const ofCurrency = transaction.deleteFrom('trade_rates').where('currency', '=', currency);
    return (month ? ofCurrency.where('month', '=', month) : ofCurrency).execute();
  });
}

export async function rateTable(
  { store, engine }: Workspace,
  currency?: string,
  signal?: AbortSignal,
): Promise<RateTable> {
  const snapshot = await store.snapshot();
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
    missing: waits ? await countUnconverted(new Reader(engine, snapshot, EVERYTHING, signal)) : [],
  };
}
