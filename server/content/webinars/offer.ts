import { AppError } from '../../../contract/catalogue.ts';
import { TEXTS } from '../../../contract/texts/index.ts';
import { nameOf } from '../../db/index.ts';
import { faultIf, GONE, type Offer, type Shopper } from '../../shop/orders/index.ts';
import { listedPriceFor } from '../../shop/products/index.ts';
import { heldPasses } from '../../shop/purchases/index.ts';
import { pricesNow, saleFault, stateOf, webinarsIn } from './states.ts';

export async function offerOfWebinar({ workspace: { db, clock }, userId, buyer }: Shopper, id: number): Promise<Offer> {
  const now = clock.now();
  const webinar = await webinarsIn(db).where('id', '=', id).executeTakeFirst();
  if (!webinar || webinar.status === 'draft') return { ...GONE, fault: new AppError('productOffShelf') };
  const prices = pricesNow(webinar, now);
  return {
    ...GONE,
    title: nameOf(webinar),
    detail: stateOf(webinar, now) === 'replay' ? TEXTS.webinars.offerDetails.replay : TEXTS.webinars.offerDetails.live,
    listCny: prices.price,
    memberCny: listedPriceFor(prices, buyer),
    grants: [{ kind: 'pass', of: 'webinar', targetId: id }],
    fault:
      saleFault(webinar, now) ??
      faultIf((await heldPasses(db, 'webinar', userId, now)).has(id), 'webinarAlreadyBought'),
  };
}
