import { createCipheriv, hash, randomUUID } from 'node:crypto';
import { z } from 'zod';
import { toDecimal } from '../../contract/core/money.ts';
import { TEXTS } from '../../contract/texts/index.ts';
import { MINUTE, SECOND } from '../../engine/runtime/clock.ts';
import { chinaTime, jsonOf } from '../../server/providers/payments/answers.ts';
import type { WeChatConfig } from '../../server/providers/payments/wechat-api.ts';
import { isSignedBy, randomDigits, randomHex, signText, type Keys } from './keys.ts';
import type { Notice } from './notifier.ts';
import type { Payment, Refund, Return } from './payment.ts';
import { jsonReply, PaymentSimulator, type Call, type Reply } from './simulator.ts';

const MAX_SKEW_MS = 5 * MINUTE;
const TRADE_STATES = {
  open: 'NOTPAY',
  approved: 'NOTPAY',
  pending: 'USERPAYING',
  paid: 'SUCCESS',
  denied: 'CLOSED',
  closed: 'CLOSED',
};
const REFUND_STATES = { done: 'SUCCESS', pending: 'PROCESSING', failed: 'CLOSED' };
const STATEMENT_HEADER = '\ufeff交易时间,微信订单号,商户订单号,交易状态,微信退款单号,商户退款单号,退款金额,退款状态';

const merchantSchema = z.object({ mchid: z.string() });
const nativeSchema = merchantSchema.extend({
  appid: z.string(),
  description: z.string().regex(/^[^\u{10000}-\u{10ffff}]{1,127}$/u),
  out_trade_no: z.string().regex(/^[\w|*-]{6,32}$/),
  time_expire: z.iso.datetime({ offset: true, precision: 0 }),
  notify_url: z.url().regex(/^[^?]+$/),
  amount: z.object({ total: z.int32().positive(), currency: z.literal('CNY').optional() }),
});
const refundSchema = z.object({
  out_trade_no: z.string(),
  out_refund_no: z.string().regex(/^[\w|*@-]{1,64}$/),
  amount: z.object({ refund: z.int(), total: z.int(), currency: z.string() }),
});

const refuse = (status: number, code: string): Reply => jsonReply(status, { code, message: code });

const refundOf = ({ reference, transactionId, charged }: Payment, { id, number, amount, state, madeAt }: Refund) => ({
  refund_id: id,
  out_refund_no: number,
  transaction_id: transactionId,
  out_trade_no: reference,
  status: REFUND_STATES[state],
  create_time: `${chinaTime(madeAt)}+08:00`,
  amount: { total: charged.amount, refund: amount, currency: charged.currency },
});

/** WeChat Pay v3 Native, in public key mode. */
export class WeChatSimulator extends PaymentSimulator {
  /** Its statements leave out refunds that were paid from the merchant's free balance. */
  listsRefunds = true;

