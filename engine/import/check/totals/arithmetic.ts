import { TOLERANCE } from '../statistics.ts';

/** One name's amounts, in the same cells for all names. NaN where the file does not have the name in that period. */
export interface Series {
  amounts: Float64Array;
  sum: number;
}

export interface Fit {
  /** The members are within the tolerance of the total. */
  isClose: boolean;
  /** They equal it but for rounding. */
  isExact: boolean;
  /** The cells that agree. Those in the same proportions count once. */
  cells: number;
  /** How unlikely that is to be chance. Each bit halves the odds. */
  bits: number;
}

const MAX_SEARCH_STEPS = 20_000;

/** Cells beyond one for each name. A sum that is found in them is then checked in all. */
const SPARE_CELLS = 40;

function dot(a: Float64Array, b: Float64Array): number {
  let sum = 0;
  for (let cell = 0; cell < a.length; cell++) sum += (a[cell] ?? 0) * (b[cell] ?? 0);
  return sum;
}

const at = ({ amounts }: Series, cell: number): number => amounts[cell] || 0;

export function sumOf(all: Series[], cells: number): Float64Array {
  const sums = new Float64Array(cells);
  for (const series of all) for (let cell = 0; cell < cells; cell++) sums[cell] = (sums[cell] ?? 0) + at(series, cell);
  return sums;
}

export const addUp = (amounts: Float64Array): number => amounts.reduce((sum, amount) => sum + (amount || 0), 0);

/** How far a sum of so many figures, each rounded to `step`, may miss its total. */
const roundingOf = (total: number, terms: number, step: number): number =>
  Math.max(total * 1e-9, Math.min(step * (Math.sqrt(terms) + 0.5), total * TOLERANCE));

export function fitOf(total: Series, members: Series[], step: number): Fit {
  const sums = sumOf(members, total.amounts.length);
  const proportions = new Set<string>();
  let [covered, missed, exact, bits] = [0, 0, 0, 0];
  for (const [cell, own] of total.amounts.entries()) {
    if (Number.isNaN(own) || members.every(({ amounts }) => Number.isNaN(amounts[cell]))) continue;
    const error = Math.abs(own - (sums[cell] ?? 0));
    covered += own;
    missed += error;
    if (own <= 0 || error > own * TOLERANCE) continue;
    const isExact = error <= roundingOf(own, members.length, step);
    if (isExact) exact += own;
    const shares = members.slice(0, 3).map((member) => (at(member, cell) / own).toFixed(9));
    const proportion = members.length > 1 ? shares.join() : String(own);
    if (proportions.has(proportion)) continue;
    proportions.add(proportion);
    // Trade moves together, so being merely near is less of a surprise in a further cell.
    bits += Math.max(0, Math.log2((isExact ? own : own / 10) / Math.max(2 * error, step)));
  }
  const isClose = covered >= total.sum / 2 && missed <= covered * TOLERANCE;
  return { isClose, isExact: isClose && exact >= covered * 0.9, cells: proportions.size, bits };
}

/** Whether the part is nowhere larger than the whole, and is somewhere beside it. */
export function fitsWithin(part: Series, whole: Series, step: number): boolean {
  let meets = false;
  for (let cell = 0; cell < whole.amounts.length; cell++) {
    const [own, most = NaN] = [at(part, cell), whole.amounts[cell]];
    if (own > most * (1 + TOLERANCE) + Math.min(step, own / 10)) return false;
    meets ||= own > 0 && most > 0;
  }
  return meets;
}

/** Some of the candidates that add up to the total in every cell, if a bounded search finds them. */
export function subsetAddingUp<Each extends Series>(
  total: Series,
  candidates: Each[],
  step: number,
): Each[] | undefined {
  const cells = [...total.amounts.keys()].filter((cell) => at(total, cell) > 0).slice(0, 12);
  const sorted = candidates.toSorted((a, b) => b.sum - a.sum);
  const slack = cells.map((cell) => roundingOf(at(total, cell), sorted.length, step));
  const beyond = sorted.map((_, from) =>
    cells.map((cell) => sorted.slice(from).reduce((sum, each) => sum + at(each, cell), 0)),
  );
  let steps = 0;
  function search(from: number, left: number[], taken: Each[]): Each[] | undefined {
    if (++steps > MAX_SEARCH_STEPS || left.some((amount, index) => amount < -(slack[index] ?? 0))) return undefined;
    if (left.every((amount, index) => amount <= (slack[index] ?? 0)) && fitOf(total, taken, step).isClose) return taken;
    const next = sorted[from];
    if (!next || left.some((amount, index) => amount > (beyond[from]?.[index] ?? 0) + (slack[index] ?? 0)))
      return undefined;
    const after = cells.map((cell, index) => (left[index] ?? 0) - at(next, cell));
    return search(from + 1, after, [...taken, next]) ?? search(from + 1, left, taken);
  }
  return search(
    0,
    cells.map((cell) => at(total, cell)),
    [],
  );
}

/**
 * Where there are more cells than names, finds each name that is a sum of smaller ones, however many they are and
 * wherever they stand: such a name adds no direction to the space that the smaller ones span.
 */
export function sumsBySpan<Each extends Series>(all: Each[], step: number): Map<Each, Each[]> {
  const found = new Map<Each, Each[]>();
  const spanning: Each[] = [];
  /** Unit vectors at right angles, each with its make-up from `spanning`. */
  const basis: { vector: Float64Array; shares: number[] }[] = [];
  for (const series of all.toSorted((a, b) => a.sum - b.sum)) {
    const left = series.amounts.slice(0, all.length + SPARE_CELLS).map((amount) => amount || 0);
    if (basis.length >= left.length - 2) break;
    const length = Math.sqrt(dot(left, left));
    const shares = spanning.map(() => 0);
    for (const base of basis) {
      const along = dot(left, base.vector);
      for (let cell = 0; cell < left.length; cell++) left[cell] = (left[cell] ?? 0) - along * (base.vector[cell] ?? 0);
      for (const [index, share] of base.shares.entries()) shares[index] = (shares[index] ?? 0) + along * share;
    }
    const rest = Math.sqrt(dot(left, left));
    const members = spanning.filter((_, index) => Math.round(shares[index] ?? 0) === 1);
    if (rest <= length * TOLERANCE && members.length > 0 && fitOf(series, members, step).isClose)
      found.set(series, members);
    else if (rest > length * 1e-9) {
      spanning.push(series);
      basis.push({
        vector: left.map((amount) => amount / rest),
        shares: [...shares.map((share) => -share / rest), 1 / rest],
      });
    }
  }
  return found;
}
