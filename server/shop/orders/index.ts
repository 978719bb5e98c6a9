export { exactExchange } from './checkout.ts';
export { refuseIfOrderedAgain, refuseTwin } from './clashes.ts';
export { deliver, deliverWaiting, markDisputed, markRefunded } from './delivery.ts';
export { ordersFeature } from './feature.ts';
export {
  linesOfOrder,
  lockOrder,
  moneyOf,
  orderOf,
  ownOrder,
  pageOfOrder,
  readOrder,
  refuseUnlessPending,
  SHOWN_STATUS,
  type OrderRow,
} from './order-rows.ts';
export { payOptions } from './pay-options.ts';
export { placeOrder } from './placing.ts';
export { quoteOrder, refuseFaulty, shopperOf } from './quotes.ts';
export { announce, markCanceled, markPaid } from './transitions.ts';
export { faultIf, GONE, type Offer, type Shopper } from './offer.ts';
