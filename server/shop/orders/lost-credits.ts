import { itemKey, itemSchema } from '../../../contract/shop/orders/index.ts';
import { fill, TEXTS } from '../../../contract/texts/index.ts';
import { DAY } from '../../../engine/runtime/clock.ts';
import { fromJson } from '../../db/index.ts';
import type { Workspace } from '../../workspace.ts';
import { notify } from '../../platform/messages/index.ts';
import { shorten, type Grant } from '../purchases/index.ts';
import { goodsIn } from './clashes.ts';
import { lockOrder, moneyOf, pageOfOrder, type OrderRow } from './order-rows.ts';
import { markCanceled, tellHolders } from './transitions.ts';

// A line that was made cheaper by a held one lasts only for the days that were paid for, once the held one is refunded.
// Each function takes a workspace whose `db` is a transaction.

/** By term, the share of it that is gone. */
type Lost = Map<number, number>;

const creditsOf = (grant: Grant) => (grant.kind === 'records' ? (grant.credits ?? []) : []);

const unpaidMs = (grant: Grant, lost: Lost): number =>
  creditsOf(grant).reduce((sum, { termId, ms }) => sum + ms * (lost.get(termId) ?? 0), 0);

async function shortenOrder(workspace: Workspace, order: OrderRow, grants: Grant[], lost: Lost): Promise<void> {
  const { db, clock } = workspace;
  const shortened: Lost = new Map();
  let most = 0;
  for (const grant of grants) {
    const ms = unpaidMs(grant, lost);
    if (grant.kind !== 'records' || ms === 0) continue;
    const terms = await db.selectFrom('entitlements').selectAll().where('order_id', '=', order.id).execute();
    const term = terms.find(({ item }) => item && itemKey(fromJson(itemSchema, item)) === itemKey(grant.item));
    const taken = term ? await shorten(db, clock.now(), term, ms) : 0;
    if (term && taken > 0) shortened.set(term.id, taken / (term.valid_until - term.valid_from));
    most = Math.max(most, taken);
  }
  if (shortened.size === 0) return;
  const days = Math.ceil(most / DAY);
  await notify(workspace, order.user_id, {
    title: fill(TEXTS.orders.notices.shortened.title, { orderNo: order.order_no }),
    content: fill(TEXTS.orders.notices.shortened.content, { days }),
    link: pageOfOrder(order),
  });
  await tellHolders(workspace, order, grants);
  await withdrawCredits(workspace, shortened);
}

async function cancelUnderpriced(workspace: Workspace, order: OrderRow): Promise<void> {
  await markCanceled(workspace, order, false);
  await notify(workspace, order.user_id, {
    title: fill(TEXTS.orders.notices.underpriced.title, { orderNo: order.order_no }),
    content: TEXTS.orders.notices.underpriced.content,
    link: pageOfOrder(order),
  });
}

/** For every order that these terms made cheaper, a colleague's too. One with no money in it yet is canceled. */
export async function withdrawCredits(workspace: Workspace, lost: Lost): Promise<void> {
  const { db } = workspace;
  const lines = await db
    .selectFrom('order_lines')
    .select(['order_id', 'item', 'grants'])
    .where('credit', '>', 0)
    .orderBy('id')
    .execute();
  for (const [id, own] of Map.groupBy(lines, ({ order_id }) => order_id)) {
    const grants = own.flatMap((line) => goodsIn(line).grants);
    if (!grants.some((grant) => unpaidMs(grant, lost) > 0)) continue;
    const order = await lockOrder(db, id);
    if (order.status !== 'pending') await shortenOrder(workspace, order, grants, lost);
    else if ((await moneyOf(db, order)).received === 0) await cancelUnderpriced(workspace, order);
  }
}

/** For an order that was just delivered, whose credits may have gone since it was priced. */
export async function checkCredits(workspace: Workspace, order: OrderRow, grants: Grant[]): Promise<void> {
  const ids = grants.flatMap(creditsOf).map(({ termId }) => termId);
  if (ids.length === 0) return;
  const kept = await workspace.db.selectFrom('entitlements').select('id').where('id', 'in', ids).execute();
  const gone = ids.filter((id) => !kept.some((term) => term.id === id));
  await shortenOrder(workspace, order, grants, new Map(gone.map((id) => [id, 1])));
}
