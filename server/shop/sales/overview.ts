import { translatedSchema } from '../../../contract/core/messages.ts';
import { spread } from '../../../contract/shop/pricing/index.ts';
import type { Overview } from '../../../contract/shop/orders/office.ts';
import { DAY } from '../../../engine/runtime/clock.ts';
import { countOf, fromJson, type Db } from '../../db/index.ts';
import { moneyOf } from '../orders/index.ts';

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

async function waitingFor(db: Db, now: number): Promise<Overview['waiting']> {
  const orders = db.selectFrom('orders').select('id');
  return {
    payments: await countOf(db, db.selectFrom('payments').select('id').where('status', '=', 'attention')),
    disputes: await countOf(db, db.selectFrom('payments').select('id').where('disputed', '>', 0)),
    transfers: await countOf(
      db,
      orders.where((row) => row.and({ status: 'pending', method: 'offline' })),
    ),
    deliveries: await countOf(
      db,
      orders.where((row) => row.and({ delivery: 'inProgress', refunded_at: null, disputed_at: null })),
    ),
    losses: await countOf(
      db,
      db.selectFrom('entitlements').select('id').where('records_before', 'is not', null).where('valid_until', '>', now),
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
    .select(['status', 'refunded_at', 'currency', 'total'])
    .where((row) => row.and({ status: 'paid', type: 'official', refunded_at: null }))
    .where('paid_at', '>=', since)
    .execute();
  const unusual = await db
    .selectFrom('payments')
    .innerJoin('orders', 'orders.id', 'order_id')
    .select('orders.id')
    .where('paid_at', '>=', since)
    .where((row) => row.or([row('refunded', '>', 0), row('disputed', '>', 0), row('amount', '<', row.ref('total'))]))
    .execute();
  const short = new Set(unusual.map(({ id }) => id));
  const sales = [];
  for (const own of Map.groupBy(lines, ({ id }) => id).values()) {
    const payable = own.map(({ amount, discount }) => amount - discount);
    const [order] = own;
    const {
      waived = 0,
      refunded = 0,
      chargedBack = 0,
      disputed = 0,
    } = order && short.has(order.id) ? await moneyOf(db, order) : {};
    const lost = spread(Math.min(waived + refunded + chargedBack + disputed, order?.total ?? 0), payable);
    // Each line is converted once, so that every breakdown sums to the total.
    for (const [index, line] of own.entries())
      sales.push({ ...line, cny: Math.round(((payable[index] ?? 0) - (lost[index] ?? 0)) / line.rate) });
  }
  const byDay = Map.groupBy(sales, ({ paid_at }) => dayOf(paid_at ?? 0));
  const payments = await db
    .selectFrom('payments')
    .select(['currency', 'amount', 'refunded', 'charged_back', 'disputed'])
    .where('status', '!=', 'void')
    .where('received_at', '>=', since)
    .execute();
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
      received: some.reduce((sum, { amount }) => sum + amount, 0),
      refunded: some.reduce((sum, { refunded, charged_back }) => sum + refunded - charged_back, 0),
      chargedBack: some.reduce((sum, { charged_back }) => sum + charged_back, 0),
      disputed: some.reduce((sum, { disputed }) => sum + disputed, 0),
    })),
    waiting: await waitingFor(db, now),
  };
}
