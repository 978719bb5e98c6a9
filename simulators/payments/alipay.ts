import { z } from 'zod';
import { toDecimal, toMinor } from '../../contract/core/money.ts';
import { TEXTS } from '../../contract/texts/index.ts';
import { MINUTE } from '../../engine/runtime/clock.ts';
import { decimalSchema, jsonOf } from '../../server/providers/payments/answers.ts';
import type { AlipayConfig } from '../../server/providers/payments/alipay.ts';
import { isSignedBy, randomDigits, randomHex, signText, type Keys } from './keys.ts';
import type { Notice } from './notifier.ts';
import { isRefunded, type Payment } from './payment.ts';
import { jsonReply, PaymentSimulator, type Call, type Reply } from './simulator.ts';

const MAX_FEN = 100_000_000_00;

const precreateSchema = z.object({
  out_trade_no: z.string().regex(/^\w{1,64}$/),
  seller_id: z.string().optional(),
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

function tradeOf(payment: Payment): Record<string, string> {
  const { state, charged } = payment;
  const closed = state === 'closed' || state === 'denied' || isRefunded(payment);
  return {
    trade_no: payment.transactionId,
    out_trade_no: payment.reference,
    trade_status: closed ? 'TRADE_CLOSED' : state === 'paid' ? 'TRADE_SUCCESS' : 'WAIT_BUYER_PAY',
    total_amount: toDecimal(charged.amount),
    ...(charged.currency !== 'CNY' && { trans_currency: charged.currency }),
  };
}

/** Alipay's v3 API. As there, a code that nobody has scanned is no trade yet, and cannot be closed. */
export class AlipaySimulator extends PaymentSimulator {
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

  protected answer({ method, target, path, headers, body }: Call): Reply {
    const [, credentials = '', signature = ''] =
      /^ALIPAY-SHA256withRSA (.+),sign=(.+)$/.exec(headers.authorization ?? '') ?? [];
    if (!credentials.startsWith(`app_id=${this.#appId},`)) return refuse('invalid-app-id', 401);
    const signed = `${credentials}\n${method}\n${target}\n${body}\n`;
    if (!isSignedBy(signed, signature, this.#keys.merchant)) return refuse('invalid-signature', 401);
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
    const form = new URLSearchParams({
      ...tradeOf(payment),
      notify_type: 'trade_status_sync',
      notify_id: randomDigits(34),
      charset: 'utf-8',
      version: '1.0',
      app_id: this.#appId,
      seller_id: this.#sellerId,
      subject: payment.subject,
    });
    form.sort();
    const signed = [...form].map(([name, value]) => `${name}=${value}`).join('&');
    form.append('sign_type', 'RSA2');
    form.append('sign', signText(signed, genuine ? this.#keys.provider : this.#keys.merchant));
    const headers = { 'content-type': 'application/x-www-form-urlencoded; charset=utf-8' };
    return { url: payment.notifyUrl, headers, body: form.toString(), acknowledgement: 'success' };
  }

  #precreate(json: unknown): Reply {
    const request = precreateSchema.safeParse(json).data;
    if (!request) return refuse('ACQ.INVALID_PARAMETER');
    const { out_trade_no, total_amount: amount, seller_id = this.#sellerId } = request;
    if (seller_id !== this.#sellerId) return refuse('ACQ.SELLER_NOT_EXIST');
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
