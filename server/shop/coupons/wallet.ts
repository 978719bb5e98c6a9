import type { Selectable } from 'kysely';
import { AppError, type MessageCode } from '../../../contract/catalogue.ts';
import type { Coupon, CouponState, HeldCoupon } from '../../../contract/shop/coupons/index.ts';
import { nameOf, numbersIn, type Db, type Tables } from '../../db/index.ts';

export type CouponRow = Selectable<Tables['coupons']>;

export const STATE_FAULTS: Record<CouponState, MessageCode | undefined> = {
  notUsed: undefined,
  used: 'couponUsed',
  expired: 'couponExpired',
  frozen: 'couponFrozen',
  notYetEffective: 'couponNotYetEffective',
};

export async function productsOnSaleFor(db: Db, { product_ids }: CouponRow) {
  const ids = numbersIn(product_ids);
  return ids.length === 0
    ? []
    : db
        .selectFrom('products')
        .select(['name_en', 'name_zh'])
        .where('id', 'in', ids)
        .where('status', '=', 'onSale')
        .execute();
}

export async function couponOf(db: Db, row: CouponRow): Promise<Coupon> {
  const { id, type, currency, amount, threshold, percent } = row;
  return {
    couponId: id,
    name: nameOf(row),
    ...{ type, currency, amount, threshold, percent },
    productIds: numbersIn(row.product_ids),
    products: (await productsOnSaleFor(db, row)).map(nameOf),
    exclusive: row.exclusive === 1,
    validFrom: row.valid_from,
    validUntil: row.valid_until,
  };
}

function stateOf(row: CouponRow & { used: number; order_id: number | null }, now: number): CouponState {
  if (row.used) return 'used';
  if (row.order_id !== null) return 'frozen';
  if (row.valid_until <= now) return 'expired';
  return (row.valid_from ?? 0) > now ? 'notYetEffective' : 'notUsed';
}

/** The one that ends first comes first, so that of two equal ones it is the one suggested. */
export async function couponsOf(db: Db, userId: number, now: number): Promise<HeldCoupon[]> {
  const rows = await db
    .selectFrom('user_coupons')
    .innerJoin('coupons', 'coupons.id', 'coupon_id')
    .selectAll('coupons')
    .select(['coupon_no', 'used', 'order_id'])
    .where('user_id', '=', userId)
    .orderBy('valid_until')
    .orderBy('coupons.id')
    .execute();
  return Promise.all(
    rows.map(async (row) => ({ ...(await couponOf(db, row)), userCouponNo: row.coupon_no, state: stateOf(row, now) })),
  );
}

/** Ties free coupons to an order, all or none. Gives their ids. */
export async function freezeCoupons(transaction: Db, orderId: number, coupons: HeldCoupon[]): Promise<number[]> {
  if (coupons.length === 0) return [];
  const frozen = await transaction
    .updateTable('user_coupons')
    .set({ order_id: orderId })
    .where(
      'coupon_no',
      'in',
      coupons.map(({ userCouponNo }) => userCouponNo),
    )
    .where('order_id', 'is', null)
    .returning('id')
    .execute();
  if (frozen.length < coupons.length) throw new AppError('couponFrozen');
  return frozen.map(({ id }) => id);
}

/** Of an order that was canceled or refunded. */
export async function freeCoupons(transaction: Db, orderId: number): Promise<void> {
  await transaction
    .updateTable('user_coupons')
    .set({ order_id: null, used: 0 })
    .where('order_id', '=', orderId)
    .execute();
}

/** A canceled order that staff let be paid after all uses those of its coupons that are still free. */
export async function useCoupons(transaction: Db, orderId: number, ids: number[]): Promise<void> {
  if (ids.length === 0) return;
  await transaction
    .updateTable('user_coupons')
    .set({ order_id: orderId, used: 1 })
    .where('id', 'in', ids)
    .where((row) => row.or([row('order_id', '=', orderId), row('order_id', 'is', null)]))
    .execute();
}
