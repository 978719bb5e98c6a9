import { hash } from 'node:crypto';
import { AppError, message, type MessageCode } from '../../../contract/catalogue.ts';
import type { ParsedInputOf } from '../../../contract/core/call.ts';
import type { HeldCoupon } from '../../../contract/shop/coupons/index.ts';
import type { Currency } from '../../../contract/core/money.ts';
import {
  bestCoupons,
  couponClash,
  couponMisfit,
  priceLines,
  type Exchange,
} from '../../../contract/shop/pricing/index.ts';
import type { Confirmation, orderCalls } from '../../../contract/shop/orders/index.ts';
import { inTransaction, type Db } from '../../db/index.ts';
import type { Providers } from '../../providers/index.ts';
import { couponsOf, STATE_FAULTS } from '../coupons/index.ts';
import { exchangeFor } from '../products/index.ts';
import { payable, pricedCart, quoteCart } from './cart.ts';
import { lockShopper, type OrderRow } from './order-rows.ts';
import { payOptions, refuseUnpayable } from './pay-options.ts';
import { placeOrder } from './placing.ts';
import { refuseFaulty, type Quote, type Shopper } from './quotes.ts';

const faultOf = (coupon: HeldCoupon, quotes: Quote[], exchange: Exchange): MessageCode | undefined =>
  STATE_FAULTS[coupon.state] ?? couponMisfit(coupon, quotes, exchange);

function chosenCoupons(held: HeldCoupon[], numbers: string[], quotes: Quote[], exchange: Exchange): HeldCoupon[] {
  const chosen = held.filter(({ userCouponNo }) => numbers.includes(userCouponNo));
  if (chosen.length < new Set(numbers).size) throw new AppError('couponNotFound');
  const fault = chosen.map((coupon) => faultOf(coupon, quotes, exchange)).find(Boolean) ?? couponClash(chosen);
  if (fault) throw new AppError(fault);
  return chosen;
}

/** An order is never made in another currency than the one that was asked for. */
export async function exactExchange(db: Db, currency: Currency): Promise<Exchange> {
  const exchange = await exchangeFor(db, currency);
  if (exchange.currency !== currency) throw new AppError('currencyNotOffered', { currency, field: 'currencyCode' });
  return exchange;
}

export async function confirmation(
  shopper: Shopper,
  providers: Providers,
  input: ParsedInputOf<typeof orderCalls.confirmation>,
): Promise<Confirmation> {
  const {
    workspace: { db, clock },
    userId,
  } = shopper;
  const quotes = await quoteCart(shopper, input.shoppingCartIds);
  const lines = payable(quotes);
  const exchange = await exchangeFor(db, input.currencyCode);
  const held = await couponsOf(db, userId, clock.now());
  const best = bestCoupons(
    lines,
    exchange,
    held.filter(({ state }) => state === 'notUsed'),
  );
  const chosen = input.userCouponNo ? chosenCoupons(held, input.userCouponNo, lines, exchange) : best;
  const cart = pricedCart(quotes, exchange, chosen);
  const coupons = held
    .filter(({ state }) => state !== 'used' && state !== 'expired')
    .map((coupon) => {
      const fault = faultOf(coupon, lines, exchange);
      return {
        ...coupon,
        chosen: chosen.includes(coupon),
        best: best.includes(coupon),
        fault: fault ? message(fault) : null,
      };
    });
  return { ...cart, coupons, payTypes: await payOptions(db, providers, { ...exchange, total: cart.total, userId }) };
}

export async function checkOut(
  shopper: Shopper,
  providers: Providers,
  input: ParsedInputOf<typeof orderCalls.createOrder>,
): Promise<OrderRow> {
  const { workspace, userId } = shopper;
  const ids = [...new Set(input.shoppingCartIds)].sort((a, b) => a - b);
  // A line of the cart is ordered once and its id is never used again, so the lines name the submit.
  const submitKey = hash('sha256', JSON.stringify([userId, ids]));
  try {
    const quotes = await quoteCart(shopper, ids);
    refuseFaulty(quotes);
    const exchange = await exactExchange(workspace.db, input.currencyCode);
    const coupons = chosenCoupons(
      await couponsOf(workspace.db, userId, workspace.clock.now()),
      input.userCouponNo,
      quotes,
      exchange,
    );
    const { total } = priceLines(quotes, exchange, coupons);
    if ((input.expectedTotal ?? total) !== total) throw new AppError('priceChanged');
    await refuseUnpayable(workspace.db, providers, { ...exchange, total, userId });
    return await inTransaction(workspace.db, async (db) => {
      await lockShopper(db, userId);
      const taken = await db
        .deleteFrom('cart_lines')
        .where('user_id', '=', userId)
        .where('id', 'in', ids)
        .executeTakeFirst();
      if (Number(taken.numDeletedRows) < ids.length) throw new AppError('cartChanged');
      return placeOrder(db, shopper, { quotes, exchange, coupons, submitKey });
    });
  } catch (error) {
    const earlier = await workspace.db
      .selectFrom('orders')
      .selectAll()
      .where('submit_key', '=', submitKey)
      .executeTakeFirst();
    if (earlier) return earlier;
    throw error;
  }
}
