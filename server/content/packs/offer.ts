import { AppError } from '../../../contract/catalogue.ts';
import type { Wish } from '../../../contract/shop/orders/index.ts';
import { VALID_MONTHS } from '../../../contract/shop/purchases/index.ts';
import { TEXTS } from '../../../contract/texts/index.ts';
import { monthsLater } from '../../../engine/runtime/clock.ts';
import { nameOf } from '../../db/index.ts';
import { faultIf, GONE, type Offer, type Shopper } from '../../shop/orders/index.ts';
import { listedPriceFor, recordsOf } from '../../shop/products/index.ts';
import { holdingToExtend } from '../../shop/purchases/index.ts';
import { contentsOf } from './contents.ts';
import { heldPacks } from './holding.ts';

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
    detail: TEXTS.packs.offerDetail,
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
