import type { Query } from '../../../contract/trade/query.ts';
import type { Sides } from '../../../contract/trade/sides.ts';
import { readersOfSides } from '../counting/sides.ts';
import type { Reader } from '../gate/reader.ts';
import { aggregate } from './aggregate.ts';
import { allCells, identityOf, type Group } from './groups.ts';
import { figuresOf } from './tally.ts';

/** Who reported the value of each group, and of them all. */
export async function sidesOf(reader: Reader, { filter, by, priceBasis, currency, keywords }: Query) {
  const readers = readersOfSides(reader, filter);
  if (!readers) return undefined;
  const valuesOf = async (own: Reader) => {
    const found = await aggregate(own, { filters: [filter], by, priceBasis, currency, keywords });
    const groups = new Map(found.groups.map(({ keys, cells }) => [identityOf(keys), cells]));
    return (keys?: Group['keys']): number | null =>
      figuresOf(keys ? (groups.get(identityOf(keys)) ?? []) : allCells(found), priceBasis).valueUsd;
  };
  const [filledIn, shipments, exporters] = await Promise.all([
    valuesOf(readers.filledIn),
    valuesOf(readers.shipments),
    valuesOf(readers.exporters),
  ]);
  return (keys?: Group['keys']): Sides => ({
    filledIn: filledIn(keys),
    shipments: shipments(keys),
    exporters: exporters(keys),
  });
}
