import { AppError } from '../../../contract/catalogue.ts';
import type { Wish } from '../../../contract/shop/orders/index.ts';
import { VALID_MONTHS } from '../../../contract/shop/purchases/index.ts';
import { fill, TEXTS } from '../../../contract/texts/index.ts';
import { nameOf } from '../../db/index.ts';
import { faultIf, GONE, type Offer, type Shopper } from '../../shop/orders/index.ts';
import { listedPriceFor } from '../../shop/products/index.ts';
import { heldPasses } from '../../shop/purchases/index.ts';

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
    detail: fill(TEXTS.forecasts.offerDetail, { months: VALID_MONTHS }),
    listCny: forecast.price,
    memberCny: listedPriceFor(forecast, buyer),
    grants: [{ kind: 'pass', of: 'forecast', targetId: id, months: VALID_MONTHS }],
    fault:
      faultIf(forecast.status !== 'onSale', 'productOffShelf') ??
      faultIf(!renew && startTime !== null, 'forecastAlreadyBought'),
  };
}
