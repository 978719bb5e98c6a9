import { AppError } from '../../../contract/catalogue.ts';
import { both } from '../../../contract/platform/kit/index.ts';
import { itemKey, type Item, type orderCalls } from '../../../contract/shop/orders/index.ts';
import { TEXTS } from '../../../contract/texts/index.ts';
import { HOUR } from '../../../engine/runtime/clock.ts';
import { countOf, readPage } from '../../db/index.ts';
import type { CallContext, Feature } from '../../http/index.ts';
import { spend, type Limit } from '../../limits.ts';
import type { Providers } from '../../providers/index.ts';
import type { Workspace } from '../../workspace.ts';
import { notifyStaff } from '../../platform/messages/index.ts';
import { exchangeFor, shopSettings } from '../products/index.ts';
import { heldPasses, holdingToExtend } from '../purchases/index.ts';
import { addLines, linesIn, pricedCart, quoteCart, wishesIn } from './cart.ts';
import { checkOut, confirmation } from './checkout.ts';
import { deliver } from './delivery.ts';
import { linesOfOrder, orderOf, ownOrder, readOrder, SHOWN_STATUS } from './order-rows.ts';
import { payOptions } from './pay-options.ts';
import { orderAtOnce } from './quick-order.ts';
import { quote, quoteOrder, refuseFaulty, shopperOf } from './quotes.ts';
import { announce } from './transitions.ts';
import { applyForTrial } from './trials.ts';

const URGING: Limit = { name: 'urge', count: 1, windowMs: HOUR };

const inEither = (en: string | null, zh: string | null) => both(en ?? zh ?? '', zh ?? en ?? '');

