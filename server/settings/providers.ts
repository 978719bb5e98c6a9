import type { PayMethod } from '../../contract/core/money.ts';
import { ONLINE_METHODS, type OnlineMethod, providerOf, type PaymentsConfig } from '../providers/payments/index.ts';
import { isLoopback } from '../http/index.ts';
import type { ProviderConfig } from '../providers/index.ts';
import { readPayments } from './payments.ts';
import { refuse, webAddress, type Settings } from './source.ts';
import { readSources } from './sources.ts';

function mailAddress(value: string): string {
  const url = URL.parse(value);
  if (!url?.hostname || !['smtp:', 'smtps:'].includes(url.protocol))
    throw refuse('SMTP_URL', 'it must look like smtp://user:password@host:587.');
  try {
    decodeURIComponent(`${url.username}:${url.password}`);
  } catch {
    throw refuse('SMTP_URL', 'a % in its user or password must be written as %25.');
  }
  return value;
}

/** The outside services. Each is either absent or complete. */
export function readProviders(settings: Settings): ProviderConfig {
  const { optional, required, uses } = settings;
  const credit = optional('LOCATION_CREDIT');
  return {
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
    aliyunSms: uses('ALIYUN_SMS_')
      ? {
          url: webAddress('ALIYUN_SMS_URL', optional('ALIYUN_SMS_URL') ?? 'https://dysmsapi.aliyuncs.com').origin,
          accessKeyId: required('ALIYUN_SMS_ACCESS_KEY_ID', 'Alibaba Cloud SMS'),
          accessKeySecret: required('ALIYUN_SMS_ACCESS_KEY_SECRET', 'Alibaba Cloud SMS'),
          signName: required('ALIYUN_SMS_SIGN_NAME', 'Alibaba Cloud SMS'),
          templateCode: required('ALIYUN_SMS_TEMPLATE_CODE', 'Alibaba Cloud SMS'),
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
    payments: readPayments(settings),
    sources: readSources(settings),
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

const isSimulated = (address: string | undefined): boolean => {
  const host = address ? new URL(address).hostname : '';
  return isLoopback(host) || /(^|[.-])(sandbox|alipaydev)[.-]/.test(host);
};

function simulatedPayment(payments: PaymentsConfig, method: OnlineMethod): string | undefined {
  const [provider, config] = [providerOf(method), payments[method]];
  const setting = config && (isSimulated(config.url) ? 'URL' : provider.testSetting?.(config));
  return setting && provider.prefix + setting;
}

/** Of a sandbox with these services. Where any of them is simulated, so are the transfers that staff record. */
export function simulatedMethods(payments: PaymentsConfig): PayMethod[] {
  const online = ONLINE_METHODS.filter((method) => simulatedPayment(payments, method));
  return online.length > 0 ? [...online, 'offline'] : [];
}

/** The first setting that names a simulator or a provider's test mode, where payments and sign-ins prove nothing. */
export function simulatedSetting({ payments = {}, sms, aliyunSms, sso }: ProviderConfig): string | undefined {
  const ofPayments = ONLINE_METHODS.map((method) => simulatedPayment(payments, method)).find(Boolean);
  const others = Object.entries({ SMS_URL: sms?.url, ALIYUN_SMS_URL: aliyunSms?.url, SSO_ISSUER: sso?.issuer });
  return ofPayments ?? others.find(([, address]) => isSimulated(address))?.[0];
}
