import { Pairs } from './pairs.ts';

export interface Groups {
  /** For each of some rows, the number of its group, or -1 for none. */
  of: Int32Array;
  count: number;
  /** For each group, the place of one of its rows. */
  places: Int32Array;
}

/** Up to so many possible pairs for each row, a table of them all is quicker than hashing. */
const ROOM_PER_ROW = 32;

/** Splits groups by the codes that their rows' records have. `size` is one more than the highest code. */
export function split(
  groups: Pick<Groups, 'of' | 'count'>,
  rows: Int32Array,
  { codes, size }: { codes: Int32Array; size: number },
): Groups {
  const { of: whole } = groups;
  const of = new Int32Array(rows.length);
  const places = new Int32Array(Math.min(rows.length, groups.count * size));
  const table = groups.count * size <= ROOM_PER_ROW * rows.length ? new Int32Array(groups.count * size) : undefined;
  const pairs = new Pairs(table ? 0 : rows.length);
  let count = 0;
  for (let at = 0; at < rows.length; at++) {
    const group = whole[at] ?? -1;
    let part = -1;
    if (group >= 0) {
      const code = codes[rows[at] ?? 0] ?? 0;
      part = table ? (table[group * size + code] ||= count + 1) - 1 : pairs.numberOf(group, code);
      if (part === count) places[count++] = at;
    }
    of[at] = part;
  }
  return { of, count, places: places.subarray(0, count) };
}

/** How many rows each has. */
export function sizesOf({ of, count }: Pick<Groups, 'of' | 'count'>): Int32Array {
  const sizes = new Int32Array(count);
  for (let at = 0; at < of.length; at++) {
    const group = of[at] ?? -1;
    if (group >= 0) sizes[group] = (sizes[group] ?? 0) + 1;
  }
  return sizes;
}
