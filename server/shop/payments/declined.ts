import { methodLabel } from '../../../contract/shop/orders/index.ts';
import { fill, TEXTS } from '../../../contract/texts/index.ts';
import { inTransaction } from '../../db/index.ts';
import { notifyAndMail } from '../../platform/messages/index.ts';
import { announce, lockOrder, pageOfOrder } from '../orders/index.ts';
import type { Shop } from './settle.ts';

/** Tells the buyer once, who may have left long ago. Their next try starts afresh, and this one is still watched. */
export async function noteDeclined(
  { workspace, providers }: Shop,
  { id, order_id, method }: { id: number; order_id: number; method: string },
): Promise<void> {
  await inTransaction(workspace.db, async (db) => {
    const order = await lockOrder(db, order_id);
    const noted = await db
      .updateTable('payment_attempts')
      .set({ declined: 1, state: 'closing' })
      .where((row) => row.and({ id, declined: 0 }))
      .where('state', 'not in', ['paid', 'closed'])
      .executeTakeFirst();
    if (noted.numUpdatedRows === 0n || order.status === 'paid') return;
    const { title, content } = TEXTS.payments.notices.declined;
    await notifyAndMail({ ...workspace, db }, providers, order.user_id, {
      title: fill(title, { orderNo: order.order_no }),
      content: fill(content, { name: methodLabel(method) }),
      link: pageOfOrder(order),
    });
    await announce({ ...workspace, db }, order);
  });
}
