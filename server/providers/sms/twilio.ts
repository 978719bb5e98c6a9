import { z } from 'zod';
import { AppError } from '../../../contract/catalogue.ts';
import { fetchAnswer, jsonOf, readAnswer, Refusal } from '../answers.ts';
import { CountryNotServed, type SmsService } from './sender.ts';

export interface SmsConfig {
  /** The origin of Twilio's API, or of a service that speaks it. */
  url: string;
  accountSid: string;
  authToken: string;
  /** A number, a sender name, or the id of a messaging service. */
  from: string;
}

const TWILIO = 'The SMS service';
/** Twilio's codes for a bad number, an opted-out number and a landline. */
const BAD_RECIPIENT = [21211, 21610, 21614];
/** For a country that is switched off in the account, and for one that this sender has no route to. */
const NO_ROUTE = [21408, 21612];
const refusalSchema = z.object({ code: z.number() });
const accountSchema = z.object({ status: z.string(), type: z.string() });

export function twilioSms({ url, accountSid, authToken, from }: SmsConfig): SmsService {
  const sender = /^MG[\da-f]{32}$/i.test(from) ? 'MessagingServiceSid' : 'From';

  async function call(path: string, body?: URLSearchParams): Promise<unknown> {
    const address = new URL(`/2010-04-01/Accounts/${encodeURIComponent(accountSid)}${path}.json`, url);
    const headers = { authorization: `Basic ${Buffer.from(`${accountSid}:${authToken}`).toString('base64')}` };
    const { ok, status, text } = await fetchAnswer(TWILIO, address, { method: body ? 'POST' : 'GET', headers, body });
    if (ok) return jsonOf(text);
    const code = refusalSchema.safeParse(jsonOf(text)).data?.code ?? 0;
    if (BAD_RECIPIENT.includes(code)) throw new AppError('smsRefused', { field: 'phone' });
    if (!NO_ROUTE.includes(code)) throw new Refusal(TWILIO, status, code ? String(code) : undefined);
    throw new CountryNotServed(
      body?.get('To')?.startsWith('+86')
        ? `Twilio does not text mainland China (code ${code}). Set up Alibaba Cloud SMS, with PORTOLAN_ALIYUN_SMS_….`
        : `Twilio may not text a user's country (code ${code}). Allow it under Messaging, Geo permissions, or use another sender.`,
    );
  }

  return {
    async send(to, { text }) {
      await call('/Messages', new URLSearchParams({ To: to, [sender]: from, Body: text }));
    },
    async inspect() {
      const { status, type } = readAnswer(TWILIO, accountSchema, await call(''));
      if (status !== 'active') return ["The account is suspended or closed. See Twilio's console."];
      return type === 'Trial'
        ? ['It is a trial account, which texts only numbers that you have verified. Upgrade it.']
        : [];
    },
  };
}
