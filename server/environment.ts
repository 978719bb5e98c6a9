import { readFileSync } from 'node:fs';
import { isIP } from 'node:net';
import { AppError } from '../contract/catalogue.ts';
import type { HttpConfig } from './config.ts';
import { isLoopback } from './http/index.ts';
import type { ProviderConfig } from './providers/index.ts';
import {
  publicHalfOf,
  readCertificate,
  readPrivateKey,
  readPublicKey,
  type PaymentsConfig,
} from './providers/payments/index.ts';

type Environment = Record<string, string | undefined>;

const PREFIX = 'PORTOLAN_';

// A value may hold a password, so a refusal never repeats it.
const refuse = (name: string, reason: string): AppError => new AppError('badSetting', { name: PREFIX + name, reason });

function webAddress(name: string, value: string): URL {
  const url = URL.parse(value);
  if (url?.protocol === 'https:' || (url?.protocol === 'http:' && isLoopback(url.hostname))) return url;
  throw refuse(name, 'it must be an https address, or an http one on this computer.');
}

function mailAddress(value: string): string {
  const url = URL.parse(value);
  if (url?.hostname && ['smtp:', 'smtps:'].includes(url.protocol)) return value;
  throw refuse('SMTP_URL', 'it must look like smtp://user:password@host:587.');
}

function proxyAddress(text: string): string {
  if (isIP(text.replace(/\/\d{1,3}$/, ''))) return text;
  throw refuse('TRUSTED_PROXIES', 'it must list IP addresses or ranges, separated by commas.');
}

interface Settings {
  optional: (name: string) => string | undefined;
  required: (name: string, service: string) => string;
  uses: (group: string) => boolean;
}

function fileText(name: string, path: string): string {
  try {
    const bytes = readFileSync(path);
    // Windows PowerShell saves text as UTF-16.
    return new TextDecoder(bytes[0] === 0xff ? 'utf-16le' : 'utf-8').decode(bytes);
  } catch {
    throw refuse(name, 'it must be the path of a file that can be read.');
  }
}

function readPayments({ optional, required, uses }: Settings): PaymentsConfig | undefined {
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

/** A platform's settings. Each service is either absent or complete. */
export function readEnvironment(env: Environment): ProviderConfig & Pick<HttpConfig, 'publicUrl' | 'trustedProxies'> {
  const optional = (name: string): string | undefined => env[PREFIX + name]?.trim() || undefined;
  const required = (name: string, service: string): string => {
    const value = optional(name);
    if (value === undefined) throw refuse(name, `it is missing, and ${service} needs it.`);
    return value;
  };
  const uses = (group: string): boolean =>
    Object.keys(env).some((name) => name.startsWith(PREFIX + group) && optional(name.slice(PREFIX.length)));

  const publicUrl = optional('PUBLIC_URL');
  const credit = optional('LOCATION_CREDIT');
  return {
    publicUrl: publicUrl && webAddress('PUBLIC_URL', publicUrl).origin,
    trustedProxies: optional('TRUSTED_PROXIES')
      ?.split(/\s*,\s*/)
      .map(proxyAddress),
    mail: uses('SMTP_')
      ? { url: mailAddress(required('SMTP_URL', 'mail')), from: required('SMTP_FROM', 'mail') }
      : undefined,
    sms: uses('SMS_')
      ? {
          url: webAddress('SMS_URL', optional('SMS_URL') ?? 'https://api.twilio.com').origin,
          accountSid: required('SMS_ACCOUNT_SID', 'SMS'),
          authToken: required('SMS_AUTH_TOKEN', 'SMS'),
          from: required('SMS_FROM', 'SMS'),
        }
      : undefined,
    sso: uses('SSO_')
      ? {
          issuer: webAddress('SSO_ISSUER', required('SSO_ISSUER', 'single sign-on')).href,
          clientId: required('SSO_CLIENT_ID', 'single sign-on'),
          clientSecret: required('SSO_CLIENT_SECRET', 'single sign-on'),
          name: optional('SSO_NAME') ?? 'SSO',
        }
      : undefined,
    payments: readPayments({ optional, required, uses }),
    translation: uses('TRANSLATION_')
      ? {
          url: webAddress('TRANSLATION_URL', required('TRANSLATION_URL', 'translation')).href,
          apiKey: optional('TRANSLATION_API_KEY'),
        }
      : undefined,
    location: uses('LOCATION_')
      ? { file: required('LOCATION_FILE', 'IP location'), credit: credit && webAddress('LOCATION_CREDIT', credit).href }
      : undefined,
  };
}
