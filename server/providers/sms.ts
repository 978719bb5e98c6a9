import { z } from 'zod';
import { AppError } from '../../contract/catalogue.ts';
import { SECOND } from '../../engine/runtime/clock.ts';

export interface SmsConfig {
  /** The origin of Twilio's API, or of a service that speaks it. */
  url: string;
  accountSid: string;
  authToken: string;
  /** A number, a sender name, or the id of a messaging service. */
  from: string;
}

export interface SmsSender {
  /** Throws `smsRefused` for a number that cannot be texted. */
  send(to: string, text: string): Promise<void>;
}

const TIMEOUT_MS = 15 * SECOND;
/** Twilio's codes for a bad number, a region that is switched off, an opted-out number and a landline. */
const BAD_RECIPIENT = [21211, 21408, 21610, 21614];
const refusalSchema = z.object({ code: z.number() });

export function twilioSender({ url, accountSid, authToken, from }: SmsConfig): SmsSender {
  const endpoint = new URL(`/2010-04-01/Accounts/${encodeURIComponent(accountSid)}/Messages.json`, url);
  const sender = /^MG[\da-f]{32}$/i.test(from) ? 'MessagingServiceSid' : 'From';
  return {
    async send(to, text) {
      const response = await fetch(endpoint, {
        method: 'POST',
        headers: { authorization: `Basic ${Buffer.from(`${accountSid}:${authToken}`).toString('base64')}` },
        body: new URLSearchParams({ To: to, [sender]: from, Body: text }),
        redirect: 'error',
        signal: AbortSignal.timeout(TIMEOUT_MS),
      });
      const code = refusalSchema.safeParse(await response.json().catch(() => null)).data?.code;
      if (response.ok) return;
      if (code !== undefined && BAD_RECIPIENT.includes(code)) throw new AppError('smsRefused', { field: 'phone' });
      // Its own words are left out, since they may quote the text.
      throw new Error(`The SMS service answered HTTP ${response.status}, code ${code ?? 'none'}`);
    },
  };
}
