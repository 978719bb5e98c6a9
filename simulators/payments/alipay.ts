import { sign } from 'node:crypto';
import iconv from 'iconv-lite';
import { z } from 'zod';
import { toDecimal, toMinor } from '../../contract/core/money.ts';
import { TEXTS } from '../../contract/texts/index.ts';
import { DAY, MINUTE } from '../../engine/runtime/clock.ts';
import { chinaTime, decimalSchema, jsonOf } from '../../server/providers/payments/answers.ts';
import type { AlipayConfig } from '../../server/providers/payments/alipay-api.ts';
import { isSignedBy, randomDigits, randomHex, signText, type Keys } from './keys.ts';
import type { Notice } from './notifier.ts';
import { isRefunded, leftOf, type Payment, type Return } from './payment.ts';
import { jsonReply, PaymentSimulator, type Call, type Reply } from './simulator.ts';

const MAX_FEN = 100_000_000_00;

const precreateSchema = z.object({
  out_trade_no: z.string().regex(/^\w{1,64}$/),
  seller_id: z.string().optional(),
  product_code: z.string().default('FACE_TO_FACE_PAYMENT'),
  total_amount: decimalSchema.refine((fen) => fen > 0),
  subject: z.string().regex(/^[^/=&]{1,256}$/),
  notify_url: z.url(),
  qr_code_timeout_express: z.string().regex(/^[1-9]\d*m$/),
});
const tradeRequestSchema = z.object({
  out_trade_no: z.string(),
  out_request_no: z
    .string()
    .regex(/^\w{1,64}$/)
    .optional(),
  refund_amount: z.string().optional(),
});

const refuse = (code: string, status = 400): Reply => jsonReply(status, { code, message: code });

const refundedOf = (payment: Payment): string => toDecimal(payment.charged.amount - leftOf(payment));

function tradeOf(payment: Payment): Record<string, string> {
  const { state, charged } = payment;
  const closed = state === 'closed' || state === 'denied' || isRefunded(payment);
  return {
    trade_no: payment.transactionId,
    out_trade_no: payment.reference,
    trade_status: closed ? 'TRADE_CLOSED' : state === 'paid' ? 'TRADE_SUCCESS' : 'WAIT_BUYER_PAY',
    total_amount: toDecimal(charged.amount),
    ...(state === 'paid' && { send_pay_date: chinaTime(Date.now()).replace('T', ' ') }),
    ...(charged.currency !== 'CNY' && { trans_currency: charged.currency }),
  };
}

/** Alipay's v3 API. As there, a code that nobody has scanned is no trade yet, and cannot be closed. */
export class AlipaySimulator extends PaymentSimulator {
  /** Of notifications. Alipay's can be GBK, whatever the request was in. */
  charset: 'GBK' | 'utf-8' = 'GBK';
  /** Of notifications. Alipay has sent two types in one header. */
  contentType = 'application/x-www-form-urlencoded; text/html';
  /** The product that the merchant has signed for. */
  product: 'FACE_TO_FACE_PAYMENT' | 'QR_CODE_OFFLINE' = 'FACE_TO_FACE_PAYMENT';
  /** The app has the permission to list the account's sales. */
  listsSales = true;

  protected readonly title = TEXTS.simulators.providers.alipay;
  protected readonly announced: Payment['state'][] = ['paid'];
  readonly #appId = `2021${randomDigits(12)}`;
  readonly #sellerId = `2088${randomDigits(12)}`;
  readonly #keys: Keys;

  constructor(keys: Keys) {
    super();
    this.#keys = keys;
  }

  get config(): AlipayConfig {
    return {
      url: this.url,
      appId: this.#appId,
      sellerId: this.#sellerId,
      privateKey: this.#keys.merchant.privateKey,
      publicKey: this.#keys.provider.publicKey,
    };
  }

