import { AppError } from '../../../contract/catalogue.ts';
import { both } from '../../../contract/platform/kit/index.ts';
import type { Wish } from '../../../contract/shop/orders/index.ts';
import { VALID_MONTHS } from '../../../contract/shop/purchases/index.ts';
import { monthsLater } from '../../config.ts';
import { nameOf } from '../../db/index.ts';
import { contentsOf, heldPacks } from '../../content/packs/index.ts';
import { listedPriceFor, recordsOf } from '../products/index.ts';
import { heldPasses, holdingToExtend } from '../purchases/index.ts';
import { pricesNow, saleFault, stateOf, webinarsIn } from '../../content/webinars/index.ts';
import { faultIf, GONE, type Offer, type Shopper } from './offer.ts';

export async function offerOfPack(shopper: Shopper, id: number, { renew }: Wish): Promise<Offer> {
  const { workspace, userId, buyer, settings, holdings, now } = shopper;
  const { db } = workspace;
  const pack = await db.selectFrom('packs').selectAll().where('id', '=', id).executeTakeFirst();
  if (!pack || pack.status === 'draft') return { ...GONE, fault: new AppError('productOffShelf') };
  const { lines, records, fault } = await contentsOf(workspace, id);
  const isHeld = (await heldPacks(db, userId, now)).has(id);
  const price = listedPriceFor(pack, buyer);
  const portions = lines.map(({ item, product, records: own }) => {
    const from = (renew && isHeld && holdingToExtend(holdings, { userId, item, seats: 1 }, now)?.until) || now;
    const [filter, until] = [recordsOf(product, item), monthsLater(from, VALID_MONTHS)];
    return { item, filter, userIds: [userId], from, until, records: own, seatCny: (price * own) / records };
  });
  const starts = portions.map(({ from }) => from).filter((from) => from > now);
  return {
    ...GONE,
    title: nameOf(pack),
    detail: both('Data pack', '数据包'),
    records,
    listCny: pack.price,
    memberCny: price,
    startTime: starts.length > 0 ? Math.min(...starts) : null,
    portions,
    grants: portions.map(({ item, filter, from }) => ({
      kind: 'records',
      item,
      filter,
      startsNow: from === now,
      enterpriseId: null,
      seats: 1,
      downloads: settings.downloads_per_line,
    })),
    fault:
      faultIf(pack.status !== 'onSale', 'productOffShelf') ?? fault ?? faultIf(!renew && isHeld, 'packAlreadyBought'),
  };
}

export async function offerOfWebinar({ workspace: { db, clock }, userId, buyer }: Shopper, id: number): Promise<Offer> {
  const now = clock.now();
  const webinar = await webinarsIn(db).where('id', '=', id).executeTakeFirst();
  if (!webinar || webinar.status === 'draft') return { ...GONE, fault: new AppError('productOffShelf') };
  const prices = pricesNow(webinar, now);
  return {
    ...GONE,
    title: nameOf(webinar),
    detail:
      stateOf(webinar, now) === 'replay'
        ? both('Replay of a webinar', '研讨会回放')
        : both('Webinar and its replay', '研讨会及回放'),
    listCny: prices.price,
    memberCny: listedPriceFor(prices, buyer),
    grants: [{ kind: 'pass', of: 'webinar', targetId: id }],
    fault:
      saleFault(webinar, now) ??
      faultIf((await heldPasses(db, 'webinar', userId, now)).has(id), 'webinarAlreadyBought'),
  };
}

export async function offerOfForecast(
  { workspace: { db, clock }, userId, buyer }: Shopper,
  id: number,
  { renew }: Wish,
): Promise<Offer> {
  const forecast = await db.selectFrom('forecasts').selectAll().where('id', '=', id).executeTakeFirst();
  if (!forecast || forecast.status === 'draft') return { ...GONE, fault: new AppError('productOffShelf') };
  const startTime = (await heldPasses(db, 'forecast', userId, clock.now())).get(id) ?? null;
  return {
    ...GONE,
    startTime,
    title: nameOf(forecast),
    detail: both(`Price forecast, for ${VALID_MONTHS} months`, `价格预测，有效期 ${VALID_MONTHS} 个月`),
    listCny: forecast.price,
    memberCny: listedPriceFor(forecast, buyer),
    grants: [{ kind: 'pass', of: 'forecast', targetId: id, months: VALID_MONTHS }],
    fault:
      faultIf(forecast.status !== 'onSale', 'productOffShelf') ??
      faultIf(!renew && startTime !== null, 'forecastAlreadyBought'),
  };
}
