import { AppError } from '../../../contract/catalogue.ts';
import { MAX_COPIES, type Wish } from '../../../contract/shop/orders/index.ts';
import { fill, TEXTS } from '../../../contract/texts/index.ts';
import { nameOf } from '../../db/index.ts';
import type { Workspace } from '../../workspace.ts';
import { membershipsOf } from '../../accounts/enterprises/index.ts';
import { buyerOf, shopSettings } from '../products/index.ts';
import { namesOf, standingOf } from '../purchases/index.ts';
import { clashFault, clashOf, orderedBy } from './clashes.ts';
import { withCredits } from './credits.ts';
import { faultIf, GONE, type Offer, type Quote, type Shopper } from './offer.ts';
import { offerOfRecords } from './record-offers.ts';

export type { Quote, Shopper };

export async function shopperOf(workspace: Workspace, userId: number): Promise<Shopper> {
  const { db, clock } = workspace;
  const now = clock.now();
  // Read in the order in which an order moves, so that one which moves meanwhile is not missed.
  const last = await db
    .selectFrom('orders')
    .select((row) => row.fn.max('id').as('id'))
    .where('user_id', '=', userId)
    .executeTakeFirst();
  const openOrders = await orderedBy(db, [userId], 'open');
  const standing = await standingOf(db, userId, now, 'every');
  return {
    ...{ workspace, userId, now, openOrders, ...standing },
    colleaguesOrders: await orderedBy(
      db,
      standing.members.filter((id) => id !== userId),
      'open',
    ),
    lastOrderId: last?.id ?? 0,
    names: await namesOf(db, standing.members),
    buyer: await buyerOf(db, userId, now),
    settings: await shopSettings(db),
  };
}

async function offerOfMembership({ workspace, userId, buyer, now }: Shopper, memberTypeId: number): Promise<Offer> {
  const type = await workspace.db
    .selectFrom('member_types')
    .selectAll()
    .where('id', '=', memberTypeId)
    .where('on_sale', '=', 1)
    .executeTakeFirst();
  if (!type) return { ...GONE, fault: new AppError('productOffShelf') };
  const { months, downloads, price, kind } = type;
  const enterpriseId = kind === 'institutional' ? (buyer.enterprise?.enterpriseId ?? null) : null;
  const terms = (await membershipsOf(workspace.db, userId, now)).filter((term) => term.enterprise_id === enterpriseId);
  return {
    ...GONE,
    startTime: terms.at(-1)?.valid_until ?? null,
    title: nameOf(type),
    detail: fill(TEXTS.orders.offers.months, { months }),
    listCny: price,
    memberCny: price,
    grants: [{ kind: 'membership', memberTypeId, enterpriseId, months, downloads }],
    fault: faultIf(kind === 'institutional' && enterpriseId === null, 'needsEnterprise'),
  };
}

function offerOfDownloads({ settings }: Shopper, count: number): Offer {
  const price = settings.download_price * count;
  return {
    ...GONE,
    title: TEXTS.orders.offers.downloads.title,
    detail: TEXTS.orders.offers.downloads.detail,
    maxCopies: MAX_COPIES,
    listCny: price,
    memberCny: price,
    grants: [{ kind: 'downloads', count }],
  };
}

async function offerOf(shopper: Shopper, wish: Wish): Promise<Offer> {
  const { item } = wish;
  if (item.kind === 'data') return offerOfRecords(shopper, item, wish);
  if (item.kind === 'pack') return shopper.workspace.needs.offerOfPack(shopper, item.productPackageId, wish);
  if (item.kind === 'webinar') return shopper.workspace.needs.offerOfWebinar(shopper, item.webinarId);
  if (item.kind === 'forecast') return shopper.workspace.needs.offerOfForecast(shopper, item.forecastId, wish);
  return item.kind === 'membership'
    ? offerOfMembership(shopper, item.memberTypeId)
    : offerOfDownloads(shopper, wish.copy);
}

/** One wish by itself, before credits. */
export async function quote(shopper: Shopper, wish: Wish): Promise<Quote> {
  const offer = await offerOf(shopper, wish);
  return {
    ...wish,
    ...offer,
    fault: offer.fault ?? faultIf(wish.copy > offer.maxCopies, 'tooManyCopies', { limit: offer.maxCopies }),
  };
}

/** Wishes that would be paid together, each without what is held or is in another. */
export async function quoteTogether(shopper: Shopper, wishes: Wish[]): Promise<Quote[]> {
  return withCredits(shopper, await Promise.all(wishes.map((wish) => quote(shopper, wish))));
}

/** The same for an order, which must also have nothing of one that is still open. */
export async function quoteOrder(shopper: Shopper, wishes: Wish[]): Promise<Quote[]> {
  const quoteOne = async (wish: Wish): Promise<Quote> => {
    const one = await quote(shopper, wish);
    const clash = one.fault ? undefined : await clashOf(shopper.workspace, one, shopper.openOrders);
    return clash ? { ...one, fault: clashFault(clash) } : one;
  };
  return withCredits(shopper, await Promise.all(wishes.map(quoteOne)));
}

/** Throws the first reason that one of them cannot be bought. */
export function refuseFaulty(quotes: Quote[]): void {
  const fault = quotes.find((one) => one.fault)?.fault;
  if (fault) throw fault;
}
