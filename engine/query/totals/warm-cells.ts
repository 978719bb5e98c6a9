import { dateText } from '../../../contract/trade/periods.ts';
import { DAY } from '../../runtime/clock.ts';
import { mapInSlices } from '../../runtime/turns.ts';
import { exactly, Numbering } from '../warm/index.ts';
import { cellBySigns } from './cells.ts';
import type { Cell } from './tally.ts';
import type { Marked } from './warm-sums.ts';

/** A cell's numbers lie side by side. An amount takes two, its high part and its low one. */
const [MARKED_SLOT, KIND, RECORDS, FIRST_DAY, LAST_DAY, MONEY, WEIGHT, QUANTITY, WIDTH] = [0, 1, 2, 3, 4, 5, 7, 9, 11];

function sumsOf({ warm, groups, marks }: Marked, slotOf: Int32Array, bits: number, cells: Numbering): Float64Array {
  const { rows, market } = warm;
  const { of } = groups;
  const { kindOf, days } = market;
  const { high: moneyHigh, low: moneyLow } = market.money;
  const { high: weightHigh, low: weightLow } = market.weight;
  const { high: quantityHigh, low: quantityLow } = market.quantity;
  let sums = new Float64Array(256 * WIDTH);
  for (let at = 0; at < rows.length; at++) {
    const own = marks[at] ?? 0;
    if (own === 0) continue;
    const row = rows[at] ?? 0;
    const markedSlot = ((slotOf[of[at] ?? 0] ?? 0) << bits) + own;
    const kind = kindOf[row] ?? 0;
    const day = days[row] ?? 0;
    const cell = cells.numberOf(markedSlot, kind) * WIDTH;
    if (cell === sums.length) {
      const more = new Float64Array(4 * cell);
      more.set(sums);
      sums = more;
    }
    const records = sums[cell + RECORDS] ?? 0;
    if (records === 0) {
      sums[cell + MARKED_SLOT] = markedSlot;
      sums[cell + KIND] = kind;
      sums[cell + FIRST_DAY] = sums[cell + LAST_DAY] = day;
    } else if (day > (sums[cell + LAST_DAY] ?? 0)) sums[cell + LAST_DAY] = day;
    else if (day < (sums[cell + FIRST_DAY] ?? 0)) sums[cell + FIRST_DAY] = day;
    sums[cell + RECORDS] = records + 1;
    sums[cell + MONEY] = (sums[cell + MONEY] ?? 0) + (moneyHigh[row] ?? 0);
    sums[cell + MONEY + 1] = (sums[cell + MONEY + 1] ?? 0) + (moneyLow[row] ?? 0);
    sums[cell + WEIGHT] = (sums[cell + WEIGHT] ?? 0) + (weightHigh[row] ?? 0);
    sums[cell + WEIGHT + 1] = (sums[cell + WEIGHT + 1] ?? 0) + (weightLow[row] ?? 0);
    sums[cell + QUANTITY] = (sums[cell + QUANTITY] ?? 0) + (quantityHigh[row] ?? 0);
    sums[cell + QUANTITY + 1] = (sums[cell + QUANTITY + 1] ?? 0) + (quantityLow[row] ?? 0);
  }
  return sums;
}

const dayTexts = new Map<number, string>();

function dayText(day: number): string {
  let text = dayTexts.get(day);
  if (!text) dayTexts.set(day, (text = new Date(day * DAY).toISOString().slice(0, 10)));
  return text;
}

/** Adds the marked rows up in one pass, and gives `take` a cell for each slot of groups, marks and kind. The marks have so many `bits`. */
export async function addUp(
  marked: Marked,
  { slotOf, slots, bits }: { slotOf: Int32Array; slots: number; bits: number },
  take: (slot: number, cell: Cell, marks: number) => void,
): Promise<void> {
  const { kinds } = marked.warm.market;
  const cells = new Numbering(slots << bits, kinds.length, marked.marks.length);
  const all = sumsOf(marked, slotOf, bits, cells);
  const whole = (at: number): number => (all[at] ?? 0) | 0;
  const amount = (at: number): bigint => exactly(all[at] ?? 0, all[at + 1] ?? 0);
  await mapInSlices(Array(cells.size).keys(), (number) => {
    const cell = number * WIDTH;
    const kind = kinds[whole(cell + KIND)];
    if (!kind) throw new Error('A cell has no kind');
    const { precision, unit, currency, hasMoney, hasWeight, isPositive } = kind;
    const sums = {
      records: whole(cell + RECORDS),
      value: hasMoney && currency === null ? amount(cell + MONEY) : null,
      weight: hasWeight ? amount(cell + WEIGHT) : null,
      unit,
      quantity: unit === null ? null : amount(cell + QUANTITY),
      currency,
      unconverted: currency === null ? null : amount(cell + MONEY),
      firstSeen: dateText(dayText(whole(cell + FIRST_DAY)), precision),
      lastSeen: dateText(dayText(whole(cell + LAST_DAY)), precision),
    };
    const markedSlot = whole(cell + MARKED_SLOT);
    take(markedSlot >> bits, cellBySigns(sums, isPositive), markedSlot & ((1 << bits) - 1));
  });
}
