import type { PayMethod } from '../../../contract/core/money.ts';
import { numbersIn } from '../../db/index.ts';
import type { Workspace } from '../../workspace.ts';
import { freeCoupons, useCoupons } from '../coupons/index.ts';
import { membersOf, type Grant } from '../purchases/index.ts';
import type { OrderRow } from './order-rows.ts';

// The only writers of an order's status. Each takes a workspace whose `db` is a transaction that has locked the order.

export async function announce(
  { db, events }: Workspace,
  { user_id: userId }: Pick<OrderRow, 'user_id'>,
): Promise<void> {
  for (const topic of ['orders', 'cart'] as const) await events.publish(topic, { userId, db });
  await events.publish('office', { db });
}

export async function tellHolders(workspace: Workspace, order: OrderRow, grants: Grant[]): Promise<void> {
  const { db, events } = workspace;
  const holders = new Set([order.user_id]);
  for (const grant of grants) {
    if ('enterpriseId' in grant && grant.enterpriseId)
      for (const member of await membersOf(db, grant.enterpriseId)) holders.add(member);
  }
  for (const userId of holders)
    for (const topic of ['trade', 'session'] as const) await events.publish(topic, { userId, db });
  await announce(workspace, order);
}

/** So that the watcher closes them at their providers now. */
async function reviewAttempts({ db, clock }: Workspace, orderId: number): Promise<void> {
  await db
    .updateTable('payment_attempts')
    .set({ next_check_at: clock.now() })
    .where('order_id', '=', orderId)
    .where('state', '=', 'open')
    .execute();
}

/** Delivery follows once the transaction has committed. */
export async function markPaid(workspace: Workspace, order: OrderRow, method: PayMethod | null): Promise<void> {
  const { db, clock } = workspace;
  const counted = await db
    .selectFrom('payments')
    .select('simulated')
    .where((row) => row.and({ order_id: order.id, counts: 1 }))
    .execute();
  const simulated = Number(counted.some((payment) => payment.simulated));
  await db
    .updateTable('orders')
    .set({
      status: 'paid',
      delivery: 'inProgress',
      method,
      paid_at: clock.now(),
      refunded_at: null,
      by_chargeback: 0,
      voided: 0,
      simulated,
    })
    .where('id', '=', order.id)
    .execute();
  await useCoupons(db, order.id, numbersIn(order.coupon_ids));
  await reviewAttempts(workspace, order.id);
  await announce(workspace, order);
}

export async function markCanceled(workspace: Workspace, order: OrderRow, timedOut: boolean): Promise<void> {
  await workspace.db
    .updateTable('orders')
    .set({ status: 'canceled', timed_out: Number(timedOut) })
    .where('id', '=', order.id)
    .execute();
  await freeCoupons(workspace.db, order.id);
  await reviewAttempts(workspace, order.id);
  await announce(workspace, order);
}
