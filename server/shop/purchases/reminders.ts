import { both } from '../../../contract/platform/kit/index.ts';
import { dataItemSchema, marketLabel, periodLabel } from '../../../contract/shop/orders/index.ts';
import { fill, TEXTS } from '../../../contract/texts/index.ts';
import { DAY } from '../../../engine/runtime/clock.ts';
import { fromJson, inForce, inTransaction } from '../../db/index.ts';
import type { Providers } from '../../providers/index.ts';
import type { Workspace } from '../../workspace.ts';
import { notifyAndMail } from '../../platform/messages/index.ts';

const REMINDER_MS = 7 * DAY;

/** Tells each buyer once, a week ahead, of a line that ends and is not renewed. */
export async function remindOfExpiry(workspace: Workspace, providers: Providers): Promise<void> {
  const now = workspace.clock.now();
  await inTransaction(workspace.db, async (db) => {
    const due = await db
      .updateTable('entitlements')
      .set({ reminded: 1 })
      .where((row) => row.and({ reminded: 0, trial: 0 }))
      .where('valid_until', '>', now)
      .where(inForce('entitlements'))
      .where('valid_until', '<=', now + REMINDER_MS)
      .returningAll()
      .execute();
    for (const { id, first_id, user_id, enterprise_id, item: stored, valid_until } of due) {
      if (stored === null) continue;
      const holder = enterprise_id === null ? { user_id } : { first_id: first_id ?? id, added: 0 };
      const renewal = await db
        .selectFrom('entitlements')
        .select('id')
        .where((row) => row.and({ ...holder, item: stored }))
        .where('valid_until', '>', valid_until)
        .executeTakeFirst();
      if (renewal) continue;
      const item = fromJson(dataItemSchema, stored);
      const { name_en, name_zh } = await db
        .selectFrom('products')
        .selectAll()
        .where('id', '=', item.productId)
        .executeTakeFirstOrThrow();
      const day = new Date(valid_until).toISOString().slice(0, 10);
      await notifyAndMail({ ...workspace, db }, providers, user_id, {
        title: fill(TEXTS.purchases.notices.expiring.title, { name: both(name_en, name_zh), day }),
        content: fill(TEXTS.purchases.notices.expiring.content, {
          market: both(marketLabel(item, 'en'), marketLabel(item, 'zh')),
          period: periodLabel(item),
        }),
        link: '/my-database/my-purchases',
      });
    }
  });
}
