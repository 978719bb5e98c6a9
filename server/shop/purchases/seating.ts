import type { Selectable } from 'kysely';
import { z } from 'zod';
import { covers, itemKey, type DataItem } from '../../../contract/shop/orders/index.ts';
import type { Filter } from '../../../contract/trade/query.ts';
import { fromJson, type Tables } from '../../db/index.ts';

export type HeldLine = Omit<Selectable<Tables['entitlements']>, 'filter' | 'item'> & {
  filter: Filter;
  item: DataItem | null;
};

/** A line with its renewals and added seats. */
export interface Holding {
  /** That of its first term. */
  id: number;
  item: DataItem | null;
  enterpriseId: number | null;
  trial: boolean;
  terms: HeldLine[];
  until: number;
  /** How many it has now. */
  seats: number;
  /** How many it has now or will have. */
  mostSeats: number;
  /** Who sits, from the first seat on. `null` is a seat that is kept free. */
  seated: (number | null)[];
  /** Chooses who sits: the buyer, or once they have left, the member of longest standing. */
  manager: number | undefined;
}

const seatedSchema = z.array(z.number().nullable());

export const isRunning = ({ valid_from, valid_until }: HeldLine, now: number): boolean =>
  valid_from <= now && now < valid_until;

/** The seats of the whole line at the moment of this term that is nearest to now. */
function seatsDuring(terms: HeldLine[], term: HeldLine, now: number): number {
  const moment = Math.min(Math.max(now, term.valid_from), term.valid_until - 1);
  const added = terms.filter((one) => one.added && one !== term && isRunning(one, moment));
  const base = term.added ? terms.find((one) => !one.added && isRunning(one, moment)) : undefined;
  return [term, ...added, ...(base ? [base] : [])].reduce((sum, { seats }) => sum + seats, 0);
}

function holdingOf(id: number, terms: HeldLine[], members: number[], now: number): Holding[] {
  const [first] = terms;
  if (!first) return [];
  const ahead = terms.filter(({ valid_until }) => valid_until > now);
  const counts = (ahead.length > 0 ? ahead : terms.slice(-1)).map((term) => seatsDuring(terms, term, now));
  const mostSeats = Math.max(...counts);
  const own = terms.filter(({ added }) => !added);
  const stored = terms.findLast(({ seated }) => seated !== null)?.seated;
  const chosen = stored ? fromJson(seatedSchema, stored) : [first.user_id];
  const isShared = first.enterprise_id !== null;
  return [
    {
      id,
      item: first.item,
      enterpriseId: first.enterprise_id,
      trial: first.trial === 1,
      terms,
      until: Math.max(...(own.length > 0 ? own : terms).map(({ valid_until }) => valid_until)),
      seats: counts[0] ?? mostSeats,
      mostSeats,
      seated: isShared
        ? chosen.filter((one) => one === null || members.includes(one)).slice(0, mostSeats)
        : [first.user_id],
      manager: !isShared || members.includes(first.user_id) ? first.user_id : members[0],
    },
  ];
}

export const isPaidUp = ({ trial, until }: Holding, now: number): boolean => !trial && until > now;

/** Who has all of the item by one of these holdings. */
export function holdersOf(holdings: Holding[], item: DataItem | null, now: number): Set<number> {
  const covering = holdings.filter((one) => isPaidUp(one, now) && one.item && item && covers(one.item, item));
  return new Set(covering.flatMap(({ seated }) => seated.filter((userId) => userId !== null)));
}

/** A seat that nobody was given goes to the member of longest standing who does not hold the line already. */
export function holdingsOf(terms: HeldLine[], members: number[], now: number): Holding[] {
  const holdings = [...Map.groupBy(terms, ({ id, first_id }) => first_id ?? id)].flatMap(([id, own]) =>
    holdingOf(id, own, members, now),
  );
  for (const holding of holdings) {
    const { enterpriseId, seated, mostSeats, item } = holding;
    if (enterpriseId === null || seated.length === mostSeats) continue;
    const taken = holdersOf(holdings, item, now);
    const free = members.filter((userId) => !taken.has(userId) && !seated.includes(userId));
    holding.seated = [...seated, ...free].slice(0, mostSeats);
  }
  return holdings;
}

/** The terms of a holding in which the user has a seat. */
export function termsFor({ terms, seated }: Holding, userId: number, now: number): HeldLine[] {
  const place = seated.indexOf(userId);
  return place < 0 ? [] : terms.filter((term) => place < seatsDuring(terms, term, now));
}

/** Of those, the ones that bought the user's own seat. */
export function termsPayingFor(holding: Holding, userId: number, now: number): HeldLine[] {
  const place = holding.seated.indexOf(userId);
  const baseSeats = holding.terms.find((term) => !term.added && isRunning(term, now))?.seats ?? 0;
  return termsFor(holding, userId, now).filter(({ added, seats }) => (added ? place >= baseSeats : place < seats));
}

/** The holding of exactly this item that an order of so many seats by this user would renew or add to. */
export function holdingToExtend(
  holdings: Holding[],
  { userId, item, seats }: { userId: number; item: DataItem; seats: number },
  now: number,
): Holding | undefined {
  const isShared = (one: Holding): number => Number(seats > 1 && one.enterpriseId !== null);
  return holdings
    .filter((one) => isPaidUp(one, now) && one.item && itemKey(one.item) === itemKey(item))
    .filter((one) => one.seated.includes(userId) || (seats > 1 && one.manager === userId))
    .sort((a, b) => isShared(b) - isShared(a) || b.until - a.until)[0];
}
