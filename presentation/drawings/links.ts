/** A stage's leading keys with their totals. One more node, after them, stands for all others. */
export type Stage = { key: string | null; amount: number }[];

export interface Link {
  /** Places in the two stages. A stage's length is its "Others". */
  from: number;
  to: number;
  amount: number;
}

const sum = (amounts: number[]): number => amounts.reduce((total, amount) => total + amount, 0);

/** Every link between two stages, so that they sum to the total. What touches "Others" is what the leaders' links leave. */
export function linksBetween(
  left: Stage,
  right: Stage,
  total: number,
  between: (left: string | null, right: string | null) => number,
): Link[] {
  const direct = left.flatMap((a, from) => right.map((b, to) => ({ from, to, amount: between(a.key, b.key) })));
  const rest = (amount: number, isOwn: (link: Link) => boolean): number =>
    amount - sum(direct.filter(isOwn).map((link) => link.amount));
  const links = [
    ...direct,
    ...left.map(({ amount }, from) => ({ from, to: right.length, amount: rest(amount, (link) => link.from === from) })),
    ...right.map(({ amount }, to) => ({ from: left.length, to, amount: rest(amount, (link) => link.to === to) })),
  ];
  const last = { from: left.length, to: right.length, amount: total - sum(links.map(({ amount }) => amount)) };
  // Subtraction leaves crumbs where there is nothing.
  return [...links, last].filter(({ amount }) => Math.abs(amount) > Math.abs(total) * 1e-12);
}
