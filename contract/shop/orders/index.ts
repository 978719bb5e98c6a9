import { z } from 'zod';
import { line } from '../../accounts/auth/index.ts';
import { defineCall } from '../../core/call.ts';
import { messageSchema, translatedSchema } from '../../core/messages.ts';
import { idSchema, pageFields, pageOf } from '../../core/paging.ts';
import { heldCouponSchema } from '../coupons/index.ts';
import { currencySchema, offerSchema, payMethodSchema } from '../../core/money.ts';
import { dataItemSchema, itemSchema } from './items.ts';
import { deliverySchema, orderStatusSchema, orderTypeSchema } from './states.ts';

export * from './items.ts';
export * from './states.ts';

export const MAX_CART_LINES = 100;
export const MAX_COPIES = 999;

const currencyCode = currencySchema.default('CNY');
const copy = z.int('countRequired').min(1, 'countRequired').max(MAX_COPIES, 'valueTooLarge');
export const orderNoSchema = z.object({ orderNo: z.string().regex(/^\w{1,40}$/) });

export const wishSchema = z.object({
  item: itemSchema,
  /** The number of downloads, or the seats that a line should have in all. Those that it has already are not charged. */
  copy: copy.default(1),
  /** Extends what the buyer holds. Without it, buying that again is refused. */
  renew: z.boolean().default(false),
});
export type Wish = z.output<typeof wishSchema>;
const wishes = z.object({ items: z.array(wishSchema).min(1, 'countryRequired').max(MAX_CART_LINES, 'cartFull') });
const cartIds = z.object({ shoppingCartIds: z.array(idSchema).min(1, 'nothingChosen').max(MAX_CART_LINES) });

const moment = z.number().nullable();
const amounts = {
  listAmount: z.number(),
  /** Taken off for the records and days that are paid for already. */
  credit: z.number(),
  amount: z.number(),
  discount: z.number(),
  payable: z.number(),
};
const totals = {
  currencyCode: currencySchema,
  exchangeRate: z.number(),
  listTotal: z.number(),
  credit: z.number(),
  subtotal: z.number(),
  discount: z.number(),
  total: z.number(),
};
export const lineSchema = z.object({
  item: itemSchema,
  copy: z.number(),
  title: translatedSchema,
  detail: translatedSchema,
  /** Of a renewal. Anything else starts on delivery. */
  startTime: moment,
  /** Seats that join a held line, and end with it at `endTime`. */
  addedSeats: z.number(),
  endTime: moment,
  ...amounts,
});
export type Line = z.infer<typeof lineSchema>;

export const cartLineSchema = lineSchema.extend({
  shoppingCartId: z.number(),
  renew: z.boolean(),
  records: z.number().nullable(),
  maxCopies: z.number(),
  /** The names of those who would get the seats that are paid for. */
  holders: z.array(z.string()),
  /** Why it cannot be bought now. It then counts for nothing in the totals. */
  fault: messageSchema.nullable(),
});
export type CartLine = z.infer<typeof cartLineSchema>;

const cartSchema = z.object({ lines: z.array(cartLineSchema), ...totals });
export type Cart = z.infer<typeof cartSchema>;

export const payOptionSchema = offerSchema.extend({ payType: payMethodSchema, fault: messageSchema.nullable() });
export type PayOption = z.infer<typeof payOptionSchema>;

const checkoutSchema = cartIds.extend({
  currencyCode,
  /** Without it, the best choice is taken. */
  userCouponNo: z.array(z.string().max(40)).max(3).optional(),
});
export const confirmationSchema = cartSchema.extend({
  coupons: z.array(
    heldCouponSchema.extend({ chosen: z.boolean(), best: z.boolean(), fault: messageSchema.nullable() }),
  ),
  payTypes: z.array(payOptionSchema),
});
export type Confirmation = z.infer<typeof confirmationSchema>;

export const orderSchema = z.object({
  orderNo: z.string(),
  orderType: orderTypeSchema,
  status: orderStatusSchema,
  deliveryStatus: deliverySchema,
  payType: payMethodSchema.nullable(),
  ...totals,
  lines: z.array(lineSchema),
  buyer: z.object({ name: z.string(), company: z.string().nullable(), email: z.string().nullable() }),
  /** What has come towards it and has not gone back. */
  received: z.number(),
  /** What went back while the order stands. */
  refunded: z.number(),
  /** What disputes took while the order stands, and what they claim and have not yet been given. */
  chargedBack: z.number(),
  disputed: z.number(),
  /** What finance let go when it accepted less than the total. */
  waived: z.number(),
  /** Simulated money paid it. */
  simulated: z.boolean(),
  /** Money came that does not fit the order, and staff have it in hand. */
  paymentInReview: z.boolean(),
  /** The provider turned down the last try to pay it. */
  paymentDeclined: z.boolean(),
  createTime: z.number(),
  expireTime: moment,
  payTime: moment,
  deliveryTime: moment,
  receiptTime: moment,
  refundTime: moment,
});
export type Order = z.infer<typeof orderSchema>;

const cartCall = { method: 'POST', access: 'user' } as const;
const cartChange = { ...cartCall, changes: ['cart'] } as const;
const cartRead = { ...cartCall, reads: ['cart', 'session', 'shop', 'orders'] } as const;
const orderChange = {
  method: 'POST',
  access: 'user',
  input: orderNoSchema,
  output: z.null(),
  changes: ['orders', 'cart'],
} as const;
const added = z.object({ shoppingCartIds: z.array(z.number()) });
const confirmation = { ...cartRead, input: checkoutSchema, output: confirmationSchema } as const;

