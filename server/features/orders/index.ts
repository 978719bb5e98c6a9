export { exactExchange } from './checkout.ts';
export { deliver, deliverWaiting, markRefunded } from './delivery.ts';
export { ordersFeature } from './feature.ts';
export {
  linesOfOrder,
  lockOrder,
  orderOf,
  ownOrder,
  pageOfOrder,
  readOrder,
  receivedFor,
  refuseUnlessPending,
  type OrderRow,
} from './order-rows.ts';
export { payOptions } from './pay-options.ts';
export { placeOrder } from './placing.ts';
export { quote, refuseFaulty, shopperOf } from './quotes.ts';
export { announce, markCanceled, markPaid } from './transitions.ts';
