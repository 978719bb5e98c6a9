import { AppError } from '../../../contract/catalogue.ts';
import { itemKey, MONTHS_IN } from '../../../contract/shop/orders/index.ts';
import { DAY } from '../../../engine/runtime/clock.ts';
import { priceIn, pricesOf } from '../products/index.ts';
import { isPaidUp, termsPayingFor, type Grant, type HeldLine } from '../purchases/index.ts';
import { mayShare, sharedCounts } from './clashes.ts';
import type { Access, Portion, Quote, Shopper } from './offer.ts';

export const daysBetween = (from: number, until: number): number => Math.max(0, Math.ceil((until - from) / DAY));

/** What one held term takes off one portion's price. */
interface Share {
  portion: Portion;
  termId: number;
  cny: number;
}

function heldAccess({ holdings, now }: Shopper): Access[] {
  return holdings.flatMap((holding) => {
    const { item } = holding;
    const filter = holding.terms.at(-1)?.filter;
    if (!item || !filter || !isPaidUp(holding, now)) return [];
    return holding.seated
      .filter((userId) => userId !== null)
      .map((userId) => {
        const terms = termsPayingFor(holding, userId, now);
        const until = Math.max(0, ...terms.map(({ valid_until }) => valid_until));
        return { item, filter, until, terms, userIds: [userId] };
      });
  });
}

function sharesOf(portion: Portion, terms: HeldLine[], cny: number): Share[] {
  const overlap = ({ valid_from, valid_until }: HeldLine): number =>
    Math.max(0, Math.min(valid_until, portion.until) - Math.max(valid_from, portion.from));
  const whole = terms.reduce((sum, term) => sum + overlap(term), 0);
  return terms.filter(overlap).map((term) => ({ portion, termId: term.id, cny: (cny * overlap(term)) / whole }));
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
): Promise<{ cny: number; shares: Share[]; isWhole: boolean }> {
  const { from, until, records, seatCny } = portion;
  const near = known
    .filter((access) => access.userIds.includes(userId) && access.until > from && mayShare(portion, access))
    .sort((a, b) => b.until - a.until);
  const counts = await sharedCounts(workspace, portion, near);
  let cny = 0;
  const shares: Share[] = [];
  for (const [index, { item, until: heldUntil, terms = [] }] of near.entries()) {
    const count = counts[index] ?? 0;
    if (count === 0) continue;
    const ownPrice = priceIn(await pricesOf(workspace.db, item.productId), item, buyer.tierFor(1)) ?? Infinity;
    const days = Math.min(1, daysBetween(from, heldUntil) / daysBetween(from, until));
    const off = Math.min((seatCny * count) / records, ownPrice) * days;
    cny += off;
    shares.push(...sharesOf(portion, terms, off));
  }
  return { cny, shares, isWhole: counts.reduce((sum, count) => sum + count, 0) >= records };
}

async function creditOf(shopper: Shopper, { portions, addedSeats, copy }: Quote, known: Access[]) {
  const seats = [];
  for (const portion of portions)
    for (const userId of portion.userIds) seats.push(await seatCredit(shopper, portion, known, userId));
  return {
    cny: Math.round(seats.reduce((sum, { cny }) => sum + cny, 0)),
    shares: seats.flatMap(({ shares }) => shares),
    addsNothing: seats.length >= (addedSeats || copy) && seats.every(({ isWhole }) => isWhole),
  };
}

/** Each grant of records, which is the portion at its index, learns how much of its term the held ones paid for. */
const creditedGrants = ({ grants, portions }: Quote, shares: Share[]): Grant[] =>
  grants.map((grant, index) => {
    const own = shares.filter(({ portion, cny }) => portion === portions[index] && cny > 0);
    if (grant.kind !== 'records' || own.length === 0) return grant;
    const credits = own.map(({ portion: { from, until, seatCny }, termId, cny }) => ({
      termId,
      ms: Math.round(((until - from) * cny) / (seatCny * grant.seats)),
    }));
    return { ...grant, credits };
  });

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
    const { cny, shares, addsNothing } = await creditOf(shopper, one, known);
    // A pack has files too, and a renewal has other days.
    const isNeedless = addsNothing && one.item.kind === 'data' && one.startTime === null;
    if (isNeedless || keys.has(itemKey(one.item))) {
      const isHeld = isNeedless && (await creditOf(shopper, one, held)).addsNothing;
      priced.set(one, { ...one, fault: new AppError(isHeld ? 'alreadyBought' : 'alreadyInCart') });
      continue;
    }
    const creditCny = Math.min(cny, one.memberCny);
    priced.set(one, { ...one, creditCny, memberCny: one.memberCny - creditCny, grants: creditedGrants(one, shares) });
    keys.add(itemKey(one.item));
    known.push(...one.portions);
  }
  return quotes.map((one) => priced.get(one) ?? one);
}
