import { sql } from 'kysely';
import type { salesCalls } from '../../../contract/shop/orders/office.ts';
import { paymentResource } from '../../../contract/shop/payments/index.ts';
import type { AnyFeature, Feature } from '../../http/index.ts';
import type { Providers } from '../../providers/index.ts';
import type { Workspace } from '../../workspace.ts';
import { serveResource, userLookup } from '../../platform/kit/index.ts';
import { acceptPayment, recordRefund, refundPayment, type Shop } from '../payments/index.ts';
import { DUE, orderOffice, trialOffice } from './orders.ts';
import { salesOverview } from './overview.ts';
import { methodLookup } from './methods.ts';

function paymentOffice(shop: Shop): AnyFeature['handlers'] {
  return serveResource(shop.workspace, paymentResource, {
    rows: (db) =>
      db
        .selectFrom('payments')
        .leftJoin('orders', 'orders.id', 'order_id')
        .select([
          'payments.id as paymentId',
          'payments.received_at as receivedAt',
          'order_no as orderNo',
          'user_id as userId',
          'payments.method as payType',
          'amount',
          'payments.currency',
          sql`case when disputed > 0 and payments.status != 'refunding' then 'disputed'
            when payments.status = 'refunded' and charged_back > 0 then 'chargedBack' else payments.status end`.as(
            'status',
          ),
          sql`nullif(refunded - charged_back, 0)`.as('refunded'),
          sql`nullif(charged_back, 0)`.as('chargedBack'),
          sql`nullif(disputed, 0)`.as('disputed'),
          'reviewed_at as reviewedAt',
          DUE.as('due'),
          'orders.currency as orderCurrency',
          'payments.simulated',
          'reason',
          'transaction_id as transactionId',
        ]),
    lookups: { userId: userLookup, payType: methodLookup },
    actions: {
      accept: (id) => acceptPayment(shop, id),
      refund: (id, { amount }, { shown }) =>
        refundPayment(shop, id, amount, Number(shown?.refunded) + Number(shown?.chargedBack)),
      recordRefund: (id, { amount }) => recordRefund(shop, id, amount),
    },
  });
}

/** What staff do with orders and money. */
export function salesFeature(workspace: Workspace, _config: unknown, providers: Providers): AnyFeature {
  const shop = { workspace, providers };
  const own: Feature<typeof salesCalls>['handlers'] = {
    salesOverview: ({ days }) => salesOverview(workspace.db, workspace.clock.now(), days),
  };
  return { handlers: { ...own, ...orderOffice(shop), ...trialOffice(shop), ...paymentOffice(shop) } };
}
