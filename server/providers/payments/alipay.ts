import type { AlipaySdk } from 'alipay-sdk';
import { z } from 'zod';
import { AppError } from '../../../contract/catalogue.ts';
import { toDecimal } from '../../../contract/core/money.ts';
import { MINUTE } from '../../../engine/runtime/clock.ts';
import {
  decimalSchema,
  idSchema,
  newsOf,
  readAnswer,
  Refusal,
  refusedWith,
  TIMEOUT_MS,
  unreachable,
} from './answers.ts';
import { ForgedNotification, type Gateway, type Standing } from './gateway.ts';
import { cleanSubject } from './subject.ts';
import type { PaymentProvider } from './provider.ts';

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

const ALIPAY = 'Alipay';
const MAX_SUBJECT = 256;
const BARRED = /[/=&\u{10000}-\u{10ffff}]/gu;
const LONGEST_MINUTES = 120;
/** No trade exists until the code is scanned, and until then it cannot be closed. */
const NOT_SCANNED = 'ACQ.TRADE_NOT_EXIST';
const NOT_REFUNDABLE = [
  'ACQ.SELLER_BALANCE_NOT_ENOUGH',
  'ACQ.REFUND_AMT_NOT_EQUAL_TOTAL',
  'ACQ.REASON_TRADE_REFUND_FEE_ERR',
  'ACQ.REASON_TRADE_BEEN_FREEZEN',
  'ACQ.TRADE_NOT_ALLOW_REFUND',
  'ACQ.TRADE_HAS_FINISHED',
  'ACQ.TRADE_HAS_CLOSE',
  'ACQ.TRADE_STATUS_ERROR',
];

const failureSchema = z.object({ responseHttpStatus: z.number(), code: z.unknown().optional() });
const aboutSchema = z.object({ out_trade_no: z.string() });
const createdSchema = z.object({ qr_code: z.url() });
const tradeSchema = z.object({
  trade_no: idSchema,
  trade_status: z.enum(['WAIT_BUYER_PAY', 'TRADE_SUCCESS', 'TRADE_FINISHED', 'TRADE_CLOSED']),
  total_amount: decimalSchema,
  trans_currency: z.string().default('CNY'),
});
const refundSchema = z.object({ fund_change: z.string().optional() });
const refundStatusSchema = z.object({ refund_status: z.string().optional() });

function standingOf(trade: unknown): Standing {
  const { trade_no, trade_status, total_amount, trans_currency } = readAnswer(ALIPAY, tradeSchema, trade);
  if (trade_status === 'WAIT_BUYER_PAY') return { state: 'waiting' };
  if (trade_status === 'TRADE_CLOSED') return { state: 'closed' };
  return { state: 'paid', receipt: { transactionId: trade_no, amount: total_amount, currency: trans_currency } };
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

/** Alipay precreate: the payer scans a QR code. */
function alipayGateway(config: AlipayConfig): Gateway {
  let client: Promise<AlipaySdk> | undefined;
  const connected = (): Promise<AlipaySdk> => (client ??= connect(config));

  async function call(action: string, reference: string, fields: object = {}): Promise<unknown> {
    const sdk = await connected();
    const body = { out_trade_no: reference, ...fields };
    const { data } = await sdk.curl<unknown>('POST', `/v3/alipay/trade/${action}`, { body }).catch((error: unknown) => {
      const failure = failureSchema.safeParse(error).data;
      throw failure ? new Refusal(ALIPAY, failure.responseHttpStatus, failure.code) : unreachable(ALIPAY);
    });
    return data;
  }

  // An answer's signature does not cover the question, so a genuine one could be played back for another payment.
  async function ask(action: string, reference: string, fields?: object): Promise<unknown> {
    const answer = await call(action, reference, fields);
    if (readAnswer(ALIPAY, aboutSchema, answer).out_trade_no === reference) return answer;
    throw new Error('Alipay answered about another payment');
  }

  return {
    acknowledgement: 'success',

    async start({ reference, amount, currency, subject, notifyUrl, lastsMs }) {
      if (currency !== 'CNY' || amount <= 0) throw new AppError('feeNotSupported');
      const answer = await ask('precreate', reference, {
        seller_id: config.sellerId,
        total_amount: toDecimal(amount),
        subject: cleanSubject(subject, MAX_SUBJECT, BARRED),
        notify_url: notifyUrl,
        qr_code_timeout_express: `${Math.min(Math.max(Math.ceil(lastsMs / MINUTE), 1), LONGEST_MINUTES)}m`,
      }).catch((error: unknown) => {
        throw refusedWith(error, 'ACQ.TOTAL_FEE_EXCEED') ? new AppError('feeNotSupported') : error;
      });
      return { url: readAnswer(ALIPAY, createdSchema, answer).qr_code, providerId: null };
    },

    async query({ reference }) {
      try {
        return standingOf(await ask('query', reference));
      } catch (error) {
        if (refusedWith(error, NOT_SCANNED)) return { state: 'waiting' };
        throw error;
      }
    },

    // Never `cancel`, which refunds a trade that was paid meanwhile.
    async close({ reference }) {
      await call('close', reference).catch((error: unknown) => {
        if (!refusedWith(error, NOT_SCANNED, 'ACQ.TRADE_STATUS_ERROR', 'ACQ.REASON_ILLEGAL_STATUS')) throw error;
      });
    },

    async refund({ reference, amount, refundNo }) {
      const request = { out_request_no: refundNo };
      try {
        const answer = await ask('refund', reference, { ...request, refund_amount: toDecimal(amount) });
        if (readAnswer(ALIPAY, refundSchema, answer).fund_change === 'Y') return 'done';
      } catch (error) {
        if (refusedWith(error, ...NOT_REFUNDABLE)) return 'failed';
        throw error;
      }
      // No money moved this time: either it did before, or it has yet to.
      const status = readAnswer(ALIPAY, refundStatusSchema, await call('fastpay/refund/query', reference, request));
      return status.refund_status === 'REFUND_SUCCESS' ? 'done' : 'pending';
    },

    async readNotification({ body }) {
      const form = Object.fromEntries(new URLSearchParams(body.toString()));
      // The SDK would let the sender choose a weaker algorithm.
      if (form.sign_type !== 'RSA2' || !(await connected()).checkNotifySignV2(form)) {
        throw new ForgedNotification('Alipay did not sign this notification');
      }
      if (form.app_id !== config.appId) throw new ForgedNotification('Alipay names another app');
      if (form.trade_status === undefined) return undefined;
      if (form.seller_id !== config.sellerId) throw new ForgedNotification('Alipay names another seller');
      const standing = standingOf(form);
      return newsOf(form.out_trade_no, standing.state === 'paid' ? standing.receipt : undefined);
    },
  };
}

export const alipay: PaymentProvider<AlipayConfig> = {
  name: 'Alipay',
  by: 'code',
  currencies: ['CNY'],
  icon: 'mobile-phone',
  prefix: 'ALIPAY_',
  readSettings: (settings) => ({
    url: settings.origin('https://openapi.alipay.com'),
    appId: settings.required('APP_ID'),
    sellerId: settings.required('SELLER_ID'),
    ...settings.keyPair(),
  }),
  connect: alipayGateway,
};
