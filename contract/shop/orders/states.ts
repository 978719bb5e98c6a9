import { z } from 'zod';
import { both } from '../../platform/kit/index.ts';

export const ORDER_STATUSES = {
  pending: both('Pending', '待支付'),
  paid: both('Paid', '已支付'),
  canceled: both('Canceled', '已取消'),
  refunded: both('Refunded', '已退款'),
  void: both('Void', '已作废'),
};
export const orderStatusSchema = z.enum(['pending', 'paid', 'canceled', 'refunded', 'void']);
/** As it is stored. A paid order is shown as refunded or void once its money is gone. */
export type OrderStatus = Exclude<z.infer<typeof orderStatusSchema>, 'refunded' | 'void'>;

export const DELIVERIES = {
  undelivered: both('Undelivered', '未交付'),
  inProgress: both('In progress', '交付中'),
  delivered: both('Delivered', '已交付'),
  withdrawn: both('Withdrawn', '已收回'),
};
export const deliverySchema = z.enum(['undelivered', 'inProgress', 'delivered', 'withdrawn']);
export type Delivery = Exclude<z.infer<typeof deliverySchema>, 'withdrawn'>;

export const orderTypeSchema = z.enum(['official', 'trial']);

export const METHOD_LABELS = {
  alipay: both('Alipay', '支付宝'),
  wechat: both('WeChat Pay', '微信支付'),
  paypal: both('PayPal', 'PayPal'),
  card: both('Bank card', '银行卡'),
  offline: both('Bank transfer', '线下转账'),
};
