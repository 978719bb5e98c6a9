import { z } from 'zod';
import { MINUTE, SECOND } from '../../../engine/runtime/clock.ts';
import { fetchAnswer, jsonOf, readAnswer, Refusal, type Answer } from './answers.ts';

export interface PayPalConfig {
  /** The origin of the API. */
  url: string;
  clientId: string;
  clientSecret: string;
  merchantId: string;
  webhookId: string;
}

export const PAYPAL = 'PayPal';

const tokenSchema = z.object({ access_token: z.string().regex(/^[!-~]+$/), expires_in: z.number() });
const refusalSchema = z.object({
  name: z.string().optional(),
  error: z.string().optional(),
  details: z.array(z.object({ issue: z.string().optional() })).optional(),
});

function bodyOf<T>(schema: z.ZodType<T>, { ok, status, text }: Answer): T {
  if (ok) return readAnswer(PAYPAL, schema, jsonOf(text));
  const refusal = refusalSchema.safeParse(jsonOf(text)).data;
  throw new Refusal(PAYPAL, status, refusal?.details?.[0]?.issue ?? refusal?.name ?? refusal?.error);
}

/** With JSON text to post, and the id that makes repeating it harmless. Without, it is a GET. */
export type Call = <T>(path: string, schema: z.ZodType<T>, post?: { body: string; requestId?: string }) => Promise<T>;

/** Calls PayPal with a token that is kept until it runs out or is refused. */
export function payPalApi({ url, clientId, clientSecret }: PayPalConfig): Call {
  let token = { value: '', goodUntil: 0 };
  let renewing: Promise<void> | undefined;

  async function renew(): Promise<void> {
    const answer = await fetchAnswer(PAYPAL, new URL('/v1/oauth2/token', url), {
      method: 'POST',
      headers: { authorization: `Basic ${Buffer.from(`${clientId}:${clientSecret}`).toString('base64')}` },
      body: new URLSearchParams({ grant_type: 'client_credentials' }),
    });
    const { access_token, expires_in } = bodyOf(tokenSchema, answer);
    token = { value: access_token, goodUntil: Date.now() + expires_in * SECOND - MINUTE };
  }

  async function currentToken(refused?: string): Promise<string> {
    if (token.value === refused || Date.now() >= token.goodUntil) {
      await (renewing ??= renew().finally(() => (renewing = undefined)));
    }
    return token.value;
  }

  return async (path, schema, post) => {
    const send = (bearer: string): Promise<Answer> =>
      fetchAnswer(PAYPAL, new URL(path, url), {
        method: post ? 'POST' : 'GET',
        headers: {
          authorization: `Bearer ${bearer}`,
          ...(post && { 'content-type': 'application/json', prefer: 'return=representation' }),
          ...(post?.requestId && { 'paypal-request-id': post.requestId }),
        },
        body: post?.body,
      });
    const first = await currentToken();
    const answer = await send(first);
    return bodyOf(schema, answer.status === 401 ? await send(await currentToken(first)) : answer);
  };
}
