import { AppError } from '../../../contract/catalogue.ts';
import { both } from '../../../contract/kit/index.ts';
import {
  covers,
  itemKey,
  marketLabel,
  MAX_COPIES,
  periodLabel,
  recordsIn,
  sameMarket,
  type DataItem,
  type Wish,
} from '../../../contract/orders/index.ts';
import { nameOf } from '../../db/index.ts';
import type { Workspace } from '../../workspace.ts';
import { buyerOf, priceIn, pricesOf, recordsOf, shopSettings, stockOf } from '../products/index.ts';
import { linesOf } from '../purchases/index.ts';
import { offerOfForecast, offerOfPack, offerOfWebinar } from './listed-offers.ts';
import { faultIf, GONE, type Offer, type Quote, type Shopper } from './offer.ts';

export type { Quote, Shopper };

export async function shopperOf(workspace: Workspace, userId: number): Promise<Shopper> {
  const { db, clock } = workspace;
  const held = (await linesOf(db, userId)).filter(({ trial, valid_until }) => !trial && valid_until > clock.now());
  return { workspace, userId, held, buyer: await buyerOf(db, userId, clock.now()), settings: await shopSettings(db) };
}

export const holds = ({ held }: Shopper, item: DataItem, seats = 1): boolean =>
  held.some((line) => line.item && line.seats >= seats && covers(line.item, item));

/** A part of a held line has no term to extend: it would run beside the whole, and give nothing. */
const canRenew = ({ held }: Shopper, item: DataItem): boolean =>
  held.some((line) => line.item && itemKey(line.item) === itemKey(item));

async function offerOfRecords(shopper: Shopper, item: DataItem, { copy, renew }: Wish): Promise<Offer> {
  const { workspace, buyer, settings } = shopper;
  const product = await workspace.db
    .selectFrom('products')
    .selectAll()
    .where('id', '=', item.productId)
    .where('status', '!=', 'proposed')
    .executeTakeFirst();
  if (!product) return { ...GONE, fault: new AppError('productOffShelf') };
  const prices = await pricesOf(workspace.db, product.id);
  const [list, own] = [priceIn(prices, item, 'list'), priceIn(prices, item, buyer.tierFor(copy))];
  const market = (await stockOf(workspace, product)).find((one) => sameMarket(one, item));
  const records = recordsIn(market?.counts ?? {}, item);
  const enterpriseId = copy > 1 ? (buyer.enterprise?.enterpriseId ?? null) : null;
  return {
    title: nameOf(product),
    detail: both(
      `${marketLabel(item, 'en')} · ${periodLabel(item)}`,
      `${marketLabel(item, 'zh')} · ${periodLabel(item)}`,
    ),
    records,
    maxCopies: buyer.maxCopies,
    listCny: (list ?? 0) * copy,
    memberCny: (own ?? 0) * copy,
    productId: product.id,
    grants: [
      {
        kind: 'records',
        item,
        filter: recordsOf(product, item),
        enterpriseId,
        seats: copy,
        downloads: settings.downloads_per_line,
      },
    ],
    fault:
      faultIf(product.status !== 'onSale', 'productOffShelf') ??
      faultIf(list === undefined, 'periodNotSold') ??
      faultIf(records === 0, 'lineEmpty') ??
      faultIf(holds(shopper, item, copy) && !(renew && canRenew(shopper, item)), 'alreadyBought'),
  };
}

async function offerOfMembership({ workspace, buyer }: Shopper, memberTypeId: number): Promise<Offer> {
  const type = await workspace.db
    .selectFrom('member_types')
    .selectAll()
    .where('id', '=', memberTypeId)
    .where('on_sale', '=', 1)
    .executeTakeFirst();
  if (!type) return { ...GONE, fault: new AppError('productOffShelf') };
  const { months, downloads, price, kind } = type;
  const enterpriseId = kind === 'institutional' ? (buyer.enterprise?.enterpriseId ?? null) : null;
  return {
    ...GONE,
    title: nameOf(type),
    detail: both(`Months: ${months}`, `${months} 个月`),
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
    title: both('Extra downloads', '额外下载次数'),
    detail: both('For any line that you hold', '适用于您持有的任何数据'),
    maxCopies: MAX_COPIES,
    listCny: price,
    memberCny: price,
    grants: [{ kind: 'downloads', count }],
  };
}

async function offerOf(shopper: Shopper, wish: Wish): Promise<Offer> {
  const { item } = wish;
  if (item.kind === 'data') return offerOfRecords(shopper, item, wish);
  if (item.kind === 'pack') return offerOfPack(shopper, item.productPackageId, wish);
  if (item.kind === 'webinar') return offerOfWebinar(shopper, item.webinarId);
  if (item.kind === 'forecast') return offerOfForecast(shopper, item.forecastId, wish);
  return item.kind === 'membership'
    ? offerOfMembership(shopper, item.memberTypeId)
    : offerOfDownloads(shopper, wish.copy);
}

export async function quote(shopper: Shopper, wish: Wish): Promise<Quote> {
  const offer = await offerOf(shopper, wish);
  return {
    ...wish,
    ...offer,
    fault: offer.fault ?? faultIf(wish.copy > offer.maxCopies, 'tooManyCopies', { limit: offer.maxCopies }),
  };
}

/** Throws the first reason that one of them cannot be bought. */
export function refuseFaulty(quotes: Quote[]): void {
  const fault = quotes.find((one) => one.fault)?.fault;
  if (fault) throw fault;
}