export const orderCalls = {
  addToCart: defineCall({
    ...cartChange,
    path: '/business/shoppingCart/editProduct',
    summary: 'Puts items into the cart: all of them, or none',
    input: wishes,
    output: added,
  }),
  buyNow: defineCall({
    ...cartChange,
    path: '/business/shoppingCart/editProductBuyNow',
    summary: 'Sets items aside for one checkout, and leaves the cart as it is',
    input: wishes,
    output: added,
  }),
  setCopies: defineCall({
    ...cartChange,
    path: '/business/shoppingCart/editCopy',
    summary: 'Changes the copies of a line in the cart',
    input: z.object({ shoppingCartId: idSchema, copy }),
    output: z.null(),
  }),
  removeFromCart: defineCall({
    ...cartChange,
    path: '/business/shoppingCart/deleteShoppingCartByIds',
    summary: 'Takes lines out of the cart',
    input: cartIds,
    output: z.null(),
  }),
  removeCartLine: defineCall({
    ...cartChange,
    path: '/business/shoppingCart/deleteCartDetailsByCartDetailsId',
    summary: 'Takes one line out of the cart',
    input: z.object({ cartDetailsId: idSchema }),
    output: z.null(),
  }),
  cartCount: defineCall({
    ...cartRead,
    method: 'GET',
    path: '/business/shoppingCart/count',
    summary: 'How many lines the cart has',
    input: z.object({}),
    output: z.number(),
  }),
  cart: defineCall({
    ...cartRead,
    path: '/business/shoppingCart/selectShoppingCarts',
    summary: 'The cart, priced',
    input: z.object({ currencyCode }),
    output: cartSchema,
  }),
  cartLines: defineCall({
    ...cartRead,
    path: '/business/shoppingCart/getShoppingCartProductByCartIds',
    summary: 'Some lines of the cart, priced',
    input: cartIds.extend({ currencyCode }),
    output: cartSchema,
  }),
  quoteItems: defineCall({
    ...cartRead,
    path: '/business/shoppingCart/quote',
    summary: 'What these items would cost the caller, given what they hold. Nothing is put into the cart',
    input: wishes.extend({ currencyCode }),
    output: cartSchema.extend({ lines: z.array(cartLineSchema.omit({ shoppingCartId: true })) }),
  }),
  confirmation: defineCall({
    ...confirmation,
    path: '/business/shoppingCart/getConfirmProductDetails',
    summary: "What an order of these lines would be, with the caller's coupons and the ways to pay",
  }),
  computePrice: defineCall({
    ...confirmation,
    path: '/business/pay/computePrice',
    summary: 'The same as `getConfirmProductDetails`',
  }),

  createOrder: defineCall({
    ...orderChange,
    path: '/business/order/createOrder',
    summary: 'Makes an order of lines of the cart. Sent again, it gives the same order',
    input: checkoutSchema.extend({
      userCouponNo: checkoutSchema.shape.userCouponNo.default([]),
      /** The total that the buyer saw. If it has changed, nothing is ordered. */
      expectedTotal: z.int().optional(),
    }),
    output: orderSchema,
  }),
  addWebinarToCart: defineCall({
    ...orderChange,
    path: '/business/webinar/addToCart',
    summary: 'Puts a seat in a webinar, or its replay, into the cart',
    input: z.object({ webinarId: idSchema }),
    output: z.object({ shoppingCartIds: z.array(z.number()) }),
  }),
  quickOrderWebinar: defineCall({
    ...orderChange,
    path: '/business/webinar/quickOrder',
    summary: 'Orders a webinar without the cart. Sent again, it gives the same pending order',
    input: checkoutSchema
      .pick({ currencyCode: true })
      .extend({ webinarId: idSchema, expectedTotal: z.int().optional() }),
    output: orderSchema,
  }),
  myOrders: defineCall({
    method: 'GET',
    path: '/business/order/getUserOrderListByPage',
    summary: "The caller's orders, newest first",
    access: 'user',
    input: z.object({ ...pageFields, status: orderStatusSchema.optional() }),
    output: pageOf(orderSchema),
    transport: 'spread',
    reads: ['orders'],
  }),
  order: defineCall({
    method: 'GET',
    path: '/business/order/getOrderInfoByNo',
    summary: "One of the caller's orders, with the ways to pay it",
    access: 'user',
    input: orderNoSchema,
    output: orderSchema.extend({
      payTypes: z.array(payOptionSchema),
      transferDetails: translatedSchema,
      seller: translatedSchema,
    }),
    reads: ['orders'],
  }),
  cancelOrder: defineCall({
    ...orderChange,
    path: '/business/order/cancelOrder',
    summary: 'Cancels a pending order, and frees its coupons',
  }),
  urgeOrder: defineCall({
    ...orderChange,
    path: '/business/order/urgeOrder',
    summary: 'Asks staff to see to an order that waits for them. Once an hour',
  }),
  confirmReceipt: defineCall({
    ...orderChange,
    path: '/business/order/confirmReceipt',
    summary: 'Confirms that a delivered order was received',
  }),
  reorder: defineCall({
    ...orderChange,
    path: '/business/order/addToCartByOrderId',
    summary: "Puts an order's lines into the cart again, as renewals where they are held",
    output: added,
  }),
  applyForTrial: defineCall({
    ...orderChange,
    path: '/business/trial/apply',
    summary: 'Asks for a trial of one line, which staff approve. Once for a product, unless it was withdrawn',
    input: z.object({ item: dataItemSchema, fieldOfWork: line(1, 200, 'fieldOfWorkRequired') }),
    output: orderSchema,
  }),
};
