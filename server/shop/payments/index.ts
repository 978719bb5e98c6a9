import { AppError } from '../../../contract/catalogue.ts';
import type { PayMethod } from '../../../contract/core/money.ts';
import type { orderCalls } from '../../../contract/shop/orders/index.ts';
import type { paymentCalls } from '../../../contract/shop/payments/index.ts';
import { DAY, SECOND } from '../../../engine/runtime/clock.ts';
import { hasAccounts, type HttpConfig } from '../../config.ts';
import type { CallContext, Feature } from '../../http/index.ts';
import type { Providers } from '../../providers/index.ts';
import { ForgedNotification, ONLINE_METHODS, providerOf, type OnlineMethod } from '../../providers/payments/index.ts';
import { repeat } from '../../../engine/runtime/repeat.ts';
import type { Workspace } from '../../workspace.ts';
import { announce, deliverWaiting, orderOf, ownOrder, payOptions } from '../orders/index.ts';
import { exchangeFor, shopSettings } from '../products/index.ts';
import {
  checkAttempt,
  checkOrder,
  checkQuietly,
  gatewayOf,
  isProcessing,
  payableOrder,
  REFERENCE_PATTERN,
  startAttempt,
} from './attempts.ts';
import { cancelOrder, cancelOverdue } from './cancel.ts';
import { hearOfReturn, reconcile } from './reconciling.ts';
import { pursueRefunds } from './refunds.ts';
import { settle, type Shop } from './settle.ts';
import { voidSimulated } from './simulated.ts';
import { isOneOf } from '../../../contract/trade/fields.ts';

export { cancelOrder } from './cancel.ts';
export { acceptPayment, acceptShortfall } from './accepting.ts';
export { refundPayment } from './refunds.ts';
export { recordRefund } from './returns.ts';
export { deliverNow, settle, type Shop } from './settle.ts';

const WATCH_MS = SECOND;
const RECONCILE_MS = 2 * SECOND;
const CHECKED_AT_ONCE = 10;
/** A page that polls asks the provider no more often than this. */
const FRESH_MS = 2 * SECOND;

/** Heals whatever a missed notification or an ended process left undone. */
async function watch(shop: Shop): Promise<void> {
  const { db, clock } = shop.workspace;
  const due = await db
    .selectFrom('payment_attempts')
    .selectAll()
    .where('next_check_at', '<=', clock.now())
    .orderBy('next_check_at')
    .limit(CHECKED_AT_ONCE)
    .execute();
  await Promise.all(due.map((attempt) => checkQuietly(shop, attempt)));
  await cancelOverdue(shop);
  await deliverWaiting(shop.workspace, shop.providers);
}

/** It is acknowledged only once it is stored, so a failure here makes the provider send it again. */
async function hear(shop: Shop, method: PayMethod, { request }: CallContext): Promise<string> {
  const { db, clock } = shop.workspace;
  if (!Object.hasOwn(shop.providers.gateways, method)) throw new AppError('notFound');
  const gateway = gatewayOf(shop, method);
  const body = Buffer.isBuffer(request.body) ? request.body : Buffer.alloc(0);
  const news = await gateway.readNotification({ headers: request.headers, body }).catch((error: unknown) => {
    throw error instanceof ForgedNotification ? new AppError('invalidInput', { detail: 'signature' }) : error;
  });
  if (news && 'returned' in news) {
    await hearOfReturn(shop, method, news);
    return gateway.acknowledgement;
  }
  // The merchant's account may serve other shops too.
  if (!news || !REFERENCE_PATTERN.test(news.reference)) return gateway.acknowledgement;
  const { reference, receipt } = news;
  const attempt = await db
    .selectFrom('payment_attempts')
    .selectAll()
    .where('reference', '=', reference)
    .where('method', '=', method)
    .executeTakeFirst();
  if (receipt)
    await settle(shop, { ...receipt, method, reference, orderId: attempt?.order_id ?? null, receivedAt: clock.now() });
  else if (attempt) await checkAttempt(shop, attempt, { wasTold: true });
  return gateway.acknowledgement;
}

function methodBy(by: 'code' | 'page', payType: PayMethod): OnlineMethod {
  const offered = ONLINE_METHODS.filter((method) => providerOf(method).by === by);
  if (!isOneOf(offered, payType))
    throw new AppError('invalidInput', { detail: `payType: expected ${offered.join(' or ')}` });
  return payType;
}

export function paymentsFeature(
  workspace: Workspace,
  config: HttpConfig,
  providers: Providers,
): Feature<typeof paymentCalls & Pick<typeof orderCalls, 'cancelOrder'>> {
  const { db, log } = workspace;
  const shop = { workspace, providers };
  const idOf = async (orderNo: string, { caller }: CallContext): Promise<number> =>
    (await ownOrder(db, caller.userId, orderNo)).id;

  return {
    handlers: {
      payTypes: async ({ currencyCode }, { visitor }) =>
        payOptions(db, providers, { ...(await exchangeFor(db, currencyCode)), userId: visitor?.userId }),
      createNative: async ({ orderNo, payType, locale = 'en' }, context) =>
        startAttempt(shop, await idOf(orderNo, context), methodBy('code', payType), locale),
      getPayLink: async ({ orderNo, payType, locale = 'en' }, context) =>
        startAttempt(shop, await idOf(orderNo, context), methodBy('page', payType), locale),
      async payOffline({ orderNo }, context) {
        const order = await payableOrder(shop, await idOf(orderNo, context), 'offline');
        const expires_at = order.created_at + (await shopSettings(db)).offline_days * DAY;
        await db
          .updateTable('orders')
          .set({ method: 'offline', expires_at })
          .where('id', '=', order.id)
          .where('status', '=', 'pending')
          .where('expires_at', 'is not', null)
          .execute();
        await announce(workspace, order);
        return null;
      },
      checkPayState: async ({ orderNo }, context) =>
        orderOf(db, await checkOrder(shop, await idOf(orderNo, context), FRESH_MS)),
      async capturePayPal({ orderNo }, context) {
        const row = await checkOrder(shop, await idOf(orderNo, context));
        const order = await orderOf(db, row);
        const isUnpaid =
          order.status === 'pending' && order.received === 0 && !order.paymentInReview && order.payType !== 'offline';
        return { ...order, nothingPaid: isUnpaid && row.answered && !(await isProcessing(shop, row.id)) };
      },
      payNotify: ({ payType }, context) => hear(shop, payType, context),
      async cancelOrder({ orderNo }, context) {
        await cancelOrder(shop, await idOf(orderNo, context));
        return null;
      },
    },
    // The desktop app may open a platform's folder. It has no providers, so it must not cancel what it cannot ask about.
    ...(hasAccounts(config) && {
      background() {
        const loops = [
          repeat(
            WATCH_MS,
            () => watch(shop),
            (error) => log(error, 'watching payments'),
          ),
          repeat(
            RECONCILE_MS,
            () => reconcile(shop),
            (error) => log(error, 'reconciling payments'),
          ),
        ];
        return {
          async stop() {
            await Promise.all(loops.map((loop) => loop.stop()));
          },
        };
      },
      prepare: () => voidSimulated(shop),
      async tidy() {
        await voidSimulated(shop);
        await pursueRefunds(shop);
      },
    }),
  };
}
