import { z } from 'zod';
import { both } from '../../../contract/kit/index.ts';
import { fromJson, inTransaction, type Db } from '../../db/index.ts';
import type { Providers } from '../../providers/index.ts';
import { countRecords } from '../../trade/query/index.ts';
import type { Workspace } from '../../workspace.ts';
import { freeCoupons } from '../coupons/index.ts';
import { notifyAndMail } from '../messages/index.ts';
import { askStore } from '../products/index.ts';
import { give, grantSchema, membersOf, takeBack, type Grant } from '../purchases/index.ts';
import { lockShopper, pageOfOrder, type OrderRow } from './order-rows.ts';
import { announce } from './transitions.ts';

async function grantsOf(db: Db, orderId: number): Promise<Grant[]> {
  const lines = await db
    .selectFrom('order_lines')
    .select('grants')
    .where('order_id', '=', orderId)
    .orderBy('id')
    .execute();
  return lines.flatMap(({ grants }) => fromJson(z.array(grantSchema), grants));
}

async function hasEveryRecord(workspace: Workspace, grants: Grant[]): Promise<boolean> {
  for (const grant of grants) {
    if (grant.kind !== 'records') continue;
    if ((await askStore(workspace, ['count', grant.filter], (reader) => countRecords(reader, grant.filter))) === 0)
      return false;
  }
  return true;
}

async function tellHolders(workspace: Workspace, order: OrderRow, grants: Grant[]): Promise<void> {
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

/** Gives a paid order's lines, once. It waits while a line has no records, so that its term does not run on nothing. */
export async function deliver(
  workspace: Workspace,
  providers: Providers,
  orderId: number,
  { evenIfEmpty = false } = {},
): Promise<void> {
  const grants = await grantsOf(workspace.db, orderId);
  if (!evenIfEmpty && !(await hasEveryRecord(workspace, grants))) return;
  await inTransaction(workspace.db, async (db) => {
    const now = workspace.clock.now();
    const order = await db
      .updateTable('orders')
      .set({ delivery: 'delivered', delivered_at: now })
      .where((row) => row.and({ id: orderId, status: 'paid', delivery: 'inProgress', refunded_at: null }))
      .returningAll()
      .executeTakeFirst();
    if (!order) return;
    // Two renewals delivered at once must not both start at the same end.
    await lockShopper(db, order.user_id);
    for (const grant of grants) await give(db, now, { orderId, userId: order.user_id }, grant);
    await notifyAndMail({ ...workspace, db }, providers, order.user_id, {
      title:
        order.type === 'trial'
          ? both('Your trial has started', '您的试用已开通')
          : both(`Order ${order.order_no} is delivered`, `订单 ${order.order_no} 已交付`),
      content: both('It is ready. You can open it from the order.', '现已可以使用，可从订单页面进入。'),
      link: pageOfOrder(order),
    });
    await tellHolders({ ...workspace, db }, order, grants);
  });
}

/** Heals an order whose process ended between payment and delivery, and one whose records have arrived since. */
export async function deliverWaiting(workspace: Workspace, providers: Providers): Promise<void> {
  const waiting = await workspace.db
    .selectFrom('orders')
    .select('id')
    .where((row) => row.and({ status: 'paid', delivery: 'inProgress', refunded_at: null }))
    .execute();
  for (const { id } of waiting)
    await deliver(workspace, providers, id).catch((error: unknown) => workspace.log(error, `delivering order ${id}`));
}

/** Ends what an order gave, and returns its coupons. `db` is a transaction that has locked it. */
export async function markRefunded(workspace: Workspace, order: OrderRow): Promise<void> {
  const { db, clock } = workspace;
  await db.updateTable('orders').set({ refunded_at: clock.now() }).where('id', '=', order.id).execute();
  // A renewal that is delivered meanwhile must not wait for the end of a term that is gone.
  await lockShopper(db, order.user_id);
  await takeBack(db, clock.now(), order.id);
  await freeCoupons(db, order.id);
  await tellHolders(workspace, order, await grantsOf(db, order.id));
}
