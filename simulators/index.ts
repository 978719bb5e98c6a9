import type { ProviderConfig } from '../server/providers/index.ts';
import { startAliyunSmsSimulator, type AliyunSmsSimulator } from './aliyun-sms.ts';
import { Inbox } from './inbox.ts';
import { startMailSimulator, type MailSimulator } from './mail.ts';
import { startPaymentSimulators, type PaymentSimulators } from './payments/index.ts';
import { startSmsSimulator, type SmsSimulator } from './sms.ts';
import { startSourceSimulators, type SourceSimulators } from './sources/index.ts';
import { startSsoSimulator, type SsoSimulator } from './sso.ts';
import { startTranslationSimulator } from './translation.ts';

export { environmentOf } from './environment.ts';

export interface Simulators {
  /** Settings that point the real adapters at the simulators. */
  config: Required<Omit<ProviderConfig, 'location' | 'simulatedBy' | 'keyStore' | 'send'>>;
  inbox: Inbox;
  mail: MailSimulator;
  sms: SmsSimulator;
  aliyunSms: AliyunSmsSimulator;
  sso: SsoSimulator;
  payments: PaymentSimulators;
  sources: SourceSimulators;
  close(): Promise<void>;
}

/** Stand-ins for every outside service, on loopback, for the sample and for tests. */
export async function startSimulators(platformUrl: () => string): Promise<Simulators> {
  const inbox = new Inbox();
  const all = await Promise.all([
    startMailSimulator(inbox),
    startSmsSimulator(inbox),
    startAliyunSmsSimulator(inbox),
    startSsoSimulator(platformUrl),
    startPaymentSimulators(platformUrl),
    startTranslationSimulator(),
    startSourceSimulators(),
  ]);
  const [mail, sms, aliyunSms, sso, payments, translation, sources] = all;
  return {
    config: {
      mail: { url: mail.url, from: 'Portolan sample <platform@sample.example>' },
      sms: { url: sms.url, accountSid: sms.accountSid, authToken: sms.authToken, from: '+15005550006' },
      aliyunSms: aliyunSms.config,
      sso: { name: 'Sample ID', issuer: sso.url, clientId: sso.clientId, clientSecret: sso.clientSecret },
      payments: payments.config,
      sources: sources.config,
      translation: { url: translation.url, apiKey: translation.apiKey },
    },
    inbox,
    mail,
    sms,
    aliyunSms,
    sso,
    payments: payments.byMethod,
    sources,
    async close() {
      await Promise.all(all.map((simulator) => simulator.close()));
    },
  };
}
