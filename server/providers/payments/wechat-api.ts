import { createDecipheriv, randomBytes, sign, verify } from 'node:crypto';
import { z } from 'zod';
import { MINUTE, SECOND } from '../../../engine/runtime/clock.ts';
import { fetchAnswer, jsonOf, Refusal, type Answer } from './answers.ts';

export interface WeChatConfig {
  /** The origin of the API. */
  url: string;
  appId: string;
  merchantId: string;
  /** Of the merchant's certificate. */
  serial: string;
  privateKey: string;
  /** The APIv3 key, 32 characters. */
  apiKey: string;
  /** WeChat Pay's own key, and its `PUB_KEY_ID_…`. */
  publicKey: string;
  publicKeyId: string;
  /** WeChat Pay's platform certificate, which also signs while a merchant is switching to the public key. */
  certificate?: { serial: string; publicKey: string };
}

export const WECHAT = 'WeChat Pay';
const MAX_SKEW_MS = 5 * MINUTE;
const TAG_BYTES = 16;

const refusalSchema = z.object({ code: z.string() });
export const sealedSchema = z.object({
  algorithm: z.literal('AEAD_AES_256_GCM'),
  ciphertext: z.string(),
  nonce: z.string(),
  associated_data: z.string().nullish(),
});

/** Whether WeChat Pay signed this answer or notification in the last minutes. */
export function isSigned(config: WeChatConfig, header: (name: string) => unknown, body: string): boolean {
  const field = (name: string): string =>
    z
      .string()
      .catch('')
      .parse(header(`wechatpay-${name}`));
  const signers = [{ serial: config.publicKeyId, publicKey: config.publicKey }, config.certificate];
  const signer = signers.find((known) => known?.serial === field('serial'));
  const isFresh = Math.abs(Date.now() - Number(field('timestamp')) * SECOND) < MAX_SKEW_MS;
  if (!signer || !isFresh) return false;
  const signed = Buffer.from(`${field('timestamp')}\n${field('nonce')}\n${body}\n`);
  return verify('sha256', signed, signer.publicKey, Buffer.from(field('signature'), 'base64'));
}

/** The JSON inside a notification, or nothing if it was sealed with another key. */
export function unseal(apiKey: string, sealed: z.infer<typeof sealedSchema>): unknown {
  const bytes = Buffer.from(sealed.ciphertext, 'base64');
  try {
    const decipher = createDecipheriv('aes-256-gcm', apiKey, sealed.nonce, { authTagLength: TAG_BYTES });
    decipher.setAAD(Buffer.from(sealed.associated_data ?? '')).setAuthTag(bytes.subarray(-TAG_BYTES));
    return jsonOf(Buffer.concat([decipher.update(bytes.subarray(0, -TAG_BYTES)), decipher.final()]).toString());
  } catch {
    return undefined;
  }
}

/** A signed request, a GET unless it has a body. The answer is not yet checked. */
export async function requestWeChat(config: WeChatConfig, path: string, json?: object): Promise<Answer> {
  const method = json ? 'POST' : 'GET';
  const body = json && JSON.stringify(json);
  const timestamp = Math.floor(Date.now() / SECOND);
  const nonce = randomBytes(16).toString('hex');
  const signed = Buffer.from(`${method}\n${path}\n${timestamp}\n${nonce}\n${body ?? ''}\n`);
  const signature = sign('sha256', signed, config.privateKey).toString('base64');
  const fields = { mchid: config.merchantId, nonce_str: nonce, timestamp, serial_no: config.serial, signature };
  const credentials = Object.entries(fields).map(([name, value]) => `${name}="${value}"`);
  const answer = await fetchAnswer(WECHAT, new URL(path, config.url), {
    method,
    headers: {
      authorization: `WECHATPAY2-SHA256-RSA2048 ${credentials.join(',')}`,
      accept: 'application/json',
      // It refuses the `*` that fetch would send.
      'accept-language': 'zh-CN',
      'content-type': 'application/json',
      'wechatpay-serial': config.publicKeyId,
    },
    body,
  });
  if (!answer.ok) throw new Refusal(WECHAT, answer.status, refusalSchema.safeParse(jsonOf(answer.text)).data?.code);
  return answer;
}

/** Gives the answer's JSON once its signature is checked. */
export async function callWeChat(config: WeChatConfig, path: string, json?: object): Promise<unknown> {
  const { headers, text } = await requestWeChat(config, path, json);
  if (!isSigned(config, (name) => headers.get(name), text)) throw new Error('WeChat Pay did not sign this answer');
  return jsonOf(text);
}
