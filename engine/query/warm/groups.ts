import { Numbering } from './pairs.ts';

export interface Groups {
  /** For each of some rows, the number of its group. */
  of: Int32Array;
  count: number;
  /** For each group, the place of one of its rows. */
  places: Int32Array;
}

/** Splits groups by the codes that their rows' records have. `size` is one more than the highest code. */
export function split(
  groups: Pick<Groups, 'of' | 'count'>,
  rows: Int32Array,
  { codes, size }: { codes: Int32Array; size: number },
): Groups {
  const { of: whole } = groups;
  const of = new Int32Array(rows.length);
  const places = new Int32Array(Math.min(rows.length, groups.count * size));
  const parts = new Numbering(groups.count, size, rows.length);
  let count = 0;
  for (let at = 0; at < rows.length; at++) {
    const part = parts.numberOf(whole[at] ?? 0, codes[rows[at] ?? 0] ?? 0);
    if (part === count) places[count++] = at;
    of[at] = part;
  }
  return { of, count, places: places.subarray(0, count) };
}

/** How many rows each has. */
export function sizesOf({ of, count }: Pick<Groups, 'of' | 'count'>): Int32Array {
  const sizes = new Int32Array(count);
  for (let at = 0; at < of.length; at++) {
    const group = of[at] ?? 0;
    sizes[group] = (sizes[group] ?? 0) + 1;
  }
  return sizes;
}
