import { ssoCalls } from '../../contract/accounts/sso/index.ts';
import { API_BASE } from '../../contract/core/call.ts';
import { toHttpRequest } from '../../contract/core/request.ts';
import { paymentCalls } from '../../contract/shop/payments/index.ts';
import { MINUTE } from '../../engine/runtime/clock.ts';
import { isLoopback } from '../http/index.ts';
import type { ProviderConfig } from '../providers/index.ts';
import { fileLocator } from '../providers/location.ts';
import { smtpMailer } from '../providers/mail.ts';
import { ONLINE_METHODS, providerOf, type OnlineMethod } from '../providers/payments/index.ts';
import { aliyunSms, smsRouter, twilioSms } from '../providers/sms/index.ts';
import { openIdProvider } from '../providers/sso.ts';
import { libreTranslator } from '../providers/translation.ts';
import { randomSerial } from '../serial.ts';
import { adviceOn } from './advice.ts';

export interface Finding {
  service: string;
  ok: boolean;
  problems: string[];
}

export type Patient = ProviderConfig & { publicUrl?: string; sandbox?: boolean };

/** Where to send a real message, which alone shows that the sender is accepted. */
export interface Trials {
  mail?: string;
  text?: string;
}

/** A service's name, the prefix of its settings, and a test that gives its problems or throws. */
type Examination = [service: string, prefix: string, run: () => Promise<string[]> | string[]];

/** Above every provider's minimum, in any currency. */
const TRIAL_AMOUNT = 500;
const NOWHERE = 'https://portolan.invalid';

/** Opens a payment that nobody is shown, and closes it. That tries the keys of both sides, and the product. */
async function tryPaying(
  method: OnlineMethod,
  config: { url: string },
  publicUrl: string | undefined,
): Promise<string[]> {
  const provider = providerOf(method);
  const gateway = provider.connect(config);
  const notifyUrl = (publicUrl ?? NOWHERE) + toHttpRequest(paymentCalls.payNotify, { payType: method }).url;
  const reference = `DOCTOR${randomSerial(18)}`;
  const { providerId } = await gateway.start({
    reference,
    amount: TRIAL_AMOUNT,
    currency: provider.currencies[0] ?? 'CNY',
    subject: 'Portolan doctor',
    notifyUrl,
    returnUrl: publicUrl ?? NOWHERE,
    lastsMs: MINUTE,
  });
  await gateway.query({ reference, providerId }, { mayCapture: false });
  await gateway.close({ reference, providerId });
  return (await gateway.inspect?.(publicUrl && notifyUrl)) ?? [];
}

function settingsFaults({ publicUrl, sandbox, simulatedBy, payments, sso, mail }: Patient): string[] {
  const isPublic = publicUrl !== undefined && (sandbox === true || !isLoopback(new URL(publicUrl).hostname));
  return [
    simulatedBy && !sandbox && `PORTOLAN_${simulatedBy} names a test service, which only a sandbox may use.`,
    (payments ?? sso ?? mail) &&
      !isPublic &&
      'Set PORTOLAN_PUBLIC_URL to the address that users open. Notifications of payments, links in mail and single sign-on need it.',
  ].filter((fault) => typeof fault === 'string');
}

function examinationsOf(patient: Patient, trials: Trials): (Examination | undefined | '')[] {
  const { mail, sms, aliyunSms: aliyun, sso, payments, translation, location, publicUrl } = patient;
  const none = (): string[] => [];
  const [to, number] = [trials.mail, trials.text];
  const letter = { subject: 'Portolan doctor', text: 'Portolan can send mail.' };
  const sendText = (phone: string) =>
    smsRouter(patient)?.(phone)?.send(phone, { text: 'Portolan can send texts.', code: '000000' });
  return [
    ['Settings', '', () => settingsFaults(patient)],
    mail && ['Mail', 'SMTP_', () => smtpMailer(mail).check().then(none)],
    to && [
      `Mail to ${to}`,
      'SMTP_',
      () =>
        mail
          ? smtpMailer(mail)
              .send({ to, ...letter })
              .then(none)
          : ['No mail server is set up.'],
    ],
    sms && ['Twilio', 'SMS_', () => twilioSms(sms).inspect()],
    aliyun && ['Alibaba Cloud SMS', 'ALIYUN_SMS_', () => aliyunSms(aliyun).inspect()],
    number && [
      `Text to ${number}`,
      aliyun && number.startsWith('+86') ? 'ALIYUN_SMS_' : 'SMS_',
      () => sendText(number)?.then(none) ?? ["No service is set up for this number's country."],
    ],
    sso && [
      'Single sign-on',
      'SSO_',
      () => openIdProvider(sso).inspect((publicUrl ?? NOWHERE) + API_BASE + ssoCalls.ssoCallback.path),
    ],
    ...ONLINE_METHODS.map((method): Examination | undefined => {
      const [config, { name, prefix }] = [payments?.[method], providerOf(method)];
      return config && [name, prefix, () => tryPaying(method, config, publicUrl)];
    }),
    translation && [
      'Translation',
      'TRANSLATION_',
      () => libreTranslator(translation).translate(['coffee'], 'zh', 'text', new AbortController().signal).then(none),
    ],
    location && ['IP location', 'LOCATION_', () => (fileLocator(location), [])],
  ];
}

/** Tries each service that is set up, side by side. It moves no money, and opens no workspace. */
export function examine(patient: Patient, trials: Trials = {}): Promise<Finding[]> {
  return Promise.all(
    examinationsOf(patient, trials)
      .filter((one) => typeof one === 'object')
      .map(async ([service, prefix, run]) => {
        const problems = await Promise.resolve()
          .then(run)
          .catch((error: unknown) => [adviceOn(error, `PORTOLAN_${prefix}`)]);
        return { service, ok: problems.length === 0, problems };
      }),
  );
}
