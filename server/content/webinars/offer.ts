import { AppError } from '../../../contract/catalogue.ts';
import { both } from '../../../contract/platform/kit/index.ts';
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
