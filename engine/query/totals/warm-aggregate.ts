import { isFieldRef } from '../../../contract/trade/field-refs.ts';
import { dateText } from '../../../contract/trade/periods.ts';
import { DAY } from '../../runtime/clock.ts';
import { mapInSlices, slicing } from '../../runtime/turns.ts';
import { onlyTime, withoutTime } from '../fields/time-filter.ts';
import type { Reader } from '../gate/reader.ts';
import { hasUsualUnits } from '../sources/priced.ts';
import { byPeriod, criteriaOf, keysOf, sizesOf, split, warmRecords, type Column, type Groups } from '../warm/index.ts';
import type { Aggregation } from './aggregate-sql.ts';
import { cellBySigns } from './cells.ts';
import { Gathering, type Aggregate, type Sums } from './groups.ts';
import { allGroups, canRank, rankGroups } from './warm-ranking.ts';
import type { Marked } from './warm-sums.ts';

const dayTexts = new Map<number, string>();

function dayText(day: number): string {
  const text = dayTexts.get(day) ?? new Date(day * DAY).toISOString().slice(0, 10);
  dayTexts.set(day, text);
  return text;
}

/** For each row, its group's slot and its marks as one number. Without any of the `wanted` marks, it is -1. */
function slotsAndMarks({ groups, marks }: Marked, slotOf: Int32Array, bits: number, wanted: number): Int32Array {
  const both = new Int32Array(marks.length);
  for (let at = 0; at < marks.length; at++) {
    const own = (marks[at] ?? 0) & wanted;
    both[at] = own ? ((slotOf[groups.of[at] ?? 0] ?? 0) << bits) + (own & ((1 << bits) - 1)) : -1;
  }
  return both;
}

function firstAndLastDays(days: Int32Array, rows: Int32Array, { of, count }: Groups): [Int32Array, Int32Array] {
  const [first, last] = [new Int32Array(count).fill(2 ** 31 - 1), new Int32Array(count).fill(-(2 ** 31))];
  for (let at = 0; at < rows.length; at++) {
    const group = of[at] ?? -1;
    if (group < 0) continue;
    const day = days[rows[at] ?? 0] ?? 0;
    if (day < (first[group] ?? 0)) first[group] = day;
    if (day > (last[group] ?? 0)) last[group] = day;
  }
  return [first, last];
}

/** Adds each marked record to the sums in its group's slot, in cells by marks and by kind. */
async function addUp(marked: Marked, slotOf: Int32Array, slots: Sums[], gathering: Gathering): Promise<void> {
  const { rows, market } = marked.warm;
  const bits = 1 + gathering.rest.bySpan.length;
  const pause = slicing();
  const of = slotsAndMarks(marked, slotOf, bits, 255);
  const cells = split({ of, count: slots.length << bits }, rows, { codes: market.kindOf, size: market.kinds.length });
  await pause();
  const records = sizesOf(cells);
  const [first, last] = firstAndLastDays(market.days, rows, cells);
  await pause();
  const money = market.money.sums(rows, cells.of, cells.count);
  const weight = market.weight.sums(rows, cells.of, cells.count);
  const quantity = market.quantity.sums(rows, cells.of, cells.count);

  await mapInSlices(cells.places.keys(), (cell) => {
    const place = cells.places[cell] ?? 0;
    const [kind, slot] = [market.kinds[market.kindOf[rows[place] ?? 0] ?? 0], slots[(of[place] ?? 0) >> bits]];
    if (!kind || !slot) throw new Error('A cell has no kind or no group');
    const { precision, unit, currency, hasMoney, hasWeight, isPositive } = kind;
    const sums = {
      records: records[cell] ?? 0,
      value: hasMoney && currency === null ? money.exactly(cell) : null,
      weight: hasWeight ? weight.exactly(cell) : null,
      unit,
      quantity: unit === null ? null : quantity.exactly(cell),
      currency,
      unconverted: currency === null ? null : money.exactly(cell),
      firstSeen: dateText(dayText(first[cell] ?? 0), precision),
      lastSeen: dateText(dayText(last[cell] ?? 0), precision),
    };
    gathering.add(slot, cellBySigns(sums, isPositive), marked.marks[place] ?? 0);
  });
}

/** For each slot, how many different values its selected records state. */
function countValues(marked: Marked, slotOf: Int32Array, slots: number, column: Column): Int32Array {
  const { warm } = marked;
  const of = slotsAndMarks(marked, slotOf, 0, 1);
  const { places } = split({ of, count: slots }, warm.rows, column);
  for (let at = 0; at < places.length; at++)
    places[at] = warm.codeAt(column, places[at]) === 0 ? -1 : (of[places[at] ?? 0] ?? -1);
  return sizesOf({ of: places, count: slots });
}

/** `aggregate` over a market that is kept warm. Undefined where there is none, or DuckDB has to do it. */
export async function aggregateWarm(reader: Reader, aggregation: Aggregation): Promise<Aggregate | undefined> {
  const { by, filters, spans = [], counted = [] } = aggregation;
  const sort = by.length > 0 ? aggregation.sort : undefined;
  if (!hasUsualUnits(aggregation) || (sort && (isFieldRef(sort.by) || !canRank(sort.by)))) return undefined;
  // The spans take in records that the filters' dates leave out.
  const bits = [
    spans.length > 0 ? criteriaOf(reader, filters.map(onlyTime)) : [],
    ...spans.map((span) => [byPeriod((period) => span.includes(period))]),
  ];
  const keys = by.map((field) => keysOf(field));
  const warm = await warmRecords(reader, spans.length > 0 ? filters.map(withoutTime) : filters, [
    ...keys,
    ...bits.flat().map(({ column }) => column),
    ...counted.map(([, column]) => column),
  ]);
  if (!warm) return undefined;

  const pause = slicing();
  const marked = { warm, groups: warm.groupBy(keys), marks: warm.marks(bits) };
  await pause();
  const chosen = await (sort ? rankGroups(reader, marked, { ...aggregation, sort }) : allGroups(reader, marked, by));
  if (!chosen) return undefined;
  const gathering = new Gathering(spans);
  const slotOf = new Int32Array(marked.groups.count).fill(chosen.shown.length);
  const slots = await mapInSlices(chosen.shown.entries(), ([slot, { group, keys: shown, ranks }]) => {
    slotOf[group] = slot;
    return gathering.group(shown, ranks);
  });
  await addUp(marked, slotOf, [...slots, gathering.rest], gathering);
  for (const [measure, column] of counted) {
    await pause();
    const counts = countValues(marked, slotOf, slots.length + 1, warm.column(column));
    slots.forEach((group, slot) => {
      if (group.cells.length > 0) group.counts = { ...group.counts, [measure]: counts[slot] };
    });
  }
  return { ...gathering.result(chosen), isCounted: true };
}
