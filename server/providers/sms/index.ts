import { aliyunSms, type AliyunSmsConfig } from './aliyun.ts';
import type { SmsService } from './sender.ts';
import { twilioSms, type SmsConfig } from './twilio.ts';

export { aliyunSms, twilioSms, type AliyunSmsConfig, type SmsConfig };
export { CountryNotServed } from './sender.ts';

/** Gives the service for a number, if there is one. */
export type SmsRouter = (to: string) => SmsService | undefined;

/** Alibaba Cloud takes mainland China, which Twilio does not reach, and Twilio the rest. */
export function smsRouter({
  sms,
  aliyunSms: aliyun,
}: {
  sms?: SmsConfig;
  aliyunSms?: AliyunSmsConfig;
}): SmsRouter | undefined {
  const [general, mainland] = [sms && twilioSms(sms), aliyun && aliyunSms(aliyun)];
  return (general ?? mainland) && ((to) => (to.startsWith('+86') ? (mainland ?? general) : general));
}
