import { z } from 'zod';
import type { Filter } from '../../../contract/trade/query.ts';
import { fill, TEXTS } from '../../../contract/texts/index.ts';
import { fromJson, inTransaction, type Db } from '../../db/index.ts';
import type { Providers } from '../../providers/index.ts';
import { countRecords } from '../../../engine/query/index.ts';
import type { Workspace } from '../../workspace.ts';
import { freeCoupons } from '../coupons/index.ts';
import { notifyAndMail } from '../../platform/messages/index.ts';
import { askStore } from '../products/index.ts';
import { give, grantSchema, noteRecords, takeBack, type Grant } from '../purchases/index.ts';
import { checkCredits, withdrawCredits } from './lost-credits.ts';
import { lockShopper, pageOfOrder, type OrderRow } from './order-rows.ts';
import { tellHolders } from './transitions.ts';

async function grantsOf(db: Db, orderId: number): Promise<Grant[]> {
  const lines = await db
    .selectFrom('order_lines')
    .select('grants')
    .where('order_id', '=', orderId)
    .orderBy('id')
    .execute();
  return lines.flatMap(({ grants }) => fromJson(z.array(grantSchema), grants));
}

async function countsOf(workspace: Workspace, grants: Grant[]): Promise<Map<Filter, number>> {
  const counts = new Map<Filter, number>();
  for (const { filter } of grants.filter((grant) => grant.kind === 'records'))
    counts.set(filter, await askStore(workspace, ['count', filter], (reader) => countRecords(reader, filter)));
  return counts;
}

/** Gives a paid order's lines, once. It waits while a line has no records, so that its term does not run on nothing. */
export async function deliver(
  workspace: Workspace,
  providers: Providers,
  orderId: number,
  { evenIfEmpty = false } = {},
): Promise<void> {
  const grants = await grantsOf(workspace.db, orderId);
  const counts = await countsOf(workspace, grants);
  if (!evenIfEmpty && [...counts.values()].includes(0)) return;
  await inTransaction(workspace.db, async (db) => {
    const now = workspace.clock.now();
    const order = await db
      .updateTable('orders')
      .set({ delivery: 'delivered', delivered_at: now })
      .where((row) =>
        row.and({ id: orderId, status: 'paid', delivery: 'inProgress', refunded_at: null, disputed_at: null }),
      )
      .returningAll()
      .executeTakeFirst();
    if (!order) return;
    // Two renewals delivered at once must not both start at the same end.
    await lockShopper(db, order.user_id);
    for (const grant of grants) await give(db, now, { orderId, userId: order.user_id }, grant);
    await noteRecords(db, orderId, counts);
    await checkCredits({ ...workspace, db }, order, grants);
    await notifyAndMail({ ...workspace, db }, providers, order.user_id, {
      title:
        order.type === 'trial'
          ? TEXTS.orders.notices.trialStarted
          : fill(TEXTS.orders.notices.delivered.title, { orderNo: order.order_no }),
      content: TEXTS.orders.notices.delivered.content,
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
    .where((row) => row.and({ status: 'paid', delivery: 'inProgress', refunded_at: null, disputed_at: null }))
    .execute();
  for (const { id } of waiting)
    await deliver(workspace, providers, id).catch((error: unknown) => workspace.log(error, `delivering order ${id}`));
}

/** Suspends what an order gave, or resumes it as it was. `db` is a transaction that has locked it. */
export async function markDisputed(workspace: Workspace, order: OrderRow, isDisputed: boolean): Promise<void> {
  const { db, clock } = workspace;
  await db
    .updateTable('orders')
    .set({ disputed_at: isDisputed ? clock.now() : null })
    .where('id', '=', order.id)
    .execute();
  await tellHolders(workspace, order, await grantsOf(db, order.id));
}

/** Ends what an order gave. A refund returns its coupons. `db` is a transaction that has locked it. */
export async function markRefunded(workspace: Workspace, order: OrderRow, byChargeback: boolean): Promise<void> {
  const { db, clock } = workspace;
  await db
    .updateTable('orders')
    .set({ refunded_at: clock.now(), disputed_at: null, by_chargeback: Number(byChargeback) })
    .where('id', '=', order.id)
    .execute();
  // A renewal that is delivered meanwhile must not wait for the end of a term that is gone.
  await lockShopper(db, order.user_id);
  const termIds = await takeBack(db, clock.now(), order.id);
  await withdrawCredits(workspace, new Map(termIds.map((id) => [id, 1])));
  if (!byChargeback) await freeCoupons(db, order.id);
  await tellHolders(workspace, order, await grantsOf(db, order.id));
}