  protected answer({ method, target, path, query, headers, body }: Call): Reply {
    const [, credentials = '', signature = ''] =
      /^ALIPAY-SHA256withRSA (.+),sign=(.+)$/.exec(headers.authorization ?? '') ?? [];
    if (!credentials.startsWith(`app_id=${this.#appId},`)) return refuse('invalid-app-id', 401);
    const signed = `${credentials}\n${method}\n${target}\n${body}\n`;
    if (!isSignedBy(signed, signature, this.#keys.merchant)) return refuse('invalid-signature', 401);
    if (method === 'GET' && path === '/v3/alipay/data/bill/sell/query') return this.#sales(query);
    const action = method === 'POST' ? path.replace('/v3/alipay/trade/', '') : '';
    if (action === 'precreate') return this.#precreate(jsonOf(body));

    const request = tradeRequestSchema.safeParse(jsonOf(body)).data;
    if (!request) return refuse('ACQ.INVALID_PARAMETER');
    const payment = this.find('reference', request.out_trade_no);
    if (!payment?.seen) return refuse('ACQ.TRADE_NOT_EXIST');
    const { out_request_no: number = payment.reference, refund_amount = '' } = request;
    const names = { trade_no: payment.transactionId, out_trade_no: payment.reference };
    const wasRefunded = payment.refunds.some((refund) => refund.number === number && refund.state === 'done');
    switch (action) {
      case 'query':
        return this.#signed(tradeOf(payment));
      case 'close':
        if (payment.state !== 'open' && payment.state !== 'pending') return refuse('ACQ.TRADE_STATUS_ERROR');
        payment.state = 'closed';
        return this.#signed(names);
      case 'refund': {
        const state = this.refund(payment, number, toMinor(refund_amount) ?? 0)?.state;
        const isOpen = payment.state === 'paid' && !isRefunded(payment);
        if (!state) return refuse(isOpen ? 'ACQ.REFUND_AMT_NOT_EQUAL_TOTAL' : 'ACQ.TRADE_STATUS_ERROR');
        if (state === 'failed') return refuse('ACQ.SELLER_BALANCE_NOT_ENOUGH');
        return this.#signed({ ...names, fund_change: state === 'done' && !wasRefunded ? 'Y' : 'N' });
      }
      case 'fastpay/refund/query':
        return this.#signed(wasRefunded ? { ...names, out_request_no: number, refund_status: 'REFUND_SUCCESS' } : {});
      default:
        return refuse('invalid-method', 404);
    }
  }

  protected notice(payment: Payment, genuine: boolean): Notice {
    return this.#notice(payment, {}, genuine);
  }

  /** A partial refund is announced as the payment was, with three more fields. The last one, which closes it, is not. */
  protected returnNotice(payment: Payment, about: Return): Notice | undefined {
    if (!('refund' in about) || isRefunded(payment)) return undefined;
    const gmt_refund = chinaTime(about.refund.madeAt).replace('T', ' ');
    return this.#notice(
      payment,
      { out_biz_no: about.refund.number, refund_fee: refundedOf(payment), gmt_refund },
      true,
    );
  }

  #notice(payment: Payment, more: object, genuine: boolean): Notice {
    const { send_pay_date, ...trade } = tradeOf(payment);
    const fields = Object.entries({
      ...trade,
      ...more,
      notify_type: 'trade_status_sync',
      notify_id: randomDigits(34),
      charset: this.charset,
      version: '1.0',
      app_id: this.#appId,
      seller_id: this.#sellerId,
      subject: payment.subject,
    }).sort(([a], [b]) => (a < b ? -1 : 1));
    const bytesOf = (text: string): Buffer => iconv.encode(text, this.charset);
    const { privateKey } = genuine ? this.#keys.provider : this.#keys.merchant;
    const signature = sign('sha256', bytesOf(fields.map((field) => field.join('=')).join('&')), privateKey);
    fields.push(['sign_type', 'RSA2'], ['sign', signature.toString('base64')]);
    const escaped = (text: string): string =>
      bytesOf(text)
        .toString('latin1')
        .replace(/[^\w.*-]/g, (byte) =>
          byte === ' ' ? '+' : `%${Buffer.from(byte, 'latin1').toString('hex').toUpperCase()}`,
        );
    const body = fields.map((field) => field.map(escaped).join('=')).join('&');
    const headers = { 'content-type': `${this.contentType}; charset=${this.charset}` };
    return { url: payment.notifyUrl, headers, body, acknowledgement: 'success' };
  }

  #sales(query: URLSearchParams): Reply {
    if (!this.listsSales) return refuse('insufficient-isv-permissions', 403);
    const [start = NaN, end = NaN] = ['start_time', 'end_time'].map((name) =>
      Date.parse(`${query.get(name)?.replace(' ', 'T')}+08:00`),
    );
    if (!(end - start <= 31 * DAY)) return refuse('INVALID_PARAMETER');
    const sold = this.all().filter(
      ({ reference, state }) => state === 'paid' && reference === query.get('merchant_order_no'),
    );
    const detail_list = sold.map((payment) => ({
      alipay_order_no: payment.transactionId,
      merchant_order_no: payment.reference,
      total_amount: toDecimal(payment.charged.amount),
      refund_amount: refundedOf(payment),
    }));
    return this.#signed({ page_no: '1', total_size: String(sold.length), ...(sold.length > 0 && { detail_list }) });
  }

  #precreate(json: unknown): Reply {
    const request = precreateSchema.safeParse(json).data;
    if (!request) return refuse('ACQ.INVALID_PARAMETER');
    const { out_trade_no, total_amount: amount, seller_id = this.#sellerId } = request;
    if (seller_id !== this.#sellerId) return refuse('ACQ.SELLER_NOT_EXIST');
    if (request.product_code !== this.product) return refuse('ACQ.ACCESS_FORBIDDEN');
    if (amount > MAX_FEN) return refuse('ACQ.TOTAL_FEE_EXCEED');
    const payment =
      this.find('reference', out_trade_no) ??
      this.open({
        id: `bax${randomHex(21)}`,
        transactionId: randomDigits(28),
        reference: out_trade_no,
        requested: { amount, currency: 'CNY' },
        subject: request.subject,
        notifyUrl: request.notify_url,
        expiresAt: Date.now() + parseInt(request.qr_code_timeout_express) * MINUTE,
      });
    if (payment.state !== 'open') return refuse(`ACQ.TRADE_HAS_${payment.state === 'paid' ? 'SUCCESS' : 'CLOSE'}`);
    if (payment.requested.amount !== amount) return refuse('ACQ.CONTEXT_INCONSISTENT');
    return this.#signed({ out_trade_no, qr_code: this.pageUrl(payment) });
  }

  #signed(json: object): Reply {
    const reply = jsonReply(200, json);
    const [timestamp, nonce] = [String(Date.now()), randomHex(32)];
    const signature = signText(`${timestamp}\n${nonce}\n${reply.body}\n`, this.#keys.provider);
    const headers = { 'alipay-timestamp': timestamp, 'alipay-nonce': nonce, 'alipay-signature': signature };
    return { ...reply, headers: { ...reply.headers, ...headers } };
  }
}
