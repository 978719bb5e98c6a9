import type { Filter } from '../../contract/trade/query.ts';
import { headingOf, REPORTERS } from '../records.ts';
import { DATASET } from '../workspace.ts';

export const dataset = [DATASET];
/** As the shop grants them: a heading, from the second largest down, in one market. Some are for the later years only. */
export const PURCHASES = Array.from({ length: 20 }, (_, index): Filter => {
  const market = { reporter: [REPORTERS[index % 4] ?? ''], flow: [index % 3 === 2 ? 'export' : 'import'] };
  const years = [{}, { from: '2021-01', to: '2024-12' }, { from: '2022-01', to: '2024-12' }, {}, {}][index % 5];
  return { include: { dataset, hs: [headingOf(1 + 5 * index)], ...market }, ...years };
});

/** A balance needs both flows of a product, and `PURCHASES` have one of each. These are as many: ten products both ways. */
export const TWO_WAY_PURCHASES = PURCHASES.slice(0, PURCHASES.length / 2).flatMap((purchase) =>
  ['import', 'export'].map((flow): Filter => ({ ...purchase, include: { ...purchase.include, flow: [flow] } })),
);

export const purchaseOf = (run: number, purchases: Filter[]): Filter => purchases[(run * 3) % purchases.length] ?? {};

let asked = 0;

/** Several rows ask about the same records. A further dataset, which has none, keeps a warm market from serving the next. */
export function oneProduct(run: number, purchases = PURCHASES): Filter {
  const { hs, reporter } = purchaseOf(run, purchases).include ?? {};
  return { include: { dataset: [...dataset, `Empty ${++asked}`], hs, reporter } };
}

/** Each run leaves out one more of the first months, so that none repeats another's question. */
export const everything = (run: number): Filter => ({ include: { dataset }, from: `2020-0${1 + run}` });

/** For the owner: markets as large as the purchases, whose headings no other question has. `set` counts from 1 to 4. */
export const unseenMarket = (set: number, run: number): Filter => ({
  include: { dataset, hs: [headingOf(1 + set + 5 * ((run * 3) % 20))], reporter: [REPORTERS[(run * 3) % 4] ?? ''] },
});
