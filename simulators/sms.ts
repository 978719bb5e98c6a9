import { randomBytes } from 'node:crypto';
import type { Inbox } from './inbox.ts';
import { listenOnLoopback, readBody, sendJson, type Listening } from './loopback.ts';

/** Twilio's own test number for a phone that cannot receive texts. */
export const LANDLINE = '+15005550009';
/** And that for a country that the account may not text. */
export const BARRED_COUNTRY = '+15005550003';
const MAX_TEXT = 1600;

export interface SmsSimulator extends Listening {
  accountSid: string;
  authToken: string;
  /** It answers 503, or never. */
  trouble?: 'down' | 'hangs';
}

function faultOf(form: URLSearchParams): [code: number, message: string] | undefined {
  const to = form.get('To') ?? '';
  if (!/^\+[1-9]\d{5,14}$/.test(to)) return [21211, "The 'To' number is not valid"];
  if (to === LANDLINE) return [21614, "The 'To' number is not a mobile number"];
  if (to === BARRED_COUNTRY || to.startsWith('+86')) return [21408, 'Permission has not been enabled for the region'];
  if (!form.get('From') && !form.get('MessagingServiceSid')) return [21603, "A 'From' number is required"];
  if (!form.get('Body')) return [21602, 'A body is required'];
  return (form.get('Body') ?? '').length > MAX_TEXT ? [21617, 'The body is too long'] : undefined;
}

/** Speaks the calls of Twilio's API that send a message and read the account, and delivers to the inbox. */
export async function startSmsSimulator(inbox: Inbox): Promise<SmsSimulator> {
  const randomId = (prefix: string): string => prefix + randomBytes(16).toString('hex');
  const accountSid = randomId('AC');
  const authToken = randomId('');
  const listening = await listenOnLoopback(async (request, response) => {
    const refuse = (status: number, code: number, message: string): void =>
      sendJson(response, status, { code, message, status });
    const form = new URLSearchParams(await readBody(request));
    const fault = faultOf(form);
    const path = `/2010-04-01/Accounts/${accountSid}${request.method === 'POST' ? '/Messages' : ''}.json`;
    if (simulator.trouble === 'hangs') return;
    if (simulator.trouble === 'down') {
      refuse(503, 20503, 'Service unavailable');
    } else if (request.url !== path) {
      refuse(404, 20404, 'Not found');
    } else if (request.headers.authorization !== `Basic ${btoa(`${accountSid}:${authToken}`)}`) {
      refuse(401, 20003, 'Authenticate');
    } else if (request.method === 'GET') {
      sendJson(response, 200, { sid: accountSid, status: 'active', type: 'Full' });
    } else if (fault) {
      refuse(400, ...fault);
    } else {
      const message = { to: form.get('To') ?? '', text: form.get('Body') ?? '' };
      inbox.add({ channel: 'sms', subject: null, ...message });
      sendJson(response, 201, { sid: randomId('SM'), status: 'queued', to: message.to, body: message.text });
    }
  });
  const simulator: SmsSimulator = { ...listening, accountSid, authToken };
  return simulator;
}
