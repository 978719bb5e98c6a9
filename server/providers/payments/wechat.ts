import { z } from 'zod';
import { AppError } from '../../../contract/catalogue.ts';
import { MINUTE } from '../../../engine/runtime/clock.ts';
import { chinaTime, idSchema, jsonOf, newsOf, readAnswer, refusedWith, sumOf } from './answers.ts';
import { ForgedNotification, type Gateway, type Receipt } from './gateway.ts';
import { cleanSubject } from './subject.ts';
import { callWeChat, isSigned, sealedSchema, unseal, WECHAT, type WeChatConfig } from './wechat-api.ts';
import { findRefund, refund, refundsOn } from './wechat-refunds.ts';
import type { PaymentProvider } from './provider.ts';
import { readCertificate } from './keys.ts';

const MAX_SUBJECT = 127;
/** It takes only characters of up to three bytes, so no emoji. */
const BARRED = /[\u{10000}-\u{10ffff}]/gu;
const SHORTEST_MS = 2 * MINUTE;
const MAX_FEN = 2 ** 31 - 1;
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
const refundNewsSchema = z.object({ mchid: z.string(), out_trade_no: z.string(), out_refund_no: idSchema });
const eventSchema = z.object({ event_type: z.string(), resource: sealedSchema });

function receiptOf(trade: unknown): Receipt {
  const { transaction_id, amount } = readAnswer(WECHAT, paidSchema, trade);
  return { transactionId: transaction_id, amount: amount.total, currency: amount.currency };
}

const tradePath = (reference: string): string => `/v3/pay/transactions/out-trade-no/${encodeURIComponent(reference)}`;

/** WeChat Pay v3 Native: the payer scans a QR code. */
function weChatGateway(config: WeChatConfig): Gateway {
  const { appId, merchantId } = config;
  // An unpaid trade may come without its app.
  const isOurs = ({ mchid, appid, trade_state }: z.infer<typeof tradeSchema>): boolean =>
    mchid === merchantId && (appid === appId || (!appid && trade_state !== 'SUCCESS'));

  async function readTrade(reference: string) {
    const answer = await callWeChat(config, `${tradePath(reference)}?mchid=${encodeURIComponent(merchantId)}`);
    const trade = readAnswer(WECHAT, tradeSchema, answer);
    if (isOurs(trade) && trade.out_trade_no === reference) return { answer, state: trade.trade_state };
    throw new Error('WeChat Pay answered about another payment or merchant');
  }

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
        time_expire: `${chinaTime(Date.now() + Math.max(lastsMs, SHORTEST_MS))}+08:00`,
        notify_url: notifyUrl,
        amount: { total: amount, currency },
      });
      return { url: readAnswer(WECHAT, createdSchema, answer).code_url, providerId: null };
    },

    async query({ reference }) {
      try {
        const { answer, state } = await readTrade(reference);
        if (state === 'SUCCESS') return { state: 'paid', receipt: receiptOf(answer) };
        const wasPaid = state === 'REFUND' && paidSchema.safeParse(answer).success;
        return wasPaid ? { state: 'closed', receipt: receiptOf(answer) } : { state: UNPAID_STATES[state] };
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

    refund: (request) => refund(config, request),

    refundsOn: (day) => refundsOn(config, day),

    // A trade shows only that it has refunds, and they can be asked about only by number.
    async returnsOf({ reference, refundNos, recorded = { amount: 0, at: 0 } }) {
      if ((await readTrade(reference)).state !== 'REFUND') return { refunded: 0 };
      const found = await Promise.all(refundNos.map((refundNo) => findRefund(config, reference, refundNo)));
      const done = found.flatMap((one) => (one?.outcome === 'done' ? one : []));
      const since = sumOf(done.map(({ amount, madeAt }) => (madeAt > recorded.at ? amount : 0)));
      return {
        refunded: Math.max(sumOf(done.map(({ amount }) => amount)), recorded.amount + since),
        unexplained: !found.some(Boolean),
      };
    },

    // eslint-disable-next-line @typescript-eslint/require-await -- a refusal must be a rejection
    async readNotification({ headers, body }) {
      const text = body.toString();
      if (!isSigned(config, (name) => headers[name], text)) {
        throw new ForgedNotification('WeChat Pay did not sign this notification');
      }
      const { event_type, resource } = readAnswer(WECHAT, eventSchema, jsonOf(text));
      const isRefund = event_type.startsWith('REFUND.');
      if (event_type !== 'TRANSACTION.SUCCESS' && !isRefund) return undefined;
      const content = unseal(config.apiKey, resource);
      if (content === undefined) throw new ForgedNotification('WeChat Pay sealed this with another APIv3 key');
      if (isRefund) {
        const { mchid, out_trade_no, out_refund_no } = readAnswer(WECHAT, refundNewsSchema, content);
        if (mchid !== merchantId) throw new ForgedNotification('WeChat Pay names another merchant');
        const returned = newsOf(out_trade_no);
        return returned && { returned, refundNo: out_refund_no };
      }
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
