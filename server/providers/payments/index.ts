import { alipay } from './alipay.ts';
import type { Gateway } from './gateway.ts';
import { paypal } from './paypal.ts';
import type { PaymentProvider } from './provider.ts';
import { stripe } from './stripe.ts';
import { wechat } from './wechat.ts';
import type { PayMethod } from '../../../contract/core/money.ts';

export { chinaTime, isFinalRefusal } from './answers.ts';
export * from './gateway.ts';
export { publicHalfOf, readPrivateKey, readPublicKey } from './keys.ts';
export type { OwnSettings } from './provider.ts';

/** In the order offered. Orders and payments store the keys. */
const BY_METHOD = { alipay, wechat, paypal, card: stripe };

export type OnlineMethod = keyof typeof BY_METHOD;
export const ONLINE_METHODS = Object.keys(BY_METHOD) as OnlineMethod[];
export const PAY_METHODS = [...ONLINE_METHODS, 'offline'];

/** The settings of those that are set up. */
export type PaymentsConfig = { [Method in OnlineMethod]?: ReturnType<(typeof BY_METHOD)[Method]['readSettings']> };
export type Gateways = Partial<Record<PayMethod, Gateway>>;

export const providerOf = (method: OnlineMethod): PaymentProvider<{ url: string }> => BY_METHOD[method];

export const connectGateways = (config: PaymentsConfig = {}): Gateways =>
  Object.fromEntries(
    ONLINE_METHODS.flatMap((method) => (config[method] ? [[method, providerOf(method).connect(config[method])]] : [])),
  );
