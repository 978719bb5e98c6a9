import { fill, TEXTS } from '../../../contract/texts/index.ts';
import { notifyAndMail } from '../../platform/messages/index.ts';
import { markDisputed, pageOfOrder, readOrder } from '../orders/index.ts';
import type { Shop } from './settle.ts';

/**
 * Suspends an order while its payment is disputed, or a part was charged back and staff have not let that pass, and
 * resumes it afterwards. `db` is a transaction that has locked the order.
 */
export async function suspendOrResume({ workspace, providers }: Shop, orderId: number): Promise<void> {
  const { db } = workspace;
  const order = await readOrder(db, orderId);
  const contested = await db
    .selectFrom('payments')
    .select('id')
    .where((row) => row.and({ order_id: orderId, counts: 1 }))
    .where((row) => row.or([row('disputed', '>', 0), row('charged_back', '>', row.ref('accepted_back'))]))
    .executeTakeFirst();
  const isContested = contested !== undefined;
  if (isContested === (order.disputed_at !== null)) return;
  await markDisputed(workspace, order, isContested);
  const { title, content } = TEXTS.payments.notices[isContested ? 'suspended' : 'resumed'];
  await notifyAndMail(workspace, providers, order.user_id, {
    title: fill(title, { orderNo: order.order_no }),
    content,
    link: pageOfOrder(order),
  });
}
