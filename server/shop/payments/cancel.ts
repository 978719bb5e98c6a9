import { AppError } from '../../../contract/catalogue.ts';
import { inTransaction } from '../../db/index.ts';
import { lockOrder, markCanceled, refuseUnlessPending } from '../orders/index.ts';
import { checkOrder, isProcessing } from './attempts.ts';
import { releasePayments, type Shop } from './settle.ts';

/** Asks the providers first, so that an order that was paid a moment ago is delivered instead. */
export async function cancelOrder(shop: Shop, orderId: number, { timedOut = false } = {}): Promise<void> {
  await checkOrder(shop, orderId);
  if (await isProcessing(shop, orderId)) throw new AppError('paymentProcessing');
  await inTransaction(shop.workspace.db, async (db) => {
    const workspace = { ...shop.workspace, db };
    const order = await lockOrder(db, orderId);
    refuseUnlessPending(order);
    // It may have been given more time since it was found to be overdue.
    if (timedOut && (order.expires_at ?? Infinity) > workspace.clock.now()) return;
    await markCanceled(workspace, order, timedOut);
    await releasePayments(workspace, orderId, 'canceled');
  });
}

export async function cancelOverdue(shop: Shop): Promise<void> {
  const { db, clock } = shop.workspace;
  const processing = db.selectFrom('payment_attempts').select('order_id').where('state', '=', 'processing');
  const overdue = await db
    .selectFrom('orders')
    .select('id')
    .where('status', '=', 'pending')
    .where('expires_at', '<=', clock.now())
    .where('id', 'not in', processing)
    .execute();
  for (const { id } of overdue) {
    await cancelOrder(shop, id, { timedOut: true }).catch((error: unknown) => {
      // It was paid, or another node canceled it.
      if (!(error instanceof AppError)) throw error;
    });
  }
}
