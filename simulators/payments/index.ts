import type { OnlineMethod, PaymentsConfig } from '../../server/providers/payments/index.ts';
import { AlipaySimulator } from './alipay.ts';
import { sharedKeys } from './keys.ts';
import { PayPalSimulator } from './paypal.ts';
import { StripeSimulator } from './stripe.ts';
import { WeChatSimulator } from './wechat.ts';

export interface PaymentSimulators {
  alipay: AlipaySimulator;
  wechat: WeChatSimulator;
  paypal: PayPalSimulator;
  card: StripeSimulator;
}

export async function startPaymentSimulators(platformUrl: () => string): Promise<{
  byMethod: PaymentSimulators;
  config: PaymentsConfig;
  close(): Promise<void>;
}> {
  const keys = await sharedKeys();
  const webhookUrl = (method: OnlineMethod) => (): string => `${platformUrl()}/api/business/pay/notify/${method}`;
  const all = await Promise.all([
    new AlipaySimulator(keys).listen(),
    new WeChatSimulator(keys).listen(),
    new PayPalSimulator(webhookUrl('paypal')).listen(),
    new StripeSimulator(webhookUrl('card')).listen(),
  ]);
  const [alipay, wechat, paypal, card] = all;
  return {
    byMethod: { alipay, wechat, paypal, card },
    config: { alipay: alipay.config, wechat: wechat.config, paypal: paypal.config, card: card.config },
    async close() {
      await Promise.all(all.map((simulator) => simulator.close()));
    },
  };
}
