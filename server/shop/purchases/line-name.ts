import type { Translated } from '../../../contract/core/messages.ts';
import { both } from '../../../contract/platform/kit/index.ts';
import { marketLabel, periodLabel, type DataItem } from '../../../contract/shop/orders/index.ts';
import { nameOf, type Db } from '../../db/index.ts';

export const titleOf = async (db: Db, { productId }: DataItem): Promise<Translated> =>
  nameOf(await db.selectFrom('products').selectAll().where('id', '=', productId).executeTakeFirstOrThrow());

export async function lineName(db: Db, item: DataItem): Promise<Translated> {
  const { en, zh } = await titleOf(db, item);
  return both(
    `${en} · ${marketLabel(item, 'en')} · ${periodLabel(item)}`,
    `${zh} · ${marketLabel(item, 'zh')} · ${periodLabel(item)}`,
  );
}
