import type { Grouping } from '../../../contract/trade/field-refs.ts';
import type { Filter } from '../../../contract/trade/query.ts';
import type { Sql } from '../../sql/index.ts';
import { nameKindOf } from '../fields/dimensions.ts';
import type { Reader } from '../gate/reader.ts';
import { hasUsualUnits, type Pricing } from '../sources/priced.ts';
import { asDuckDouble, criteriaOf, keysOf, shownKeys, warmRecords } from '../warm/index.ts';
import type { Cell } from './tally.ts';
import { inTextOrder } from './text-order.ts';
import { addUp } from './warm-cells.ts';
import { MOST_LISTED } from './warm-ranking.ts';

/*
 * For indicators, which rank by rules of their own: a warm market's sums for every value of a key, with no name looked up yet.
 */

export interface PartySums {
  /** As it is stored, as text. */
  party: string | null;
  cells: Cell[];
  /** The cells of the records that pass each of the `parts`. */
  byPart: Cell[][];
}

/** `key` is the `groupingKey` or the `partyKey` of `by`. Undefined where the records are not warm, or the parties too many. */
export async function sumsByParty(
  reader: Reader,
  { by, key, parts = [], ...pricing }: Pricing & { by: Grouping; key: Sql; parts?: Filter[] },
): Promise<PartySums[] | undefined> {
  if (!hasUsualUnits(pricing)) return undefined;
  const bits = [[], ...parts.map((part) => criteriaOf(reader, [part]))];
  const keys = keysOf(by, key);
  const warm = await warmRecords(reader, pricing.filters, [keys, ...bits.flat().map(({ column }) => column)]);
  if (!warm) return undefined;
  const [groups, column] = [warm.groupBy([keys]), warm.column(keys)];
  if (groups.count > MOST_LISTED) return undefined;
  const parties = Array.from(groups.places, (place): PartySums => ({
    party: column.valueOf(warm.codeAt(column, place)),
    cells: [],
    byPart: parts.map(() => []),
  }));
  const slots = { slotOf: warm.market.everyRow, slots: groups.count, bits: bits.length };
  await addUp({ warm, groups, marks: warm.marks(bits) }, slots, (slot, cell, marks) => {
    parties[slot]?.cells.push(cell);
    parties[slot]?.byPart.forEach((own, part) => marks & (2 << part) && own.push(cell));
  });
  return parties;
}

/** Exact, and null where no record has the amount. */
export const sumOfCells = (cells: Cell[], amount: 'value' | 'weight' | 'quantity'): bigint | null =>
  cells.reduce<bigint | null>((sum, { [amount]: own }) => (own === null ? sum : (sum ?? 0n) + own), null);

/** As `CASE WHEN bool_or(…) THEN sum(money)::DOUBLE ELSE 0 END`. */
export function valueOfCells(cells: Cell[]): number | null {
  const sum = sumOfCells(cells, 'value');
  return sum === null ? (cells.length > 0 ? null : 0) : asDuckDouble(sum);
}

/** As `ORDER BY party`. A name's key is a number, and a period's has always eight digits. */
export const inPartyOrder =
  (by: Grouping) =>
  ({ party: a }: Pick<PartySums, 'party'>, { party: b }: Pick<PartySums, 'party'>): number => {
    if (a === null || b === null) return Number(a === null) - Number(b === null);
    return (nameKindOf(by) && a.length - b.length) || inTextOrder(a, b);
  };

/** The rows with the key that callers see in place of their party. */
export async function withShownKeys<Row extends Pick<PartySums, 'party'>>(reader: Reader, by: Grouping, rows: Row[]) {
  const keys = await shownKeys(
    reader,
    by,
    rows.map(({ party }) => party),
  );
  return rows.map(({ party, ...row }, at) => ({ key: keys[at] ?? null, ...row }));
}
