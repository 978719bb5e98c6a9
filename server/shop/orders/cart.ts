import { AppError, message } from '../../../contract/catalogue.ts';
import { priceLines, type CouponTerms, type Exchange } from '../../../contract/shop/pricing/index.ts';
import { itemKey, itemSchema, MAX_CART_LINES, type Wish } from '../../../contract/shop/orders/index.ts';
import { fromJson, inTransaction, type Db } from '../../db/index.ts';
import { lockShopper } from './order-rows.ts';
import { quoteOrder, quoteTogether, refuseFaulty, type Quote, type Shopper } from './quotes.ts';

export type CartQuote = Quote & { shoppingCartId: number };

export const linesIn = (db: Db, userId: number) =>
  db.selectFrom('cart_lines').selectAll().where('user_id', '=', userId).orderBy('id');

const wishOf = (row: { item: string; copy: number; renew: number }): Wish => ({
  item: fromJson(itemSchema, row.item),
  copy: row.copy,
  renew: row.renew === 1,
});

export async function wishesIn(db: Db, userId: number): Promise<Wish[]> {
  return (await linesIn(db, userId).where('buy_now', '=', 0).execute()).map(wishOf);
}

/** Gives the ids of the new lines. */
export async function addLines(shopper: Shopper, wishes: Wish[], buyNow: boolean): Promise<number[]> {
  const { workspace, userId } = shopper;
  const beside = buyNow ? [] : await wishesIn(workspace.db, userId);
  refuseFaulty((await quoteTogether(shopper, [...beside, ...wishes])).slice(beside.length));
  return inTransaction(workspace.db, async (db) => {
    await lockShopper(db, userId);
    const present = buyNow ? [] : await wishesIn(db, userId);
    const keys = new Set(present.map(({ item }) => itemKey(item)));
    if (wishes.some(({ item }) => keys.has(itemKey(item)))) throw new AppError('alreadyInCart');
    if (present.length + wishes.length > MAX_CART_LINES) throw new AppError('cartFull');
    if (buyNow) await db.deleteFrom('cart_lines').where('user_id', '=', userId).where('buy_now', '=', 1).execute();
    const rows = wishes.map(({ item, copy, renew }) => ({
      user_id: userId,
      item: JSON.stringify(item),
      copy,
      renew: Number(renew),
      buy_now: Number(buyNow),
      created_at: workspace.clock.now(),
    }));
    const added = await db.insertInto('cart_lines').values(rows).returning('id').execute();
    await workspace.events.publish('cart', { userId, db });
    return added.map(({ id }) => id).sort((a, b) => a - b);
  });
}

/** The whole cart, or exactly the given lines. */
export async function quoteCart(shopper: Shopper, ids?: number[]): Promise<CartQuote[]> {
  const all = linesIn(shopper.workspace.db, shopper.userId);
  const rows = await (ids ? all.where('id', 'in', ids) : all.where('buy_now', '=', 0)).execute();
  if (ids && rows.length < new Set(ids).size) throw new AppError('cartChanged');
  const quotes = await quoteOrder(shopper, rows.map(wishOf));
  return quotes.map((one, index) => ({ ...one, shoppingCartId: rows[index]?.id ?? 0 }));
}

/** A line that cannot be bought counts for nothing. */
export const payable = (quotes: Quote[]): Quote[] =>
  quotes.map((one) => (one.fault ? { ...one, listCny: 0, memberCny: 0 } : one));

export function pricedCart<One extends Quote>(quotes: One[], exchange: Exchange, coupons: CouponTerms[] = []) {
  const { lines, ...totals } = priceLines(payable(quotes), exchange, coupons);
  return {
    ...totals,
    currencyCode: exchange.currency,
    exchangeRate: exchange.rate,
    lines: quotes.flatMap(({ fault, ...line }, index) => {
      const amounts = lines[index];
      return amounts ? [{ ...line, ...amounts, fault: fault ? message(fault.code, fault.params) : null }] : [];
    }),
  };
}
