import { AppError } from '../../../contract/catalogue.ts';
import type { ImplausibleChoice, MonthlyRate, RateReview } from '../../../contract/data/rates/index.ts';
import { doubtAbout } from '../../../contract/data/rates/plausibility.ts';
import { monthsOfAll } from '../../../contract/trade/periods.ts';
import { sumsByRate, type Reader } from '../../../engine/query/index.ts';
import { changesOf, summaryOf, type RateChange } from './changes.ts';

interface PlannedRates {
  /** As they would be stored. */
  rates: MonthlyRate[];
  review: RateReview;
}

const byCurrency = (rates: MonthlyRate[]) => Map.groupBy(rates, ({ currency }) => currency);

/** The reader's records whose dollar value the changes move, and that value before and after. */
async function effectOf(reader: Reader, changes: RateChange[]): Promise<RateReview['effect']> {
  const before = new Map(reader.snapshot.rates.map((rate) => [rate.currency + rate.month, rate.unitsPerUsd]));
  const changed = new Map(changes.map(({ currency, month, after }) => [currency + month, after]));
  const effect: RateReview['effect'] = { records: 0, beforeUsd: null, afterUsd: null };
  for (const { currency, period, records, value } of changes.length > 0 ? await sumsByRate(reader) : []) {
    const keys = monthsOfAll([period]).map((month) => currency + month);
    if (!keys.some((key) => changed.has(key))) continue;
    effect.records += records;
    for (const side of ['beforeUsd', 'afterUsd'] as const) {
      const rates = keys.map((key) => (side === 'afterUsd' ? changed.get(key) : undefined) ?? before.get(key) ?? NaN);
      const usd = value / (rates.reduce((sum, rate) => sum + rate) / rates.length);
      if (!Number.isNaN(usd)) effect[side] = (effect[side] ?? 0) + usd;
    }
  }
  return effect;
}

/** What storing the rates would change. Of two for one month, the later wins. */
export async function planRates(
  reader: Reader,
  given: MonthlyRate[],
  implausible?: ImplausibleChoice,
): Promise<PlannedRates> {
  const stored = byCurrency(reader.snapshot.rates);
  const distinct = [...new Map(given.map((rate) => [rate.currency + rate.month, rate])).values()];
  const checked = [...byCurrency(distinct)].map(([currency, own]) => {
    const doubtOf = (rates: MonthlyRate[]) => doubtAbout(rates, stored.get(currency) ?? []);
    const isTurned = implausible === 'invert' && doubtOf(own)?.isInverted;
    const rates = isTurned ? own.map((rate) => ({ ...rate, unitsPerUsd: 1 / rate.unitsPerUsd })) : own;
    return { currency, rates, doubt: doubtOf(rates) };
  });
  const rates = checked.flatMap((own) => own.rates);
  const changes = changesOf(reader.snapshot.rates, rates);
  const doubts = checked.flatMap(({ currency, doubt }) =>
    doubt && changes.some((change) => change.currency === currency) ? { currency, ...doubt } : [],
  );
  return { rates, review: { changes: summaryOf(changes), effect: await effectOf(reader, changes), doubts } };
}

export function refuseImplausible({ doubts }: Pick<RateReview, 'doubts'>, implausible?: ImplausibleChoice): void {
  if (doubts.length === 0 || implausible === 'keep') return;
  throw new AppError('ratesImplausible', { currencies: doubts.map(({ currency }) => currency).join(', ') });
}
