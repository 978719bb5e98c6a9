import type { Selectable } from 'kysely';
import { CURRENCIES, type Currency } from '../../../contract/core/money.ts';
import type { Exchange } from '../../../contract/shop/pricing/index.ts';
import type { Db, Tables } from '../../db/index.ts';

export type ShopSettings = Selectable<Tables['shop_settings']>;

export const shopSettings = (db: Db): Promise<ShopSettings> =>
  db.selectFrom('shop_settings').selectAll().executeTakeFirstOrThrow();

/** A currency without a rate is not sold in, and gives CNY. The answer always names its currency. */
export async function exchangeFor(db: Db, currency: Currency): Promise<Exchange> {
  const row = await db
    .selectFrom('shop_rates')
    .select(['currency', 'rate'])
    .where('currency', '=', currency)
    .executeTakeFirst();
  return row ?? { currency: 'CNY', rate: 1 };
}

export async function offeredCurrencies(db: Db): Promise<Currency[]> {
  const rates = await db.selectFrom('shop_rates').select('currency').execute();
  return CURRENCIES.filter((currency) => currency === 'CNY' || rates.some((rate) => rate.currency === currency));
}

const MAINLAND_DIAL_CODE = '+86';

/** PayPal does not serve such an account, and WeChat Pay and Alipay take only CNY. */
export async function isOfMainland(db: Db, userId = 0): Promise<boolean> {
  const user = await db.selectFrom('users').select('phone').where('id', '=', userId).executeTakeFirst();
  return user?.phone?.startsWith(MAINLAND_DIAL_CODE) ?? false;
}
