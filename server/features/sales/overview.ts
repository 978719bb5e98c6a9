import { translatedSchema } from '../../../contract/core/messages.ts';
import type { Overview } from '../../../contract/orders/office.ts';
import { DAY } from '../../config.ts';
import { countOf, fromJson, type Db } from '../../db/index.ts';

const TOP_PRODUCTS = 10;

interface Sale {
  id: number;
  cny: number;
}

const summed = (sales: Sale[]) => ({
  orders: new Set(sales.map(({ id }) => id)).size,
  cny: sales.reduce((sum, { cny }) => sum + cny, 0),
});
const dayOf = (time: number): string => new Date(time).toISOString().slice(0, 10);

async function waitingFor(db: Db): Promise<Overview['waiting']> {
  const orders = db.selectFrom('orders').select('id');
  return {
    payments: await countOf(db, db.selectFrom('payments').select('id').where('status', '=', 'attention')),
    transfers: await countOf(
      db,
      orders.where((row) => row.and({ status: 'pending', method: 'offline' })),
    ),
    deliveries: await countOf(
      db,
      orders.where((row) => row.and({ delivery: 'inProgress', refunded_at: null })),
    ),
    trials: await countOf(
      db,
      orders.where((row) => row.and({ status: 'pending', type: 'trial' })),
    ),
  };
}

export async function salesOverview(db: Db, now: number, days: number): Promise<Overview> {
  const since = Date.parse(dayOf(now)) - (days - 1) * DAY;
  const lines = await db
    .selectFrom('order_lines')
    .innerJoin('orders', 'orders.id', 'order_id')
    .select(['orders.id', 'title', 'method', 'paid_at', 'rate', 'amount', 'order_lines.discount'])
    .where((row) => row.and({ status: 'paid', type: 'official', refunded_at: null }))
    .where('paid_at', '>=', since)
    .execute();
  // Each line is converted once, so that every breakdown sums to the total.
  const sales = lines.map((line) => ({ ...line, cny: Math.round((line.amount - line.discount) / line.rate) }));
  const byDay = Map.groupBy(sales, ({ paid_at }) => dayOf(paid_at ?? 0));
  const payments = await db
    .selectFrom('payments')
    .select(['currency', 'amount', 'status'])
    .where('received_at', '>=', since)
    .execute();
  const amountOf = (some: typeof payments): number => some.reduce((sum, { amount }) => sum + amount, 0);
  return {
    total: summed(sales),
    byDay: Array.from({ length: days }, (_, index) => dayOf(since + index * DAY)).map((day) => ({
      day,
      ...summed(byDay.get(day) ?? []),
    })),
    byProduct: [...Map.groupBy(sales, ({ title }) => title)]
      .map(([title, some]) => ({ title: fromJson(translatedSchema, title), ...summed(some) }))
      .sort((a, b) => b.cny - a.cny)
      .slice(0, TOP_PRODUCTS),
    byMethod: [...Map.groupBy(sales, ({ method }) => method)]
      .map(([payType, some]) => ({ payType, ...summed(some) }))
      .sort((a, b) => b.cny - a.cny),
    money: [...Map.groupBy(payments, ({ currency }) => currency)].map(([currency, some]) => ({
      currency,
      received: amountOf(some),
      refunded: amountOf(some.filter(({ status }) => status === 'refunded')),
    })),
    waiting: await waitingFor(db),
  };
}
