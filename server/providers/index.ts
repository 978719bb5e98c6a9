import type { Delivered } from '../../contract/sample/index.ts';
import { smtpMailer, type MailConfig, type Mailer } from './mail.ts';
import { connectGateways, type Gateways, type PaymentsConfig } from './payments/index.ts';
import { twilioSender, type SmsConfig, type SmsSender } from './sms.ts';
import { openIdProvider, type SsoConfig, type SsoProvider } from './sso.ts';

export { isPermanentRefusal, type Mail } from './mail.ts';
export { identitySchema, ssoChecksSchema, wasDeclined, type Identity, type SsoProvider } from './sso.ts';

export interface ProviderConfig {
  mail?: MailConfig;
  sms?: SmsConfig;
  sso?: SsoConfig;
  payments?: PaymentsConfig;
}

/** The outside services. One that is not configured is absent, and not offered. */
export interface Providers {
  mail?: Mailer;
  sms?: SmsSender;
  sso?: SsoProvider;
  gateways: Gateways;
  /** What the sample's simulators received. */
  inbox?: () => Delivered[];
  /** The origin under which users and providers reach this server. It is never taken from a request. */
  publicUrl(): string;
}

export function connectProviders({ mail, sms, sso, payments }: ProviderConfig): Omit<Providers, 'inbox' | 'publicUrl'> {
  return {
    mail: mail && smtpMailer(mail),
    sms: sms && twilioSender(sms),
    sso: sso && openIdProvider(sso),
    gateways: connectGateways(payments),
  };
}
