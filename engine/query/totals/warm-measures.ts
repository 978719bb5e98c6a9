import { AND_OTHER_GOODS } from '../../../contract/trade/code-names.ts';
import type { Group, PriceBasis } from '../../../contract/trade/query.ts';
import type { Reader } from '../gate/reader.ts';
import { keysOf, Numbering } from '../warm/index.ts';
import { inTextOrder, lowered } from './text-order.ts';
import type { Marked } from './warm-sums.ts';

/** The groups that are listed have the first `slots`. */
interface Slotted {
  marked: Marked;
  slotOf: Int32Array;
  slots: number;
}

/** What `a + b` loses by rounding. */
function lostInSum(a: number, b: number): number {
  const ofB = a + b - a;
  return a - (a + b - ofB) + (b - ofB);
}

/** As DuckDB's `quantile_cont`, for a whole number of quarters. */
function quartile(sorted: Float64Array, quarters: number): number {
  const place = ((sorted.length - 1) * quarters) / 4;
  const [below = NaN, above = NaN] = [sorted[Math.floor(place)], sorted[Math.ceil(place)]];
  const part = place - Math.floor(place);
  const [lower, upper] = [below * (1 - part), above * part];
  // DuckDB adds the lower product without rounding it first. Only three quarters of a number need rounding.
  const lost = part === 1 / 4 ? lostInSum(below / 2, below / 4) + lostInSum(lower, upper) : 0;
  return lower + upper + lost;
}

/** For each slot, `measureSql` of `priceSpread` over its selected records. */
export function priceSpreads({ marked, slotOf, slots }: Slotted, basis: PriceBasis): Group['priceSpread'][] {
  const { warm, groups, marks } = marked;
  const { kinds, kindOf, money, weight } = warm.market;
  const isPriced = kinds.map(({ currency, isPositive }) => currency === null && isPositive.money && isPositive.weight);
  const prices = Array.from({ length: slots }, (): number[] => []);
  warm.rows.forEach((row, at) => {
    if (!((marks[at] ?? 0) & 1) || !isPriced[kindOf[row] ?? 0]) return;
    const price = money.asDuckDouble(row) / weight.asDuckDouble(row);
    prices[slotOf[groups.of[at] ?? 0] ?? 0]?.push(basis === 't' ? price * 1000 : price);
  });
  return prices.map((own) => {
    if (own.length === 0) return null;
    const sorted = new Float64Array(own).sort();
    const at = (quarters: number): number => quartile(sorted, quarters);
    return { min: at(0), q1: at(1), median: at(2), q3: at(3), max: at(4) };
  });
}

/** For each slot, `GOODS_LABEL`. Undefined where the names are too long to keep, or a group's records have none. */
export async function usualProducts(reader: Reader, { marked, slotOf, slots }: Slotted): Promise<string[] | undefined> {
  const { warm, groups, marks } = marked;
  const [column] = (await warm.market.columns({ reader, columns: [keysOf('product')], fiscalStart: undefined })) ?? [];
  if (!column) return undefined;
  const tallies = new Numbering(slots, column.size, marks.length);
  const met: { slot: number; name: string | null; records: number }[] = [];
  warm.rows.forEach((row, at) => {
    const slot = slotOf[groups.of[at] ?? 0] ?? 0;
    if (slot === slots || !((marks[at] ?? 0) & 1)) return;
    const code = column.codes[row] ?? 0;
    (met[tallies.numberOf(slot, code)] ??= { slot, name: column.valueOf(code), records: 0 }).records++;
  });
  const labels: string[] = [];
  for (const [slot, own] of Map.groupBy(met, ({ slot }) => slot)) {
    const named = own.flatMap(({ name, records }) => (name === null ? [] : { name, records }));
    if (named.length === 0) return undefined;
    const { name } = named.reduce((a, b) => ((b.records - a.records || inTextOrder(a.name, b.name)) > 0 ? b : a));
    labels[slot] = named.every((other) => lowered(other.name) === lowered(name)) ? name : name + AND_OTHER_GOODS;
  }
  return labels;
}
