import { AppError } from '../../../contract/catalogue.ts';
import { itemKey, MONTHS_IN } from '../../../contract/orders/index.ts';
import { DAY } from '../../config.ts';
import { priceIn, pricesOf } from '../products/index.ts';
import { isPaidUp } from '../purchases/index.ts';
import { mayShare, sharedCounts } from './clashes.ts';
import type { Access, Portion, Quote, Shopper } from './offer.ts';

export const daysBetween = (from: number, until: number): number => Math.max(0, Math.ceil((until - from) / DAY));

function heldAccess({ holdings, now }: Shopper): Access[] {
  return holdings.flatMap((holding) => {
    const { item, terms, seated, until } = holding;
    const filter = terms.at(-1)?.filter;
    return item && filter && isPaidUp(holding, now)
      ? { item, filter, until, userIds: seated.filter((id) => id !== null) }
      : [];
  });
}

/**
 * For one person's seat: the share of its records that they have anyway, for the share of its days that they have them.
 * No line takes off more than its own price, or a cheap month would buy most of a year.
 */
async function seatCredit(
  { workspace, buyer }: Shopper,
  portion: Portion,
  known: Access[],
  userId: number,
): Promise<{ cny: number; isWhole: boolean }> {
  const { from, until, records, seatCny } = portion;
  const near = known
    .filter((access) => access.userIds.includes(userId) && access.until > from && mayShare(portion, access))
    .sort((a, b) => b.until - a.until);
  const counts = await sharedCounts(workspace, portion, near);
  let cny = 0;
  for (const [index, { item, until: heldUntil }] of near.entries()) {
    const count = counts[index] ?? 0;
    if (count === 0) continue;
    const ownPrice = priceIn(await pricesOf(workspace.db, item.productId), item, buyer.tierFor(1)) ?? Infinity;
    const days = Math.min(1, daysBetween(from, heldUntil) / daysBetween(from, until));
    cny += Math.min((seatCny * count) / records, ownPrice) * days;
  }
  return { cny, isWhole: counts.reduce((sum, count) => sum + count, 0) >= records };
}

async function creditOf(shopper: Shopper, { portions, addedSeats, copy }: Quote, known: Access[]) {
  const seats = [];
  for (const portion of portions)
    for (const userId of portion.userIds) seats.push(await seatCredit(shopper, portion, known, userId));
  return {
    cny: Math.round(seats.reduce((sum, { cny }) => sum + cny, 0)),
    addsNothing: seats.length >= (addedSeats || copy) && seats.every(({ isWhole }) => isWhole),
  };
}

const months = ({ item }: Quote): number => (item.kind === 'data' ? MONTHS_IN[item.freqType] : 0);

/** What includes others comes before them. */
const byBreadth = (a: Quote, b: Quote): number =>
  Number(b.item.kind === 'pack') - Number(a.item.kind === 'pack') ||
  (b.records ?? 0) - (a.records ?? 0) ||
  months(b) - months(a);

/** Prices each of the quotes without what is held, or is in another of them. A line that would add nothing is at fault. */
export async function withCredits(shopper: Shopper, quotes: Quote[]): Promise<Quote[]> {
  const held = heldAccess(shopper);
  const [known, keys, priced] = [[...held], new Set<string>(), new Map<Quote, Quote>()];
  for (const one of quotes.filter(({ fault }) => !fault).sort(byBreadth)) {
    const { cny, addsNothing } = await creditOf(shopper, one, known);
    // A pack has files too, and a renewal has other days.
    const isNeedless = addsNothing && one.item.kind === 'data' && one.startTime === null;
    if (isNeedless || keys.has(itemKey(one.item))) {
      const isHeld = isNeedless && (await creditOf(shopper, one, held)).addsNothing;
      priced.set(one, { ...one, fault: new AppError(isHeld ? 'alreadyBought' : 'alreadyInCart') });
      continue;
    }
    const creditCny = Math.min(cny, one.memberCny);
    priced.set(one, { ...one, creditCny, memberCny: one.memberCny - creditCny });
    keys.add(itemKey(one.item));
    known.push(...one.portions);
  }
  return quotes.map((one) => priced.get(one) ?? one);
}
