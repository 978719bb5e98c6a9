import { isFieldRef } from '../../../contract/trade/field-refs.ts';
import { dateText } from '../../../contract/trade/periods.ts';
import { DAY } from '../../runtime/clock.ts';
import { mapInSlices } from '../../runtime/turns.ts';
import { onlyTime, withoutTime } from '../fields/time-filter.ts';
import type { Reader } from '../gate/reader.ts';
import { hasUsualUnits } from '../sources/priced.ts';
import { byPeriod, criteriaOf, keysOf, Pairs, warmRecords, type Criterion, type WarmRecords } from '../warm/index.ts';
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

/** Adds each marked record to the sums of its group's slot, in cells by marks and by kind. */
async function addUp({ warm, groups, marks }: Marked, slotOf: Int32Array, slots: Sums[], gathering: Gathering) {
  const { rows, market } = warm;
  const cells = new Pairs();
  const cellOf = new Int32Array(rows.length).fill(-1);
  for (let at = 0; at < rows.length; at++) {
    const own = marks[at] ?? 0;
    if (own > 0)
      cellOf[at] = cells.numberOf(slotOf[groups.of[at] ?? 0] ?? 0, (market.kindOf[rows[at] ?? 0] ?? 0) * 256 + own);
  }
  const records = new Int32Array(cells.size);
  const [first, last] = [new Int32Array(cells.size).fill(2 ** 31 - 1), new Int32Array(cells.size).fill(-(2 ** 31))];
  for (let at = 0; at < rows.length; at++) {
    const cell = cellOf[at] ?? -1;
    if (cell < 0) continue;
    const day = market.days[rows[at] ?? 0] ?? 0;
    records[cell] = (records[cell] ?? 0) + 1;
    if (day < (first[cell] ?? 0)) first[cell] = day;
    if (day > (last[cell] ?? 0)) last[cell] = day;
  }
  const money = market.money.sums(rows, cellOf, cells.size);
  const weight = market.weight.sums(rows, cellOf, cells.size);
  const quantity = market.quantity.sums(rows, cellOf, cells.size);

  await mapInSlices(records.keys(), (cell) => {
    const kind = market.kinds[cells.second(cell) >> 8];
    if (!kind) throw new Error('A record is of no kind');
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
    gathering.add(slots[cells.first(cell)] ?? gathering.rest, cellBySigns(sums, isPositive), cells.second(cell) & 255);
  });
}

/** For each slot, how many different values its selected records state. */
function countValues(
  { warm, groups, marks }: Marked,
  slotOf: Int32Array,
  slots: number,
  codes: Int32Array,
): Int32Array {
  const [met, counts] = [new Pairs(), new Int32Array(slots)];
  for (let at = 0; at < marks.length; at++) {
    const slot = slotOf[groups.of[at] ?? 0] ?? -1;
    const code = codes[warm.rows[at] ?? 0];
    if (slot >= 0 && code && (marks[at] ?? 0) & 1) met.numberOf(slot, code);
  }
  for (let pair = 0; pair < met.size; pair++) counts[met.first(pair)] = (counts[met.first(pair)] ?? 0) + 1;
  return counts;
}

function marksOf(warm: WarmRecords, bits: Criterion[][]): Uint8Array {
  const marks = new Uint8Array(warm.rows.length);
  bits.forEach((criteria, bit) => {
    const meets = warm.meets(criteria);
    for (let at = 0; at < marks.length; at++) marks[at] = (marks[at] ?? 0) | ((meets[at] ?? 0) << bit);
  });
  return marks;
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

  const marked = { warm, groups: warm.groupBy(keys), marks: marksOf(warm, bits) };
  const chosen = await (sort ? rankGroups(reader, marked, { ...aggregation, sort }) : allGroups(reader, marked, by));
  if (!chosen) return undefined;
  const gathering = new Gathering(spans);
  const slotOf = new Int32Array(marked.groups.count).fill(-1);
  const slots = await mapInSlices(chosen.shown.entries(), ([slot, { group, keys: shown, ranks }]) => {
    slotOf[group] = slot;
    return gathering.group(shown, ranks);
  });
  await addUp(marked, slotOf, slots, gathering);
  for (const [measure, column] of counted) {
    const counts = countValues(marked, slotOf, slots.length, warm.column(column).codes);
    slots.forEach((group, slot) => {
      if (group.cells.length > 0) group.counts = { ...group.counts, [measure]: counts[slot] };
    });
  }
  return { ...gathering.result(chosen), isCounted: true };
}
