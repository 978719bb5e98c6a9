import { isFieldRef } from '../../../contract/trade/field-refs.ts';
import { mapInSlices, slicing } from '../../runtime/turns.ts';
import { onlyTime, withoutTime } from '../fields/time-filter.ts';
import type { Reader } from '../gate/reader.ts';
import { hasUsualUnits } from '../sources/priced.ts';
import { byPeriod, criteriaOf, keysOf, Numbering, warmRecords, type Column } from '../warm/index.ts';
import type { Aggregation } from './aggregate-sql.ts';
import { Gathering, type Aggregate } from './groups.ts';
import { addUp } from './warm-cells.ts';
import { priceSpreads, usualProducts } from './warm-measures.ts';
import { allGroups, canRank, rankGroups } from './warm-ranking.ts';
import type { Marked } from './warm-sums.ts';

/** For each slot, how many different values its selected records state. */
function countValues({ warm, groups, marks }: Marked, slotOf: Int32Array, slots: number, column: Column): Int32Array {
  const [{ rows }, { of }, { codes, size }] = [warm, groups, column];
  const counts = new Int32Array(slots);
  const met = new Numbering(slots, size, rows.length);
  for (let at = 0; at < rows.length; at++) {
    const code = codes[rows[at] ?? 0] ?? 0;
    if (code === 0 || !((marks[at] ?? 0) & 1)) continue;
    const slot = slotOf[of[at] ?? 0] ?? 0;
    const known = met.size;
    if (met.numberOf(slot, code) === known) counts[slot] = (counts[slot] ?? 0) + 1;
  }
  return counts;
}

/** `aggregate` over a market that is kept warm. Undefined where there is none, or DuckDB has to do it. */
export async function aggregateWarm(reader: Reader, aggregation: Aggregation): Promise<Aggregate | undefined> {
  const { by, filters, spans = [], counted = [], wanted = [] } = aggregation;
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
  await addUp(marked, { slotOf, slots: slots.length + 1, bits: bits.length }, (slot, cell, marks) =>
    gathering.add(slots[slot] ?? gathering.rest, cell, marks),
  );
  for (const [measure, column] of counted) {
    await pause();
    const counts = countValues(marked, slotOf, slots.length + 1, warm.column(column));
    slots.forEach((group, slot) => {
      if (group.cells.length > 0) group.measured = { ...group.measured, [measure]: counts[slot] };
    });
  }
  const slotted = { marked, slotOf, slots: slots.length };
  const spreads = wanted.includes('priceSpread') ? priceSpreads(slotted, aggregation.priceBasis) : undefined;
  const labels = wanted.includes('label') ? await usualProducts(reader, slotted) : undefined;
  slots.forEach((group, slot) => {
    if (group.cells.length === 0) return;
    if (spreads) group.measured = { ...group.measured, priceSpread: spreads[slot] ?? null };
    if (labels) group.measured = { ...group.measured, label: labels[slot] };
  });
  return { ...gathering.result(chosen), measures: wanted.filter((measure) => measure !== 'label' || labels) };
}
