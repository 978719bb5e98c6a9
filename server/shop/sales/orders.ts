import { sql } from 'kysely';
import { AppError } from '../../../contract/catalogue.ts';
import type { Locale } from '../../../contract/core/messages.ts';
import type { Row } from '../../../contract/platform/kit/index.ts';
import { dataItemSchema } from '../../../contract/shop/orders/index.ts';
import { orderResource, trialResource } from '../../../contract/shop/orders/office.ts';
import { fill, TEXTS } from '../../../contract/texts/index.ts';
import { DAY, MINUTE } from '../../../engine/runtime/clock.ts';
import { contains, inTransaction, type Db } from '../../db/index.ts';
import type { AnyFeature } from '../../http/index.ts';
import { countryOptions } from '../../accounts/enterprises/index.ts';
import { listLookup, serveResource, tableLookup, userLookup } from '../../platform/kit/index.ts';
import { notify, notifyAndMail } from '../../platform/messages/index.ts';
import {
  deliver,
  exactExchange,
  linesOfOrder,
  lockOrder,
  markPaid,
  pageOfOrder,
  placeOrder,
  quoteOrder,
  readOrder,
  refuseFaulty,
  refuseUnlessPending,
  shopperOf,
  SHOWN_STATUS,
} from '../orders/index.ts';
import { acceptShortfall, cancelOrder, deliverNow, settle, type Shop } from '../payments/index.ts';
import { methodLookup } from './methods.ts';

/** A clock on the staff's side may be this far ahead. */
const CLOCK_SLACK_MS = 5 * MINUTE;

const RECEIVED = sql`(select cast(coalesce(sum(counted.amount - counted.refunded), 0) as bigint) from payments as counted
  where counted.order_id = orders.id and counted.counts = 1 and counted.currency = orders.currency)`;
export const DUE = sql`case when orders.status = 'pending' then orders.total - ${RECEIVED} end`;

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
      SHOWN_STATUS.as('status'),
      sql`case when refunded_at is not null then 'withdrawn' when disputed_at is not null then 'suspended' else delivery end`.as(
        'deliveryStatus',
      ),
      RECEIVED.as('received'),
      DUE.as('due'),
      'simulated',
      'method as payType',
      'paid_at as payTime',
      'urged_at as urgeTime',
      'field_of_work as fieldOfWork',
      sql`case when refunded_at is null then 0 else 1 end`.as('refunded'),
    ]);

async function withLines(db: Db, rows: Row[]): Promise<void> {
  for (const row of rows) {
    const lines = await linesOfOrder(db, Number(row.orderId));
    const inWords = (locale: Locale): string =>
      lines
        .map(({ title, detail, copy, addedSeats }) => {
          const count = addedSeats > 0 ? ` + ${addedSeats}` : copy > 1 ? ` × ${copy}` : '';
          return `${title[locale]} (${detail[locale]})${count}`;
        })
        .join('\n');
    Object.assign(row, { lines: inWords('en'), linesZh: inWords('zh') });
  }
}

/** Titles are stored as they were ordered, in both languages. A product is also found under its present name. */
const withLine = (db: Db, word: string) =>
  db
    .selectFrom('order_lines')
    .leftJoin('products', 'products.id', 'product_id')
    .select('order_id')
    .where((row) => row.or(['title', 'detail', 'name_en', 'name_zh'].map((column) => contains(column, word))));

export function orderOffice(shop: Shop): AnyFeature['handlers'] {
  const { workspace, providers } = shop;
  return serveResource(workspace, orderResource, {
    rows: ordersOf('official'),
    complete: withLines,
    matching: withLine,
    lookups: {
      userId: userLookup,
      payType: methodLookup,
      productId: tableLookup('products'),
      regionId: listLookup(countryOptions),
    },
    actions: {
      async createOrderFromCRM(_id, { userId, copy, currencyCode, renew = false, ...line }, change) {
        const item = dataItemSchema.safeParse(line).data;
        if (!item) throw new AppError('periodNotSold');
        const shopper = await shopperOf(workspace, userId);
        const quotes = await quoteOrder(shopper, [{ item, copy, renew }]);
        refuseFaulty(quotes);
        const exchange = await exactExchange(change.db, currencyCode);
        const order = await inTransaction(change.db, async (db) => {
          const placed = await placeOrder(db, shopper, {
            quotes,
            exchange,
            lastsMs: shopper.settings.offline_days * DAY,
          });
          const content = TEXTS.sales.notices.ordered.content;
          await notifyAndMail({ ...workspace, db }, providers, userId, {
            title: fill(TEXTS.sales.notices.ordered.title, { orderNo: placed.order_no }),
            content,
            link: pageOfOrder(placed),
          });
          return placed;
        });
        await deliverNow(shop, order.id);
      },
      async confirmPay(orderId, { amount, currencyCode: currency, receivedAt, reference }, { db, now }) {
        if (receivedAt > now + CLOCK_SLACK_MS) throw new AppError('receivedInFuture', { field: 'receivedAt' });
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
      acceptShort: (orderId) => acceptShortfall(shop, orderId),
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
    matching: withLine,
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
        const order = await db
          .updateTable('orders')
          .set({ declined: 1 })
          .where('id', '=', orderId)
          .returningAll()
          .executeTakeFirstOrThrow();
        await notify(workspace, order.user_id, {
          title: TEXTS.sales.notices.trialDeclined.title,
          content: TEXTS.sales.notices.trialDeclined.content,
          link: pageOfOrder(order),
        });
      },
    },
  });
}
