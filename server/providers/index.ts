import { withLocale } from '../../contract/core/locale-path.ts';
import type { Locale } from '../../contract/core/messages.ts';
import type { PayMethod } from '../../contract/core/money.ts';
import type { Delivered } from '../../contract/sample/index.ts';
import { fileLocator, type LocationConfig, type Locator } from './location.ts';
import { smtpMailer, type MailConfig, type Mailer } from './mail.ts';
import { connectGateways, type Gateways, type PaymentsConfig } from './payments/index.ts';
import { smsRouter, type AliyunSmsConfig, type SmsConfig, type SmsRouter } from './sms/index.ts';
import { Sources, type SourcesConfig } from './sources/index.ts';
import { openIdProvider, type SsoConfig, type SsoProvider } from './sso.ts';
import { libreTranslator, type TranslationConfig, type Translator } from './translation.ts';

export { refusalOf, type Mail } from './mail.ts';
export { CountryNotServed } from './sms/index.ts';
export { identitySchema, ssoChecksSchema, wasDeclined, type Identity, type SsoProvider } from './sso.ts';

export interface ProviderConfig extends SourcesConfig {
  mail?: MailConfig;
  sms?: SmsConfig;
  aliyunSms?: AliyunSmsConfig;
  sso?: SsoConfig;
  payments?: PaymentsConfig;
  translation?: TranslationConfig;
  location?: LocationConfig;
  /** The setting that names a simulator, if one does. */
  simulatedBy?: string;
}

/** The outside services. One that is not configured is absent, and not offered. */
export interface Providers {
  mail?: Mailer;
  sms?: SmsRouter;
  sso?: SsoProvider;
  gateways: Gateways;
  /** Set on a sandbox: the ways to pay whose money is not real there. */
  simulated?: readonly PayMethod[];
  translation?: Translator;
  location?: Locator;
  /** Public data services, which need no setting. */
  sources: Sources;
  /** What the sample's simulators received. */
  inbox?: () => Delivered[];
  /** The origin under which users and providers reach this server. It is never taken from a request. */
  publicUrl(): string;
}

/** One of our pages, in a language, for a link that leaves the app. */
export const addressOf = (providers: Providers, locale: Locale, path: string): string =>
  providers.publicUrl() + withLocale(path, locale);

export function connectProviders(config: ProviderConfig): Omit<Providers, 'inbox' | 'publicUrl'> {
  const { mail, sso, payments, translation, location } = config;
  return {
    mail: mail && smtpMailer(mail),
    sms: smsRouter(config),
    sso: sso && openIdProvider(sso),
    gateways: connectGateways(payments),
    translation: translation && libreTranslator(translation),
    location: location && fileLocator(location),
    sources: new Sources(config),
  };
}

interface Running<Config> {
  config: Config;
  close(): Promise<void>;
}

/** Stand-ins for the providers, which whoever starts the server hands to it. */
export interface Simulators {
  startAll(platformUrl: () => string): Promise<Running<ProviderConfig> & { inbox: { list: () => Delivered[] } }>;
  startPayments(platformUrl: () => string): Promise<Running<ProviderConfig['payments']>>;
  startSources(): Promise<Running<ProviderConfig['sources']>>;
}
