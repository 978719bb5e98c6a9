import { z } from 'zod';
import { AppError } from '../../../contract/catalogue.ts';
import { HOUR, MINUTE } from '../../../engine/runtime/clock.ts';
import { idSchema, jsonOf, newsOf, readAnswer, refusedWith } from './answers.ts';
import { ForgedNotification, type Gateway, type Receipt } from './gateway.ts';
import { cleanSubject } from './subject.ts';
import { callWeChat, isSigned, sealedSchema, unseal, WECHAT, type WeChatConfig } from './wechat-api.ts';
import type { PaymentProvider } from './provider.ts';
import { readCertificate } from './keys.ts';

const MAX_SUBJECT = 127;
/** It takes only characters of up to three bytes, so no emoji. */
const BARRED = /[\u{10000}-\u{10ffff}]/gu;
const SHORTEST_MS = 2 * MINUTE;
const MAX_FEN = 2 ** 31 - 1;
const CHINA_OFFSET_MS = 8 * HOUR;
const UNKNOWN_ORDER = ['ORDER_NOT_EXIST', 'ORDERNOTEXIST'];
const UNPAID_STATES = {
  NOTPAY: 'waiting',
  PAYERROR: 'waiting',
  USERPAYING: 'processing',
  ACCEPT: 'processing',
  CLOSED: 'closed',
  REVOKED: 'closed',
  REFUND: 'closed',
} as const;
const REFUND_OUTCOMES = { SUCCESS: 'done', PROCESSING: 'pending', CLOSED: 'failed', ABNORMAL: 'failed' } as const;

const createdSchema = z.object({ code_url: z.url() });
const tradeSchema = z.object({
  appid: z.string().optional(),
  mchid: z.string(),
  out_trade_no: z.string(),
  trade_state: z.enum(['SUCCESS', 'NOTPAY', 'PAYERROR', 'USERPAYING', 'ACCEPT', 'CLOSED', 'REVOKED', 'REFUND']),
});
const paidSchema = z.object({
  transaction_id: idSchema,
  amount: z.object({ total: z.int(), currency: z.string().default('CNY') }),
});
const refundSchema = z.object({ status: z.enum(['SUCCESS', 'PROCESSING', 'CLOSED', 'ABNORMAL']) });
const eventSchema = z.object({ event_type: z.string(), resource: sealedSchema });

function receiptOf(trade: unknown): Receipt {
  const { transaction_id, amount } = readAnswer(WECHAT, paidSchema, trade);
  return { transactionId: transaction_id, amount: amount.total, currency: amount.currency };
}

const chinaTime = (time: number): string => `${new Date(time + CHINA_OFFSET_MS).toISOString().slice(0, 19)}+08:00`;
const tradePath = (reference: string): string => `/v3/pay/transactions/out-trade-no/${encodeURIComponent(reference)}`;

/** WeChat Pay v3 Native: the payer scans a QR code. */
function weChatGateway(config: WeChatConfig): Gateway {
  const { appId, merchantId } = config;
  // An unpaid trade may come without its app.
  const isOurs = ({ mchid, appid, trade_state }: z.infer<typeof tradeSchema>): boolean =>
    mchid === merchantId && (appid === appId || (!appid && trade_state !== 'SUCCESS'));

  return {
    acknowledgement: '',

    async start({ reference, amount, currency, subject, notifyUrl, lastsMs }) {
      // Its refusal of an amount has the same code as that of any other field.
      if (currency !== 'CNY' || amount <= 0 || amount > MAX_FEN) throw new AppError('feeNotSupported');
      const answer = await callWeChat(config, '/v3/pay/transactions/native', {
        appid: appId,
        mchid: merchantId,
        description: cleanSubject(subject, MAX_SUBJECT, BARRED),
        out_trade_no: reference,
        time_expire: chinaTime(Date.now() + Math.max(lastsMs, SHORTEST_MS)),
        notify_url: notifyUrl,
        amount: { total: amount, currency },
      });
      return { url: readAnswer(WECHAT, createdSchema, answer).code_url, providerId: null };
    },

    async query({ reference }) {
      try {
        const answer = await callWeChat(config, `${tradePath(reference)}?mchid=${encodeURIComponent(merchantId)}`);
        const trade = readAnswer(WECHAT, tradeSchema, answer);
        if (!isOurs(trade) || trade.out_trade_no !== reference) {
          throw new Error('WeChat Pay answered about another payment or merchant');
        }
        if (trade.trade_state === 'SUCCESS') return { state: 'paid', receipt: receiptOf(answer) };
        return { state: UNPAID_STATES[trade.trade_state] };
      } catch (error) {
        if (refusedWith(error, ...UNKNOWN_ORDER)) return { state: 'waiting' };
        throw error;
      }
    },

    async close({ reference }) {
      await callWeChat(config, `${tradePath(reference)}/close`, { mchid: merchantId }).catch((error: unknown) => {
        if (!refusedWith(error, ...UNKNOWN_ORDER, 'ORDERPAID', 'ORDER_PAID', 'ORDER_CLOSED', 'USERPAYING')) throw error;
      });
    },

    async refund({ reference, receipt: { amount: total, currency }, amount, refundNo }) {
      try {
        const answer = await callWeChat(config, '/v3/refund/domestic/refunds', {
          out_trade_no: reference,
          out_refund_no: refundNo,
          amount: { refund: amount, total, currency },
        });
        return REFUND_OUTCOMES[readAnswer(WECHAT, refundSchema, answer).status];
      } catch (error) {
        if (refusedWith(error, 'NOT_ENOUGH', 'USER_ACCOUNT_ABNORMAL', 'INVALID_REQUEST')) return 'failed';
        throw error;
      }
    },

    // eslint-disable-next-line @typescript-eslint/require-await -- a refusal must be a rejection
    async readNotification({ headers, body }) {
      const text = body.toString();
      if (!isSigned(config, (name) => headers[name], text)) {
        throw new ForgedNotification('WeChat Pay did not sign this notification');
      }
      const { event_type, resource } = readAnswer(WECHAT, eventSchema, jsonOf(text));
      if (event_type !== 'TRANSACTION.SUCCESS') return undefined;
      const content = unseal(config.apiKey, resource);
      if (content === undefined) throw new ForgedNotification('WeChat Pay sealed this with another APIv3 key');
      const trade = readAnswer(WECHAT, tradeSchema, content);
      if (!isOurs(trade)) throw new ForgedNotification('WeChat Pay names another merchant or app');
      return newsOf(trade.out_trade_no, trade.trade_state === 'SUCCESS' ? receiptOf(content) : undefined);
    },
  };
}

export const wechat: PaymentProvider<WeChatConfig> = {
  name: WECHAT,
  by: 'code',
  currencies: ['CNY'],
  icon: 'chat',
  prefix: 'WECHAT_',
  readSettings: (settings) => ({
    url: settings.origin('https://api.mch.weixin.qq.com'),
    appId: settings.required('APP_ID'),
    merchantId: settings.required('MERCHANT_ID'),
    serial: settings.required('SERIAL'),
    apiKey: settings.shaped('API_KEY', /^[!-~]{32}$/, 'it must be the APIv3 key, of 32 characters.'),
    publicKeyId: settings.required('PUBLIC_KEY_ID'),
    ...settings.keyPair(),
    certificate: settings.has('CERTIFICATE') ? settings.key('CERTIFICATE', readCertificate, 'certificate') : undefined,
  }),
  connect: weChatGateway,
};
