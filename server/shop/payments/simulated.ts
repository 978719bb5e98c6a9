import { fill, TEXTS } from '../../../contract/texts/index.ts';
import { inTransaction } from '../../db/index.ts';
import { notify } from '../../platform/messages/index.ts';
import { announce, lockOrder, pageOfOrder } from '../orders/index.ts';
import { readPayment, withdrawFrom } from './refunds.ts';
import type { Shop } from './settle.ts';

/** On a platform that is no sandbox, simulated money is none: what it bought ends, and it leaves the books. */
export async function voidSimulated({ workspace, providers }: Shop): Promise<void> {
  if (providers.simulated) return;
  await workspace.db
    .updateTable('payment_attempts')
    .set({ state: 'closed', next_check_at: null })
    .where('simulated', '=', 1)
    .where('state', 'not in', ['paid', 'closed'])
    .execute();
  const simulated = await workspace.db
    .selectFrom('payments')
    .select(['id', 'order_id'])
    .where('simulated', '=', 1)
    .where('status', '!=', 'void')
    .execute();
  for (const { id, order_id: orderId } of simulated) {
    await inTransaction(workspace.db, async (db) => {
      const within = { ...workspace, db };
      const order = orderId === null ? undefined : await lockOrder(db, orderId);
      const { counts } = await readPayment(db, id);
      await db
        .updateTable('payments')
        .set({ status: 'void', counts: 0, disputed: 0, next_review_at: null })
        .where('id', '=', id)
        .execute();
      if (!order || !counts) return;
      await withdrawFrom(within, order);
      if (order.status === 'paid') {
        await db.updateTable('orders').set({ voided: 1 }).where('id', '=', order.id).execute();
        await notify(within, order.user_id, {
          title: fill(TEXTS.payments.notices.voided.title, { orderNo: order.order_no }),
          content: TEXTS.payments.notices.voided.content,
          link: pageOfOrder(order),
        });
      }
      await announce(within, order);
    });
  }
}
