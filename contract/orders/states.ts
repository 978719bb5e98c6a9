import { z } from 'zod';
import { both } from '../kit/index.ts';

export const ORDER_STATUSES = {
  pending: both('Pending', '待支付'),
  paid: both('Paid', '已支付'),
  canceled: both('Canceled', '已取消'),
};
export const orderStatusSchema = z.enum(['pending', 'paid', 'canceled']);
export type OrderStatus = z.infer<typeof orderStatusSchema>;

export const DELIVERIES = {
  undelivered: both('Undelivered', '未交付'),
  inProgress: both('In progress', '交付中'),
  delivered: both('Delivered', '已交付'),
};
export const deliverySchema = z.enum(['undelivered', 'inProgress', 'delivered']);
export type Delivery = z.infer<typeof deliverySchema>;

export const orderTypeSchema = z.enum(['official', 'trial']);

export const METHOD_LABELS = {
  alipay: both('Alipay', '支付宝'),
  wechat: both('WeChat Pay', '微信支付'),
  paypal: both('PayPal', 'PayPal'),
  card: both('Bank card', '银行卡'),
  offline: both('Bank transfer', '线下转账'),
};

export const CURRENCY_LABELS = {
  CNY: both('CNY', 'CNY'),
  USD: both('USD', 'USD'),
  EUR: both('EUR', 'EUR'),
  GBP: both('GBP', 'GBP'),
};
