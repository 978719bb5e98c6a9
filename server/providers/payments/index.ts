import type { OnlineMethod } from '../../../contract/core/money.ts';
import { alipayGateway, type AlipayConfig } from './alipay.ts';
import type { Gateway } from './gateway.ts';
import type { PayPalConfig } from './paypal-api.ts';
import { payPalGateway } from './paypal.ts';
import { stripeGateway, type StripeConfig } from './stripe.ts';
import type { WeChatConfig } from './wechat-api.ts';
import { weChatGateway } from './wechat.ts';

export * from './gateway.ts';
export { publicHalfOf, readCertificate, readPrivateKey, readPublicKey } from './keys.ts';
export type { AlipayConfig, PayPalConfig, StripeConfig, WeChatConfig };

export interface PaymentsConfig {
  paypal?: PayPalConfig;
  card?: StripeConfig;
  wechat?: WeChatConfig;
  alipay?: AlipayConfig;
}

export type Gateways = Partial<Record<OnlineMethod, Gateway>>;

export function connectGateways({ alipay, wechat, paypal, card }: PaymentsConfig = {}): Gateways {
  return {
    ...(alipay && { alipay: alipayGateway(alipay) }),
    ...(wechat && { wechat: weChatGateway(wechat) }),
    ...(paypal && { paypal: payPalGateway(paypal) }),
    ...(card && { card: stripeGateway(card) }),
  };
}