  protected readonly title = TEXTS.simulators.providers.wechat;
  protected readonly announced: Payment['state'][] = ['paid'];
  readonly #keys: Keys;
  readonly #account = {
    appId: `wx${randomHex(16)}`,
    merchantId: `19${randomDigits(8)}`,
    serial: randomHex(40).toUpperCase(),
    apiKey: randomHex(32),
    publicKeyId: `PUB_KEY_ID_${randomDigits(34)}`,
  };

  constructor(keys: Keys) {
    super();
    this.#keys = keys;
  }

  get config(): WeChatConfig {
    const { merchant, provider } = this.#keys;
    return { url: this.url, ...this.#account, privateKey: merchant.privateKey, publicKey: provider.publicKey };
  }

  protected answer(call: Call): Reply {
    if (!this.#isFromMerchant(call)) return refuse(401, 'SIGN_ERROR');
    const route = `${call.method} ${call.path}`;
    const json = jsonOf(call.body);
    if (route === 'POST /v3/pay/transactions/native') return this.#native(json);
    if (route === 'POST /v3/refund/domestic/refunds') return this.#refund(json);
    if (route.startsWith('GET /v3/refund/domestic/refunds/')) return this.#queryRefund(call.path.replace(/.*\//, ''));
    if (route === 'GET /v3/bill/tradebill') return this.#bill(call.query);
    if (route === 'GET /v3/billdownload/file') return { status: 200, body: this.#statement(call.query.get('token')) };

    const [, reference, closing] = /^\/v3\/pay\/transactions\/out-trade-no\/([^/]+)(\/close)?$/.exec(call.path) ?? [];
    if (!reference || call.method !== (closing ? 'POST' : 'GET')) return refuse(404, 'NOT_FOUND');
    const merchantId = closing ? merchantSchema.safeParse(json).data?.mchid : call.query.get('mchid');
    if (merchantId !== this.#account.merchantId) return refuse(400, 'PARAM_ERROR');
    const payment = this.find('reference', reference);
    if (!payment) return refuse(404, 'ORDER_NOT_EXIST');
    if (!closing) return this.#signed(this.#tradeOf(payment));
    if (payment.state === 'paid') return refuse(400, 'ORDERPAID');
    if (payment.state === 'pending') return refuse(400, 'USERPAYING');
    payment.state = 'closed';
    return { status: 204, headers: this.#signature('', true) };
  }

  protected notice(payment: Payment, genuine: boolean): Notice {
    return this.#notice(payment, ['TRANSACTION.SUCCESS', '支付成功'], this.#tradeOf(payment), genuine);
  }

  /** To the address for refunds that is set on the merchant platform. */
  protected returnNotice(payment: Payment, about: Return): Notice | undefined {
    if (!('refund' in about)) return undefined;
    const { status, create_time, ...refund } = refundOf(payment, about.refund);
    const content = { mchid: this.#account.merchantId, ...refund, refund_status: status };
    return this.#notice(payment, [`REFUND.${status}`, '退款通知'], content, true);
  }

  #notice({ notifyUrl }: Payment, [event_type, summary]: [string, string], content: object, genuine: boolean): Notice {
    const nonce = randomHex(12);
    const associated_data = event_type.replace(/\..*/, '').toLowerCase();
    const cipher = createCipheriv('aes-256-gcm', this.#account.apiKey, nonce).setAAD(Buffer.from(associated_data));
    const sealed = Buffer.concat([cipher.update(JSON.stringify(content)), cipher.final(), cipher.getAuthTag()]);
    const ciphertext = sealed.toString('base64');
    const body = JSON.stringify({
      id: randomUUID(),
      create_time: new Date().toISOString(),
      resource_type: 'encrypt-resource',
      event_type,
      summary,
      resource: { original_type: associated_data, algorithm: 'AEAD_AES_256_GCM', ciphertext, associated_data, nonce },
    });
    return { url: notifyUrl, headers: this.#signature(body, genuine), body };
  }

  #queryRefund(number: string): Reply {
    const payment = this.all().find(({ refunds }) => refunds.some((refund) => refund.number === number));
    const refund = payment && this.refund(payment, number);
    return refund ? this.#signed(refundOf(payment, refund)) : refuse(404, 'RESOURCE_NOT_EXISTS');
  }

  /** The refunds that were asked for on a day. Each cell begins with a backtick, and a summary follows. */
  #statement(day: string | null): string | undefined {
    const rows = this.all().flatMap(({ transactionId, reference, refunds }) =>
      refunds
        .filter(({ madeAt }) => chinaTime(madeAt).slice(0, 10) === day)
        .map(({ id, number, amount }) => [
          day,
          transactionId,
          reference,
          'REFUND',
          id,
          number,
          toDecimal(amount),
          'PROCESSING',
        ]),
    );
    if (rows.length === 0 || !this.listsRefunds) return undefined;
    const lines = rows.map((cells) => cells.map((cell) => `\`${cell}`).join());
    return [STATEMENT_HEADER, ...lines, '总交易单数', `\`${rows.length}`, ''].join('\r\n');
  }

  #bill(query: URLSearchParams): Reply {
    const day = query.get('bill_date');
    const statement = this.#statement(day);
    if (query.get('bill_type') !== 'REFUND') return refuse(400, 'PARAM_ERROR');
    if (!statement) return refuse(400, 'NO_STATEMENT_EXIST');
    const download_url = `${this.url}/v3/billdownload/file?token=${day}`;
    return this.#signed({ hash_type: 'SHA1', hash_value: hash('sha1', statement), download_url });
  }

  #isFromMerchant({ method, target, headers: { authorization = '' }, body }: Call): boolean {
    const field = (name: string): string => new RegExp(`[ ,]${name}="([^"]*)"`).exec(authorization)?.[1] ?? '';
    const signed = `${method}\n${target}\n${field('timestamp')}\n${field('nonce_str')}\n${body}\n`;
    return (
      authorization.startsWith('WECHATPAY2-SHA256-RSA2048 ') &&
      field('mchid') === this.#account.merchantId &&
      field('serial_no') === this.#account.serial &&
      Math.abs(Date.now() - Number(field('timestamp')) * SECOND) < MAX_SKEW_MS &&
      isSignedBy(signed, field('signature'), this.#keys.merchant)
    );
  }

  #native(json: unknown): Reply {
    const request = nativeSchema.safeParse(json).data;
    if (!request) return refuse(400, 'PARAM_ERROR');
    const { appId, merchantId } = this.#account;
    if (request.appid !== appId || request.mchid !== merchantId) return refuse(400, 'APPID_MCHID_NOT_MATCH');
    const payment =
      this.find('reference', request.out_trade_no) ??
      this.open({
        id: randomHex(24),
        transactionId: `42${randomDigits(26)}`,
        reference: request.out_trade_no,
        requested: { amount: request.amount.total, currency: 'CNY' },
        subject: request.description,
        notifyUrl: request.notify_url,
        expiresAt: Date.parse(request.time_expire),
      });
    if (payment.state !== 'open') return refuse(400, payment.state === 'paid' ? 'ORDERPAID' : 'ORDER_CLOSED');
    if (payment.requested.amount !== request.amount.total) return refuse(403, 'OUT_TRADE_NO_USED');
    return this.#signed({ code_url: this.pageUrl(payment) });
  }

  #refund(json: unknown): Reply {
    const request = refundSchema.safeParse(json).data;
    if (!request) return refuse(400, 'PARAM_ERROR');
    const { out_trade_no, out_refund_no, amount } = request;
    const payment = this.find('reference', out_trade_no);
    if (!payment) return refuse(404, 'RESOURCE_NOT_EXISTS');
    // The answer only says that it was accepted. How it ends has to be asked.
    const earlier = payment.refunds.find(({ number }) => number === out_refund_no);
    if (earlier?.state === 'pending') return this.#signed(refundOf(payment, earlier));
    const refund = amount.total === payment.charged.amount && this.refund(payment, out_refund_no, amount.refund);
    if (!refund) return refuse(400, 'INVALID_REQUEST');
    return this.#signed(refundOf(payment, refund));
  }

  #tradeOf({ reference, state, transactionId, charged, refunds }: Payment): object {
    return {
      appid: this.#account.appId,
      mchid: this.#account.merchantId,
      out_trade_no: reference,
      trade_state: refunds.some((refund) => refund.state !== 'failed') ? 'REFUND' : TRADE_STATES[state],
      ...(state === 'paid' && {
        transaction_id: transactionId,
        trade_type: 'NATIVE',
        amount: { total: charged.amount, payer_total: charged.amount, currency: charged.currency },
      }),
    };
  }

  #signed(json: object): Reply {
    const body = JSON.stringify(json);
    return { status: 200, headers: this.#signature(body, true), body };
  }

  #signature(body: string, genuine: boolean): Record<string, string> {
    const [timestamp, nonce] = [String(Math.floor(Date.now() / SECOND)), randomHex(32)];
    const signer = genuine ? this.#keys.provider : this.#keys.merchant;
    return {
      'content-type': 'application/json',
      'wechatpay-serial': this.#account.publicKeyId,
      'wechatpay-timestamp': timestamp,
      'wechatpay-nonce': nonce,
      'wechatpay-signature': signText(`${timestamp}\n${nonce}\n${body}\n`, signer),
    };
  }
}
