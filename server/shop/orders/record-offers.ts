import { AppError } from '../../../contract/catalogue.ts';
import { both } from '../../../contract/platform/kit/index.ts';
import {
  covers,
  marketLabel,
  periodLabel,
  recordsIn,
  sameMarket,
  type DataItem,
  type Wish,
} from '../../../contract/shop/orders/index.ts';
import { VALID_MONTHS } from '../../../contract/shop/purchases/index.ts';
import { monthsLater } from '../../../engine/runtime/clock.ts';
import { nameOf } from '../../db/index.ts';
import { priceIn, pricesOf, recordsOf, stockOf } from '../products/index.ts';
import { holdersOf, holdingToExtend, isPaidUp, type Holding } from '../purchases/index.ts';
import { daysBetween } from './credits.ts';
import { faultIf, GONE, type Offer, type Shopper } from './offer.ts';

/** Who would get the seats that are paid for, as delivery will give them. */
function newlySeated(
  { userId, members, holdings, now }: Shopper,
  item: DataItem,
  copy: number,
  own: Holding | undefined,
  renews: boolean,
): number[] {
  if (copy === 1) return [userId];
  const holders = holdersOf(holdings, item, now);
  const free = [...new Set([userId, ...members])].filter((id) => !holders.has(id) && !(own && id === userId));
  const seats = [...(own?.seated ?? []), ...free].slice(renews ? 0 : (own?.seats ?? 0), copy);
  return seats.filter((id) => id !== null);
}

/** Whether the seats that colleagues have ordered, and not got yet, leave nobody to sit in some of these. */
export function isOrderedByColleagues(shopper: Shopper, item: DataItem, copy: number, seats: number): boolean {
  const { colleaguesOrders, members, holdings, buyer, now } = shopper;
  const ordered = colleaguesOrders
    .flatMap(({ grants }) => grants.filter((grant) => grant.kind === 'records'))
    .filter((grant) => grant.startsNow && covers(grant.item, item))
    .reduce((sum, grant) => sum + grant.seats, 0);
  const room = (copy > 1 ? buyer.maxCopies : members.length) - holdersOf(holdings, item, now).size;
  return ordered > 0 && seats <= room && seats > room - ordered;
}

/** A new line, a renewal of a held one, or more seats for it. */
export async function offerOfRecords(shopper: Shopper, item: DataItem, { copy, renew }: Wish): Promise<Offer> {
  const { workspace, userId, buyer, settings, holdings, names, now } = shopper;
  const product = await workspace.db
    .selectFrom('products')
    .selectAll()
    .where('id', '=', item.productId)
    .where('status', '!=', 'proposed')
    .executeTakeFirst();
  if (!product) return { ...GONE, fault: new AppError('productOffShelf') };
  const prices = await pricesOf(workspace.db, product.id);
  const [list, price] = [priceIn(prices, item, 'list'), priceIn(prices, item, buyer.tierFor(copy))];
  const market = (await stockOf(workspace, product)).find((one) => sameMarket(one, item));
  const records = recordsIn(market?.counts ?? {}, item);
  const filter = recordsOf(product, item);

  const own = holdingToExtend(holdings, { userId, item, seats: copy }, now);
  const renewed = renew ? own : undefined;
  const joined = own && !renew && copy > own.seats ? own : undefined;
  const seats = copy - (joined?.seats ?? 0);
  const from = renewed?.until ?? now;
  const termEnd = monthsLater(from, VALID_MONTHS);
  const until = joined?.until ?? termEnd;
  const days = daysBetween(from, until);
  const seatPrice = (ofTerm = 0): number => Math.round((ofTerm * days) / daysBetween(from, termEnd));
  const userIds = newlySeated(shopper, item, copy, own, renew);
  // A part of a held line has no term to extend: it would run beside the whole, and give nothing.
  const isHeld = holdings.some(
    (one) =>
      isPaidUp(one, now) &&
      one.item &&
      covers(one.item, item) &&
      one.seats >= copy &&
      (one === own || one.seated.includes(userId)),
  );
  const shareable = holdingToExtend(holdings, { userId, item, seats: 2 }, now);
  const heldOtherwise = holdersOf(
    holdings.filter((one) => one !== shareable),
    item,
    now,
  ).size;
  return {
    title: nameOf(product),
    detail: both(
      `${marketLabel(item, 'en')} · ${periodLabel(item)}`,
      `${marketLabel(item, 'zh')} · ${periodLabel(item)}`,
    ),
    records,
    maxCopies: Math.max(1, shareable?.seats ?? 1, buyer.maxCopies - heldOtherwise),
    listCny: seatPrice(list) * seats,
    memberCny: seatPrice(price) * seats,
    productId: product.id,
    startTime: renewed?.until ?? null,
    addedSeats: joined ? seats : 0,
    endTime: joined?.until ?? null,
    holders: copy > 1 ? userIds.flatMap((id) => names.get(id) ?? []) : [],
    portions: [{ item, filter, userIds, from, until, records, seatCny: seatPrice(price) }],
    grants: [
      {
        kind: 'records',
        item,
        filter,
        enterpriseId: copy > 1 ? (buyer.enterprise?.enterpriseId ?? null) : null,
        seats,
        downloads: joined ? 0 : settings.downloads_per_line,
        startsNow: !renewed,
        joins: joined && { holdingId: joined.id, until, days },
      },
    ],
    fault:
      faultIf(product.status !== 'onSale', 'productOffShelf') ??
      faultIf(list === undefined, 'periodNotSold') ??
      faultIf(records === 0, 'lineEmpty') ??
      faultIf(isHeld && !renewed, 'alreadyBought') ??
      faultIf(!renewed && isOrderedByColleagues(shopper, item, copy, seats), 'orderedByColleague'),
  };
}
