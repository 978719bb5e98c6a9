import {
  publicHalfOf,
  readCertificate,
  readPrivateKey,
  readPublicKey,
  type PaymentsConfig,
} from '../providers/payments/index.ts';
import { fileText, PREFIX, refuse, webAddress, type Settings } from './source.ts';

export function readPayments({ optional, required, uses }: Settings): PaymentsConfig | undefined {
  const origin = (name: string, live: string): string => webAddress(name, optional(name) ?? live).origin;
  const shaped = (name: string, service: string, shape: RegExp, reason: string): string => {
    const value = required(name, service);
    if (shape.test(value)) return value;
    throw refuse(name, reason);
  };
  const key = <T>(name: string, service: string, read: (text: string) => T | undefined, kind: string): T => {
    const fileName = `${name}_FILE`;
    const path = optional(fileName);
    if (path && optional(name)) throw refuse(name, `set either it or ${PREFIX}${fileName}, not both.`);
    const value = read(path ? fileText(fileName, path) : required(name, service));
    if (value === undefined) throw refuse(path ? fileName : name, `it must hold an RSA ${kind}, in PEM or base64.`);
    return value;
  };
  const keyPair = (group: string, service: string): { privateKey: string; publicKey: string } => {
    const privateKey = key(`${group}PRIVATE_KEY`, service, readPrivateKey, 'private key without a password');
    const publicKey = key(`${group}PUBLIC_KEY`, service, readPublicKey, 'public key');
    if (publicKey !== publicHalfOf(privateKey)) return { privateKey, publicKey };
    throw refuse(`${group}PUBLIC_KEY`, `it is your own key, and must be that of ${service}.`);
  };

  const payments: PaymentsConfig = {};
  if (uses('PAYPAL_')) {
    payments.paypal = {
      url: origin('PAYPAL_URL', 'https://api-m.paypal.com'),
      clientId: required('PAYPAL_CLIENT_ID', 'PayPal'),
      clientSecret: required('PAYPAL_CLIENT_SECRET', 'PayPal'),
      merchantId: required('PAYPAL_MERCHANT_ID', 'PayPal'),
      webhookId: required('PAYPAL_WEBHOOK_ID', 'PayPal'),
    };
  }
  if (uses('STRIPE_')) {
    payments.card = {
      url: origin('STRIPE_URL', 'https://api.stripe.com'),
      secretKey: shaped('STRIPE_SECRET_KEY', 'Stripe', /^[sr]k_\w+$/, 'it must begin with sk_ or rk_.'),
      webhookSecret: shaped('STRIPE_WEBHOOK_SECRET', 'Stripe', /^whsec_\S+$/, 'it must begin with whsec_.'),
    };
  }
  if (uses('WECHAT_')) {
    const service = 'WeChat Pay';
    payments.wechat = {
      url: origin('WECHAT_URL', 'https://api.mch.weixin.qq.com'),
      appId: required('WECHAT_APP_ID', service),
      merchantId: required('WECHAT_MERCHANT_ID', service),
      serial: required('WECHAT_SERIAL', service),
      apiKey: shaped('WECHAT_API_KEY', service, /^[!-~]{32}$/, 'it must be the APIv3 key, of 32 characters.'),
      publicKeyId: required('WECHAT_PUBLIC_KEY_ID', service),
      ...keyPair('WECHAT_', service),
      certificate: uses('WECHAT_CERTIFICATE')
        ? key('WECHAT_CERTIFICATE', service, readCertificate, 'certificate')
        : undefined,
    };
  }
  if (uses('ALIPAY_')) {
    payments.alipay = {
      url: origin('ALIPAY_URL', 'https://openapi.alipay.com'),
      appId: required('ALIPAY_APP_ID', 'Alipay'),
      sellerId: required('ALIPAY_SELLER_ID', 'Alipay'),
      ...keyPair('ALIPAY_', 'Alipay'),
    };
  }
  return Object.keys(payments).length > 0 ? payments : undefined;
}
