import { AppError } from '../../../contract/catalogue.ts';
import { COUPON_STATES, type couponCalls, type HeldCoupon } from '../../../contract/shop/coupons/index.ts';
import { MINUTE } from '../../../engine/runtime/clock.ts';
import { inTransaction } from '../../db/index.ts';
import type { AnyFeature, Feature } from '../../http/index.ts';
import { spend, type Limit } from '../../limits.ts';
import type { Workspace } from '../../workspace.ts';
import { activate, collect, type Claim } from './claims.ts';
import { couponOffice } from './office.ts';
import { couponOf, couponsOf } from './wallet.ts';

export { couponsOf, freeCoupons, freezeCoupons, STATE_FAULTS, useCoupons } from './wallet.ts';

const CODES_TRIED: Limit = { name: 'coupon-codes', count: 20, windowMs: 10 * MINUTE };

export function couponsFeature(workspace: Workspace): AnyFeature {
  const { db, clock, events } = workspace;

  function claiming(userId: number, work: (claim: Claim) => Promise<string>): Promise<HeldCoupon> {
    return inTransaction(db, async (transaction) => {
      const now = clock.now();
      const number = await work({ db: transaction, userId, now });
      const held = (await couponsOf(transaction, userId, now)).find(({ userCouponNo }) => userCouponNo === number);
      if (!held) throw new AppError('couponNotFound');
      await events.publish('cart', { userId, db: transaction });
      return held;
    });
  }

  const own: Feature<typeof couponCalls>['handlers'] = {
    async couponPool(_input, { visitor }) {
      const now = clock.now();
      const rows = await db
        .selectFrom('coupons')
        .selectAll()
        .where((row) => row.and({ in_centre: 1, open_receive: 1 }))
        .where('valid_until', '>', now)
        .orderBy('id')
        .execute();
      const held = visitor ? await couponsOf(db, visitor.userId, now) : [];
      const offers = rows
        .filter(({ receive_until }) => (receive_until ?? Infinity) > now)
        .map(async (row) => ({
          ...(await couponOf(db, row)),
          left: row.circulation - row.claimed,
          receiveUntil: row.receive_until,
          received: held.some(({ couponId }) => couponId === row.id),
        }));
      return Promise.all(offers);
    },
    receiveCoupon: ({ couponId }, { caller }) =>
      claiming(caller.userId, async (claim) => {
        // One that is kept out of the centre is had by its code, not by guessing its id.
        const coupon = await claim.db
          .selectFrom('coupons')
          .selectAll()
          .where('id', '=', couponId)
          .where('in_centre', '=', 1)
          .executeTakeFirst();
        if (!coupon) throw new AppError('couponNotFound');
        return collect(claim, coupon);
      }),
    async activateCoupon({ couponCode }, { caller }) {
      await spend(workspace, CODES_TRIED, String(caller.userId));
      return claiming(caller.userId, (claim) => activate(claim, couponCode));
    },
    myCoupons: async ({ status }, { caller }) =>
      (await couponsOf(db, caller.userId, clock.now())).filter(({ state }) => state === COUPON_STATES[status]),
  };
  return { handlers: { ...own, ...couponOffice(workspace) } };
}
