import { z } from 'zod';
import { AppError } from '../../../contract/catalogue.ts';
import { itemKey, itemSchema, sameMarket, type DataItem, type Item } from '../../../contract/shop/orders/index.ts';
import type { Filter } from '../../../contract/trade/query.ts';
import { fromJson, type Db } from '../../db/index.ts';
import { countFirstMatches, mayOverlap } from '../../../engine/query/index.ts';
import type { Workspace } from '../../workspace.ts';
import { askStore } from '../products/index.ts';
import { grantSchema, type Grant } from '../purchases/index.ts';

// Two orders clash if paying both would pay for something twice.

interface Goods {
  item: Item;
  grants: Grant[];
}

export interface OrderedGoods extends Goods {
  orderNo: string;
  isPaid: boolean;
}

interface Records {
  item: DataItem;
  filter: Filter;
}

/** The lines of users' orders that stand: those still open, those after the given one, or those that got in before it. */
export async function orderedBy(
  db: Db,
  userIds: number[],
  which: 'open' | { after: number } | { aheadOf: { id: number; created_at: number } },
): Promise<OrderedGoods[]> {
  const standing = db
    .selectFrom('order_lines')
    .innerJoin('orders', 'orders.id', 'order_id')
    .select(['order_no', 'status', 'item', 'grants'])
    .where((row) => row.and({ type: 'official', refunded_at: null }))
    .where('user_id', 'in', [0, ...userIds])
    .where('status', '!=', 'canceled');
  const rows = await standing
    .where((row) => {
      if (which === 'open') return row('delivery', '!=', 'delivered');
      if ('after' in which) return row('order_id', '>', which.after);
      const { id, created_at } = which.aheadOf;
      return row.or([row('paid_at', '>', created_at), row('status', '=', 'pending').and('order_id', '<', id)]);
    })
    .execute();
  return rows.map((row) => ({ ...goodsIn(row), orderNo: row.order_no, isPaid: row.status === 'paid' }));
}

export const goodsIn = (line: { item: string; grants: string }): Goods => ({
  item: fromJson(itemSchema, line.item),
  grants: fromJson(z.array(grantSchema), line.grants),
});

/** False only if the two can have no record in common. */
export const mayShare = (a: Records, b: Records): boolean =>
  sameMarket(a.item, b.item) &&
  (a.filter.from ?? '') <= (b.filter.to ?? '') &&
  (b.filter.from ?? '') <= (a.filter.to ?? '') &&
  mayOverlap(a.filter, b.filter, ['dataset']);

/** How many of the wanted records each of the others has, beyond those that the ones before it have. */
export async function sharedCounts(workspace: Workspace, wanted: Records, others: Records[]): Promise<number[]> {
  if (others.length === 0) return [];
  const parts = others.map(({ filter }) => filter);
  return askStore(workspace, ['shared', wanted.filter, parts], (reader) =>
    countFirstMatches(reader, wanted.filter, parts),
  );
}

const recordsIn = ({ grants }: Goods): Records[] => grants.filter((grant) => grant.kind === 'records');

/** Downloads are used up, so more of them are never the same ones. */
const isSame = (a: Goods, b: Goods): boolean => a.item.kind !== 'downloads' && itemKey(a.item) === itemKey(b.item);

/** Judges without reading records, and so may run in a transaction. */
export const mayClash = (a: Goods, b: Goods): boolean =>
  isSame(a, b) || recordsIn(a).some((one) => recordsIn(b).some((other) => mayShare(one, other)));

export async function clashOf(
  workspace: Workspace,
  wanted: Goods,
  ordered: OrderedGoods[],
): Promise<OrderedGoods | undefined> {
  for (const other of ordered.filter((one) => mayClash(wanted, one))) {
    if (isSame(wanted, other)) return other;
    for (const records of recordsIn(wanted)) {
      const near = recordsIn(other).filter((one) => mayShare(records, one));
      if ((await sharedCounts(workspace, records, near)).some(Boolean)) return other;
    }
  }
  return undefined;
}

export function clashFault({ item, orderNo, isPaid }: OrderedGoods): AppError {
  if (item.kind === 'webinar') return new AppError('webinarOrdered', { orderNo });
  return new AppError(isPaid ? 'awaitingDelivery' : 'alreadyOrdered', { orderNo });
}

interface Order {
  id: number;
  user_id: number;
  created_at: number;
}

async function clashOfOrder(
  workspace: Workspace,
  order: Order,
  others: OrderedGoods[],
): Promise<OrderedGoods | undefined> {
  for (const line of await workspace.db
    .selectFrom('order_lines')
    .selectAll()
    .where('order_id', '=', order.id)
    .execute()) {
    const clash = await clashOf(workspace, goodsIn(line), others);
    if (clash) return clash;
  }
  return undefined;
}

/** For an order that ended and is about to be paid after all. */
export async function refuseIfOrderedAgain(workspace: Workspace, order: Order): Promise<void> {
  const clash = await clashOfOrder(
    workspace,
    order,
    await orderedBy(workspace.db, [order.user_id], { after: order.id }),
  );
  if (clash) throw new AppError('boughtMeanwhile', { orderNo: clash.orderNo });
}

/** Orders that were stored before they were checked against each other may be twins. Only the first can be paid. */
export async function refuseTwin(workspace: Workspace, order: Order): Promise<void> {
  const twin = await clashOfOrder(workspace, order, await orderedBy(workspace.db, [order.user_id], { aheadOf: order }));
  if (twin) throw new AppError(twin.isPaid ? 'alreadyBought' : 'alreadyOrdered', { orderNo: twin.orderNo });
}
