import { z } from 'zod';
import { AppError } from '../../../contract/catalogue.ts';
import { toDecimal, toMinor } from '../../../contract/core/money.ts';
import { DAY, MINUTE } from '../../../engine/runtime/clock.ts';
import { ALIPAY, alipayApi, type AlipayConfig } from './alipay-api.ts';
import { signedForm } from './alipay-form.ts';
import { chinaTime, decimalSchema, idSchema, isFinalRefusal, newsOf, readAnswer, refusedWith } from './answers.ts';
import { ForgedNotification, type Gateway, type Standing } from './gateway.ts';
import { cleanSubject } from './subject.ts';
import type { PaymentProvider } from './provider.ts';

const MAX_SUBJECT = 256;
const BARRED = /[/=&\u{10000}-\u{10ffff}]/gu;
const LONGEST_MINUTES = 120;
/** No trade exists until the code is scanned, and until then it cannot be closed. */
const NOT_SCANNED = 'ACQ.TRADE_NOT_EXIST';
/** A merchant has signed for one of two products, and Alipay refuses the other's code. */
const [FACE_TO_FACE, ORDER_CODE] = ['FACE_TO_FACE_PAYMENT', 'QR_CODE_OFFLINE'];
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

const aboutSchema = z.object({ out_trade_no: z.string() });
const createdSchema = z.object({ qr_code: z.url() });
const tradeSchema = z.object({
  trade_no: idSchema,
  trade_status: z.enum(['WAIT_BUYER_PAY', 'TRADE_SUCCESS', 'TRADE_FINISHED', 'TRADE_CLOSED']),
  total_amount: decimalSchema,
  trans_currency: z.string().default('CNY'),
  send_pay_date: z.string().nullish(),
});
const refundSchema = z.object({ fund_change: z.string().optional() });
const refundStatusSchema = z.object({ refund_status: z.string().optional() });
const salesSchema = z.object({
  detail_list: z
    .array(z.object({ merchant_order_no: z.string().nullish(), refund_amount: z.string().nullish() }))
    .nullish(),
});

function standingOf(trade: unknown): Standing {
  const { trade_no, trade_status, total_amount, trans_currency, send_pay_date } = readAnswer(
    ALIPAY,
    tradeSchema,
    trade,
  );
  if (trade_status === 'WAIT_BUYER_PAY') return { state: 'waiting' };
  const receipt = { transactionId: trade_no, amount: total_amount, currency: trans_currency };
  if (trade_status !== 'TRADE_CLOSED') return { state: 'paid', receipt };
  return send_pay_date ? { state: 'closed', receipt } : { state: 'closed' };
}

/** Alipay precreate: the payer scans a QR code. */
function alipayGateway(config: AlipayConfig): Gateway {
  const api = alipayApi(config);
  const call = (action: string, reference: string, fields: object = {}): Promise<unknown> =>
    api(`trade/${action}`, { body: { out_trade_no: reference, ...fields } });

  // An answer's signature does not cover the question, so a genuine one could be played back for another payment.
  async function ask(action: string, reference: string, fields?: object): Promise<unknown> {
    const answer = await call(action, reference, fields);
    if (readAnswer(ALIPAY, aboutSchema, answer).out_trade_no === reference) return answer;
    throw new Error('Alipay answered about another payment');
  }

  const precreate = (reference: string, fields: object): Promise<unknown> =>
    ask('precreate', reference, { ...fields, product_code: FACE_TO_FACE }).catch((error: unknown) => {
      if (!refusedWith(error, 'ACQ.ACCESS_FORBIDDEN')) throw error;
      return ask('precreate', reference, { ...fields, product_code: ORDER_CODE });
    });

  /** It lists trades by when they were made, over at most 31 days. */
  async function salesAround(time: number, merchant_order_no: string) {
    const at = (days: number): string => chinaTime(time + days * DAY).replace('T', ' ');
    const query = { start_time: at(-29), end_time: at(1), merchant_order_no };
    return readAnswer(ALIPAY, salesSchema, await api('data/bill/sell/query', { query })).detail_list ?? [];
  }

  return {
    acknowledgement: 'success',

    async start({ reference, amount, currency, subject, notifyUrl, lastsMs }) {
      if (currency !== 'CNY' || amount <= 0) throw new AppError('feeNotSupported');
      const answer = await precreate(reference, {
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

    async returnsOf({ reference, receipt, receivedAt, heardRefunded = 0 }) {
      // A paid trade closes with its last refund. Of a part, the query says nothing.
      if (standingOf(await ask('query', reference)).state === 'closed') return { refunded: receipt.amount };
      const sales = await salesAround(receivedAt, reference).catch((error: unknown) => {
        if (isFinalRefusal(error)) return [];
        throw error;
      });
      const sale = sales.find(({ merchant_order_no }) => merchant_order_no === reference);
      return { refunded: Math.max(heardRefunded, toMinor(sale?.refund_amount?.replace('-', '') ?? '') ?? 0) };
    },

    inspect: () =>
      salesAround(Date.now(), 'none').then(
        () => [],
        (error: unknown) => {
          if (!isFinalRefusal(error)) throw error;
          return [
            `The app may not call alipay.data.bill.sell.query (${error.code}). Give it that permission, or a partial refund whose notification is lost goes unnoticed.`,
          ];
        },
      ),

    // eslint-disable-next-line @typescript-eslint/require-await -- a refusal must be a rejection
    async readNotification({ body }) {
      const form = signedForm(body, config.publicKey);
      if (!form) throw new ForgedNotification('Alipay did not sign this notification');
      if (form.app_id !== config.appId) throw new ForgedNotification('Alipay names another app');
      if (form.trade_status === undefined) return undefined;
      if (form.seller_id !== config.sellerId) throw new ForgedNotification('Alipay names another seller');
      const standing = standingOf(form);
      const heardRefunded = toMinor(form.refund_fee ?? '');
      const news = newsOf(form.out_trade_no, standing.state === 'paid' ? standing.receipt : undefined);
      // Word of a partial refund looks like that of the payment, but for this field.
      return news && heardRefunded ? { returned: { reference: news.reference }, heardRefunded } : news;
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
