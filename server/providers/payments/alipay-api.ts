import type { AlipaySdk } from 'alipay-sdk';
import { z } from 'zod';
import { Refusal, TIMEOUT_MS, unreachable } from './answers.ts';

export interface AlipayConfig {
  /** The origin of the API. */
  url: string;
  appId: string;
  sellerId: string;
  /** The app's, as PKCS#8 PEM. */
  privateKey: string;
  /** Alipay's own, not the app's. */
  publicKey: string;
}

export const ALIPAY = 'Alipay';

const failureSchema = z.object({ responseHttpStatus: z.number(), code: z.unknown().optional() });

/** The SDK's own error would quote the answer. */
function failureOf(error: unknown): Error {
  const failure = failureSchema.safeParse(error).data;
  if (failure?.code === 'response-signature-verify-error') return new Error('Alipay did not sign this answer');
  return failure ? new Refusal(ALIPAY, failure.responseHttpStatus, failure.code) : unreachable(ALIPAY);
}

async function connect({ url, appId, privateKey, publicKey }: AlipayConfig): Promise<AlipaySdk> {
  const { AlipaySdk: Client } = await import('alipay-sdk');
  return new Client({
    appId,
    keyType: 'PKCS8',
    // The SDK misreads a key that ends in a line break.
    privateKey: privateKey.trim(),
    alipayPublicKey: publicKey.trim(),
    // Each of the two falls back to the live service.
    endpoint: url,
    gateway: new URL('/gateway.do', url).href,
    timeout: TIMEOUT_MS,
  });
}

/** A body is posted, and a query is a GET. */
type Call = (path: string, request: { body: object } | { query: Record<string, string> }) => Promise<unknown>;

/** Calls Alipay's v3 API through its SDK, which signs the request and checks the answer. */
export function alipayApi(config: AlipayConfig): Call {
  let client: Promise<AlipaySdk> | undefined;
  return async (path, request) => {
    const sdk = await (client ??= connect(config));
    try {
      return (await sdk.curl<unknown>('body' in request ? 'POST' : 'GET', `/v3/alipay/${path}`, request)).data;
    } catch (error) {
      throw failureOf(error);
    }
  };
}
