import { sql } from 'kysely';
import { AppError } from '../../../contract/catalogue.ts';
import { both, type Row } from '../../../contract/kit/index.ts';
import { dataItemSchema } from '../../../contract/orders/index.ts';
import { orderResource, trialResource } from '../../../contract/orders/office.ts';
import { DAY } from '../../config.ts';
import { inTransaction, type Db } from '../../db/index.ts';
import type { AnyFeature } from '../../http/index.ts';
import { countryOptions } from '../enterprises/index.ts';
import { listLookup, serveResource, tableLookup, userLookup } from '../kit/index.ts';
import { notify, notifyAndMail } from '../messages/index.ts';
import {
  deliver,
  exactExchange,
  linesOfOrder,
  lockOrder,
  markPaid,
  pageOfOrder,
  placeOrder,
  quote,
  readOrder,
  refuseFaulty,
  refuseUnlessPending,
  shopperOf,
} from '../orders/index.ts';
import { cancelOrder, deliverNow, settle, type Shop } from '../payments/index.ts';

const ordersOf = (type: 'official' | 'trial') => (db: Db) =>
  db
    .selectFrom('orders')
    .where('type', '=', type)
    .select([
      'id as orderId',
      'order_no as orderNo',
      'created_at as createTime',
      'user_id as userId',
      'total',
      'discount',
      'currency as currencyCode',
      'rate as exchangeRate',
      'status',
      'delivery as deliveryStatus',
      'method as payType',
      'paid_at as payTime',
      'urged_at as urgeTime',
      'field_of_work as fieldOfWork',
      sql`case when refunded_at is null then 0 else 1 end`.as('refunded'),
    ]);

async function withLines(db: Db, rows: Row[]): Promise<void> {
  for (const row of rows) {
    const lines = await linesOfOrder(db, Number(row.orderId));
    row.lines = lines
      .map(({ title, detail, copy }) => `${title.en} (${detail.en})${copy > 1 ? ` × ${copy}` : ''}`)
      .join('\n');
  }
}

export function orderOffice(shop: Shop): AnyFeature['handlers'] {
  const { workspace, providers } = shop;
  return serveResource(workspace, orderResource, {
    rows: ordersOf('official'),
    complete: withLines,
    lookups: { userId: userLookup, productId: tableLookup('products'), regionId: listLookup(countryOptions) },
    actions: {
      async createOrderFromCRM(_id, { userId, copy, currencyCode, ...line }, change) {
        const item = dataItemSchema.safeParse(line).data;
        if (!item) throw new AppError('periodNotSold');
        const shopper = await shopperOf(workspace, userId);
        const quotes = [await quote(shopper, { item, copy, renew: true })];
        refuseFaulty(quotes);
        const exchange = await exactExchange(change.db, currencyCode);
        const order = await inTransaction(change.db, async (db) => {
          const placed = await placeOrder(db, shopper, {
            quotes,
            exchange,
            lastsMs: shopper.settings.offline_days * DAY,
          });
          const content = both(
            'We made this order for you. You can pay it or cancel it.',
            '我们已为您创建订单，您可以支付或取消。',
          );
          await notifyAndMail({ ...workspace, db }, providers, userId, {
            title: both(`Order ${placed.order_no}`, `订单 ${placed.order_no}`),
            content,
            link: pageOfOrder(placed),
          });
          return placed;
        });
        await deliverNow(shop, order.id);
      },
      async confirmPay(orderId, { amount, currencyCode: currency, receivedAt, reference }, { db }) {
        const { order_no } = await readOrder(db, orderId);
        // One transfer may pay several orders, and the same entry sent twice counts once.
        const transactionId = `${order_no} ${reference ?? `${amount} ${currency} ${new Date(receivedAt).toISOString()}`}`;
        if (
          !(await settle(shop, {
            method: 'offline',
            orderId,
            reference: null,
            transactionId,
            amount,
            currency,
            receivedAt,
          }))
        )
          throw new AppError('transferRecorded');
      },
      deliver: (orderId) => deliver(workspace, providers, orderId, { evenIfEmpty: true }),
      cancel: (orderId) => cancelOrder(shop, orderId),
    },
  });
}

export function trialOffice(shop: Shop): AnyFeature['handlers'] {
  const { workspace } = shop;
  return serveResource(workspace, trialResource, {
    rows: ordersOf('trial'),
    complete: withLines,
    lookups: { userId: userLookup },
    actions: {
      async approve(orderId, _values, change) {
        await inTransaction(change.db, async (db) => {
          const order = await lockOrder(db, orderId);
          refuseUnlessPending(order);
          await markPaid({ ...workspace, db }, order, null);
        });
        await deliverNow(shop, orderId);
      },
      async decline(orderId, _values, { db }) {
        await cancelOrder(shop, orderId);
        const order = await readOrder(db, orderId);
        await notify(workspace, order.user_id, {
          title: both('Your trial was not approved', '您的试用申请未通过'),
          content: both('Contact us if you have a question.', '如有疑问，请联系我们。'),
          link: pageOfOrder(order),
        });
      },
    },
  });
}
