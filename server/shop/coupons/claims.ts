import { AppError, type MessageCode } from '../../../contract/catalogue.ts';
import { numbersIn, type Db } from '../../db/index.ts';
import { randomSerial } from '../../serial.ts';
import { productsOnSaleFor, type CouponRow } from './wallet.ts';

export interface Claim {
  /** A transaction: a refusal at a later step takes the earlier ones back. */
  db: Db;
  userId: number;
  now: number;
}

/** Counts coupons against the circulation in one statement, so that the last of a run goes to exactly one claim. */
export async function takeFromRun(db: Db, couponId: number, count: number): Promise<void> {
  const taken = await db
    .updateTable('coupons')
    .set((row) => ({ claimed: row('claimed', '+', count) }))
    .where('id', '=', couponId)
    .where((row) => row(row('claimed', '+', count), '<=', row.ref('circulation')))
    .executeTakeFirst();
  if (taken.numUpdatedRows === 0n) throw new AppError('couponRunOut');
}

async function hand({ db, userId, now }: Claim, coupon: CouponRow, ifHeld: MessageCode): Promise<string> {
  if (coupon.valid_until <= now) throw new AppError('couponExpired');
  if ((coupon.receive_until ?? Infinity) <= now) throw new AppError('couponCollectionEnded');
  if (numbersIn(coupon.product_ids).length > 0 && (await productsOnSaleFor(db, coupon)).length === 0)
    throw new AppError('couponProductUnavailable');
  const held = await db
    .insertInto('user_coupons')
    .values({ coupon_no: randomSerial(16), coupon_id: coupon.id, user_id: userId, created_at: now })
    .onConflict((conflict) => conflict.doNothing())
    .returning('coupon_no')
    .executeTakeFirst();
  if (!held) throw new AppError(ifHeld);
  return held.coupon_no;
}

/** Gives the number of the user's new coupon. */
export async function collect(claim: Claim, coupon: CouponRow): Promise<string> {
  if (!coupon.open_receive) throw new AppError('couponCollectionEnded');
  const number = await hand(claim, coupon, 'couponReceived');
  await takeFromRun(claim.db, coupon.id, 1);
  return number;
}

export async function activate(claim: Claim, typed: string): Promise<string> {
  const { db, userId } = claim;
  const code = typed.normalize('NFKC').toUpperCase().replace(/[\s-]/g, '');
  const coupons = db.selectFrom('coupons').selectAll();
  const single = await db.selectFrom('coupon_codes').selectAll().where('code', '=', code).executeTakeFirst();
  if (!single) {
    const open = await coupons.where('code', '=', code).where('open_receive', '=', 1).executeTakeFirst();
    if (!open) throw new AppError('couponCodeWrong');
    return collect(claim, open);
  }
  const spent = await db
    .updateTable('coupon_codes')
    .set({ used_by: userId })
    .where('id', '=', single.id)
    .where('used_by', 'is', null)
    .executeTakeFirst();
  if (spent.numUpdatedRows === 0n) throw new AppError('couponCodeUsed');
  return hand(claim, await coupons.where('id', '=', single.coupon_id).executeTakeFirstOrThrow(), 'couponSameType');
}