/** Cancelling belongs to payments, since it must first ask the providers. */
export function ordersFeature(
  workspace: Workspace,
  _config: unknown,
  providers: Providers,
): Feature<Omit<typeof orderCalls, 'cancelOrder'>> {
  const { db, clock, events } = workspace;
  const shopperIn = ({ caller }: CallContext) => shopperOf(workspace, caller.userId);

  async function remove(ids: number[], { caller: { userId } }: CallContext): Promise<null> {
    await db.deleteFrom('cart_lines').where('user_id', '=', userId).where('id', 'in', ids).execute();
    await events.publish('cart', { userId });
    return null;
  }

  return {
    handlers: {
      addToCart: async ({ items }, context) => ({
        shoppingCartIds: await addLines(await shopperIn(context), items, false),
      }),
      buyNow: async ({ items }, context) => ({
        shoppingCartIds: await addLines(await shopperIn(context), items, true),
      }),
      async setCopies({ shoppingCartId, copy }, context) {
        const shopper = await shopperIn(context);
        const lines = await quoteCart(shopper, [shoppingCartId]);
        refuseFaulty(await Promise.all(lines.map(({ item, renew }) => quote(shopper, { item, renew, copy }))));
        await db.updateTable('cart_lines').set({ copy }).where('id', '=', shoppingCartId).execute();
        await events.publish('cart', { userId: shopper.userId });
        return null;
      },
      removeFromCart: ({ shoppingCartIds }, context) => remove(shoppingCartIds, context),
      removeCartLine: ({ cartDetailsId }, context) => remove([cartDetailsId], context),
      cartCount: (_input, { caller }) => countOf(db, linesIn(db, caller.userId).where('buy_now', '=', 0)),
      cart: async ({ currencyCode }, context) =>
        pricedCart(await quoteCart(await shopperIn(context)), await exchangeFor(db, currencyCode)),
      cartLines: async ({ currencyCode, shoppingCartIds }, context) =>
        pricedCart(await quoteCart(await shopperIn(context), shoppingCartIds), await exchangeFor(db, currencyCode)),
      quoteItems: async ({ items, currencyCode }, context) =>
        pricedCart(await quoteOrder(await shopperIn(context), items), await exchangeFor(db, currencyCode)),
      confirmation: async (input, context) => confirmation(await shopperIn(context), providers, input),
      computePrice: async (input, context) => confirmation(await shopperIn(context), providers, input),

      async createOrder(input, context) {
        const { id, total } = await checkOut(await shopperIn(context), providers, input);
        if (total === 0) await deliver(workspace, providers, id);
        return orderOf(db, await readOrder(db, id));
      },
      addWebinarToCart: async ({ webinarId }, context) => ({
        shoppingCartIds: await addLines(
          await shopperIn(context),
          [{ item: { kind: 'webinar', webinarId }, copy: 1, renew: false }],
          false,
        ),
      }),
      async quickOrderWebinar({ webinarId, ...terms }, context) {
        const { id, total } = await orderAtOnce(
          await shopperIn(context),
          providers,
          { kind: 'webinar', webinarId },
          terms,
        );
        if (total === 0) await deliver(workspace, providers, id);
        return orderOf(db, await readOrder(db, id));
      },
      applyForTrial: async ({ item, fieldOfWork }, context) =>
        orderOf(db, await applyForTrial(await shopperIn(context), item, fieldOfWork)),
      async myOrders({ status, ...page }, { caller }) {
        const all = db.selectFrom('orders').selectAll().where('user_id', '=', caller.userId).orderBy('id', 'desc');
        const { total, rows } = await readPage(db, status ? all.where(SHOWN_STATUS, '=', status) : all, page);
        return { total, rows: await Promise.all(rows.map((row) => orderOf(db, row))) };
      },
      async order({ orderNo }, { caller: { userId } }) {
        const row = await ownOrder(db, userId, orderNo);
        const settings = await shopSettings(db);
        return {
          ...(await orderOf(db, row)),
          payTypes:
            row.status === 'pending' && row.type === 'official'
              ? await payOptions(db, providers, { ...row, userId })
              : [],
          transferDetails: inEither(settings.transfer_en, settings.transfer_zh),
          seller: inEither(settings.seller_en, settings.seller_zh),
        };
      },
      async urgeOrder({ orderNo }, { caller }) {
        const order = await ownOrder(db, caller.userId, orderNo);
        const isTrial = order.type === 'trial';
        const waitsForStaff =
          order.status === 'pending'
            ? isTrial || order.method === 'offline'
            : order.delivery === 'inProgress' && !order.refunded_at;
        if (!waitsForStaff) throw new AppError('nothingToUrge');
        await spend(workspace, URGING, orderNo);
        await db.updateTable('orders').set({ urged_at: clock.now() }).where('id', '=', order.id).execute();
        const link = `/admin/${isTrial ? 'trial' : 'order'}?keyword=${orderNo}`;
        await notifyStaff(workspace, isTrial ? 'shop:trial:list' : 'shop:order:list', {
          title: TEXTS.orders.notices.urged,
          content: both(orderNo, orderNo),
          link,
        });
        await announce(workspace, order);
        return null;
      },
      async confirmReceipt({ orderNo }, { caller }) {
        const order = await ownOrder(db, caller.userId, orderNo);
        if (order.delivery !== 'delivered' || order.refunded_at || order.disputed_at)
          throw new AppError('orderNotDelivered');
        await db
          .updateTable('orders')
          .set({ received_at: clock.now() })
          .where('id', '=', order.id)
          .where('received_at', 'is', null)
          .execute();
        await announce(workspace, order);
        return null;
      },
      async reorder({ orderNo }, context) {
        const shopper = await shopperIn(context);
        const present = new Set((await wishesIn(db, shopper.userId)).map(({ item }) => itemKey(item)));
        const lines = await linesOfOrder(db, (await ownOrder(db, shopper.userId, orderNo)).id);
        const packs = await workspace.needs.heldPacks(db, shopper.userId, clock.now());
        const forecasts = await heldPasses(db, 'forecast', shopper.userId, clock.now());
        const isHeld = (item: Item, seats: number): boolean => {
          if (item.kind === 'forecast') return forecasts.has(item.forecastId);
          if (item.kind !== 'data') return item.kind === 'pack' && packs.has(item.productPackageId);
          return holdingToExtend(shopper.holdings, { userId: shopper.userId, item, seats }, shopper.now) !== undefined;
        };
        const wishes = lines
          .filter(({ item }) => !present.has(itemKey(item)))
          .map(({ item, copy }) => ({ item, copy, renew: isHeld(item, copy) }));
        if (wishes.length === 0) throw new AppError('alreadyInCart');
        return { shoppingCartIds: await addLines(shopper, wishes, false) };
      },
    },
  };
}
