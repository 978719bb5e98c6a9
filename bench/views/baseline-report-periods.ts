import { formatValue } from '../../contract/analysis/indicators/table.ts';
import { monthName } from '../../contract/analysis/indicators/wording.ts';
import { timeKey, yearBefore } from '../../contract/trade/periods.ts';
import type { Filter } from '../../contract/trade/query.ts';
import { YEARS } from '../records.ts';
import { grainOf, type Table } from './asker.ts';
import { IS_PRICED, keyOf, PRICE_COVERAGE, sumOf, type Source } from './baseline-sql.ts';

const REPORT_STEPS = 48;

/** Of a period without records, all are zero but the price and its coverage. */
interface Sums {
  value: number;
  pricedValue: number;
  pricedWeight: number;
  price?: number;
  coverage?: number;
}

const NOTHING: Sums = { value: 0, pricedValue: 0, pricedWeight: 0 };
const total = (numbers: number[]): number => numbers.reduce((sum, number) => sum + number, 0);

/** By month, quarter and year, from one statement. */
async function sumsByPeriod({ run, from }: Source, filter: Filter): Promise<Map<string, Sums>> {
  const [[month, shownMonth], [quarter, shownQuarter]] = [keyOf('month'), keyOf('quarter')];
  const rows = await run(`SELECT coalesce(${shownMonth}, ${shownQuarter}, year(date)::VARCHAR), ${sumOf('value_usd')},
      ${sumOf('value_usd', IS_PRICED)}, ${sumOf('weight_kg', IS_PRICED)}, ${PRICE_COVERAGE}
    ${from(filter)} GROUP BY GROUPING SETS (${month}, ${quarter}, year(date))`);
  return new Map(
    rows.map(([period, ...cells]) => {
      const [value = 0, pricedValue = 0, pricedWeight = 0, coverage] = cells.map(Number);
      const price = pricedWeight > 0 ? pricedValue / pricedWeight : undefined;
      return [String(period), { value, pricedValue, pricedWeight, price, coverage }];
    }),
  );
}

/** From the first year with trade to the last. */
function yearlyGrowth(values: number[]): string[] {
  const [first, ...later] = values.slice(values.findIndex(Boolean));
  const last = later.at(-1);
  return first && last !== undefined ? [formatValue((last / first) ** (1 / later.length) - 1, 'growth')] : [];
}

/** The highest and the lowest month, against a centred average of twelve. `values` start with a January. */
function seasons(values: number[]): string[] {
  const ratios = values.flatMap((value, place) => {
    if (place < 6 || place >= values.length - 6) return [];
    const average = (total(values.slice(place - 6, place + 6)) + total(values.slice(place - 5, place + 7))) / 24;
    return average > 0 ? [{ month: 1 + (place % 12), ratio: value / average }] : [];
  });
  const indexes = [...Map.groupBy(ratios, ({ month }) => month)]
    .map(([month, own]) => ({ month, index: total(own.map(({ ratio }) => ratio)) / own.length }))
    .sort((a, b) => a.index - b.index || a.month - b.month);
  return [indexes.at(-1), indexes[0]].flatMap((end) =>
    end ? [monthName(end.month, 'en'), formatValue(end.index, 'index')] : [],
  );
}

/** The change in value that came of volume, of price and of records without a price, and then all of it. */
function effectsOf(before = NOTHING, after = NOTHING): Table {
  const [priceBefore, priceAfter] = [before.price ?? after.price ?? 0, after.price ?? before.price ?? 0];
  return [
    [((after.pricedWeight - before.pricedWeight) * (priceBefore + priceAfter)) / 2],
    [((priceAfter - priceBefore) * (before.pricedWeight + after.pricedWeight)) / 2],
    [after.value - after.pricedValue - (before.value - before.pricedValue)],
    [after.value - before.value],
  ];
}

/** One statement serves all three panels. `months` are whole years. */
export async function trendPanels(source: Source, filter: Filter, months: string[]): Promise<Table> {
  const { trend, effects } = await overTime(source, filter, months);
  return [...effects, ...trend.slice(-1)];
}

/** The report's sections on trend, prices and change. `months` are whole years. */
export async function overTime(source: Source, filter: Filter, months: string[]) {
  const sums = await sumsByPeriod(source, filter);
  const valueIn = (period: string): number => sums.get(period)?.value ?? 0;
  const periodsBy = (grain: 'month' | 'quarter' | 'year') => [...new Set(months.map((month) => timeKey(month, grain)))];
  const steps = periodsBy(grainOf(months, REPORT_STEPS));
  const trend = steps.map((step) => {
    const [now, before] = [valueIn(step), valueIn(yearBefore(step))];
    return [step, now, now && before ? (now - before) / before : null];
  });
  const prices = steps.map((step) => {
    const { price, pricedValue, pricedWeight, coverage } = sums.get(step) ?? NOTHING;
    return [step, price, pricedValue || null, pricedWeight || null, coverage];
  });
  const [base, current] = YEARS.slice(-2).map((year) => sums.get(String(year)));
  return {
    trend: [...trend, [...yearlyGrowth(periodsBy('year').map(valueIn)), ...seasons(months.map(valueIn))]],
    prices,
    effects: effectsOf(base, current),
  };
}
