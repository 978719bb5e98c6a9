import { createHmac, hash, randomUUID } from 'node:crypto';
import { z } from 'zod';
import { AppError } from '../../../contract/catalogue.ts';
import { fetchAnswer, jsonOf, readAnswer, Refusal, refusedWith } from '../answers.ts';
import type { SmsService } from './sender.ts';

export interface AliyunSmsConfig {
  /** The origin of the API. */
  url: string;
  accessKeyId: string;
  accessKeySecret: string;
  /** The approved name that every text begins with. */
  signName: string;
  /** Of an approved template whose one variable is `${code}`. */
  templateCode: string;
}

const ALIYUN = 'Alibaba Cloud SMS';
const ALGORITHM = 'ACS3-HMAC-SHA256';
const EMPTY_BODY = hash('sha256', '');

const answerSchema = z.looseObject({ Code: z.string() });
const templateSchema = z.object({ TemplateStatus: z.coerce.string(), TemplateContent: z.string() });

const escaped = (text: string): string =>
  encodeURIComponent(text).replace(/[!'()*]/g, (mark) => `%${mark.charCodeAt(0).toString(16).toUpperCase()}`);
const sorted = (fields: Record<string, string>) => Object.entries(fields).sort(([a], [b]) => (a < b ? -1 : 1));

/** A POST with no body, under version 3 of Alibaba Cloud's signature. */
export function signedRequest(
  { url, accessKeyId, accessKeySecret }: Pick<AliyunSmsConfig, 'url' | 'accessKeyId' | 'accessKeySecret'>,
  call: { action: string; version: string; date: string; nonce: string },
  fields: Record<string, string>,
): { address: URL; headers: Record<string, string> } {
  const query = sorted(fields)
    .map((field) => field.map(escaped).join('='))
    .join('&');
  const address = new URL(`/?${query}`, url);
  const headers = {
    'x-acs-action': call.action,
    'x-acs-content-sha256': EMPTY_BODY,
    'x-acs-date': call.date,
    'x-acs-signature-nonce': call.nonce,
    'x-acs-version': call.version,
  };
  const signed = sorted({ host: address.host, ...headers });
  const names = signed.map(([name]) => name).join(';');
  const canonical = ['POST', '/', query, ...signed.map((header) => header.join(':')), '', names, EMPTY_BODY].join('\n');
  const signature = createHmac('sha256', accessKeySecret)
    .update(`${ALGORITHM}\n${hash('sha256', canonical)}`)
    .digest('hex');
  const authorization = `${ALGORITHM} Credential=${accessKeyId},SignedHeaders=${names},Signature=${signature}`;
  return { address, headers: { ...headers, authorization, accept: 'application/json' } };
}

export function aliyunSms(config: AliyunSmsConfig): SmsService {
  async function call(action: string, fields: Record<string, string>): Promise<unknown> {
    const date = `${new Date().toISOString().slice(0, 19)}Z`;
    const { address, headers } = signedRequest(
      config,
      { action, version: '2017-05-25', date, nonce: randomUUID() },
      fields,
    );
    const { status, text } = await fetchAnswer(ALIYUN, address, { method: 'POST', headers });
    const answer = answerSchema.safeParse(jsonOf(text)).data;
    // Most refusals come with HTTP 200.
    if (answer?.Code !== 'OK') throw new Refusal(ALIYUN, status, answer?.Code);
    return answer;
  }

  return {
    async send(to, { code }) {
      await call('SendSms', {
        PhoneNumbers: to.replace(/^\+86/, ''),
        SignName: config.signName,
        TemplateCode: config.templateCode,
        TemplateParam: JSON.stringify({ code }),
      }).catch((error: unknown) => {
        if (refusedWith(error, 'isv.MOBILE_NUMBER_ILLEGAL')) throw new AppError('smsRefused', { field: 'phone' });
        throw refusedWith(error, 'isv.BUSINESS_LIMIT_CONTROL') ? new AppError('smsTooMany', { field: 'phone' }) : error;
      });
    },
    async inspect() {
      const answer = await call('GetSmsTemplate', { TemplateCode: config.templateCode });
      const { TemplateStatus, TemplateContent } = readAnswer(ALIYUN, templateSchema, answer);
      if (TemplateStatus !== '1') return ['The template is not approved. See the SMS console.'];
      const isRight = TemplateContent.match(/\$\{\w+}/g)?.join() === '${code}';
      return isRight ? [] : ['The template must have one variable, named ${code}.'];
    },
  };
}
