import type { IncomingHttpHeaders } from 'node:http';
import type { Translated } from '../../contract/core/messages.ts';
import { listenOnLoopback, readBody, type Listening } from '../loopback.ts';
import { randomDigits } from './keys.ts';
import { Notifier, type Notice } from './notifier.ts';
import { payerPage, type PageState } from './payer-page.ts';
import {
  disputedOf,
  leftOf,
  type Bill,
  type Dispute,
  type Money,
  type Payment,
  type Refund,
  type RefundState,
  type Return,
} from './payment.ts';

const PAGE_PATH = '/pay/';

export interface Call {
  method: string;
  /** With its query, as it was signed. */
  target: string;
  path: string;
  query: URLSearchParams;
  headers: IncomingHttpHeaders;
  body: string;
}

export interface Reply {
  status: number;
  headers?: Record<string, string>;
  body?: string;
}

export interface PayOptions extends Partial<Money> {
  /** The provider holds the money until `release`. */
  pending?: boolean;
  evenIfClosed?: boolean;
}

export const jsonReply = (status: number, json: object): Required<Reply> => ({
  status,
  headers: { 'content-type': 'application/json' },
  body: JSON.stringify(json),
});

/** What the four providers share: their books, the payer's page, and the controls that tests use. */
export abstract class PaymentSimulator {
  notifications: 'send' | 'drop' | 'twice' = 'send';
  /** How late notifications are sent. */
  delayMs = 0;
  /** Its API answers 503. */
  down = false;
  /** Its API takes requests and never answers. */
  hangs = false;
  /** How a new refund ends, and a pending one when it is next asked about. */
  refunds: RefundState = 'done';

  readonly #payments = new Map<string, Payment>();
  readonly #notifier = new Notifier();
  readonly #written = new Map<string, (() => Notice)[]>();
  #listening?: Listening;

  protected abstract readonly title: Translated;
  /** The states of which the provider sends word. */
  protected abstract readonly announced: Payment['state'][];
  protected abstract answer(call: Call): Reply;
  protected abstract notice(payment: Payment, genuine: boolean): Notice;
  /** Nothing where the provider sends no word of it. */
  protected abstract returnNotice(payment: Payment, about: Return): Notice | undefined;

  get url(): string {
    return this.#listening?.url ?? '';
  }

  async listen(): Promise<this> {
    this.#listening = await listenOnLoopback(async (request, response) => {
      const { method = 'GET', url: target = '/', headers } = request;
      const { pathname: path, searchParams: query } = new URL(target, this.url);
      if (this.hangs && !path.startsWith(PAGE_PATH)) return;
      const reply = this.#route({ method, target, path, query, headers, body: await readBody(request) });
      response.writeHead(reply.status, reply.headers).end(reply.body);
    });
    return this;
  }

  async close(): Promise<void> {
    this.#notifier.close();
    await this.#listening?.close();
  }

  /** Pays as the payer would. Resolves once the platform has answered the notification, unless that is delayed. */
  async pay(reference: string, { amount, currency, pending = false, evenIfClosed }: PayOptions = {}): Promise<void> {
    const payment = this.#known(reference);
    const payable = ['open', 'approved'].includes(payment.state) || (payment.state === 'closed' && evenIfClosed);
    if (!payable) throw new Error(`${reference} cannot be paid: it is ${payment.state}`);
    const { requested } = payment;
    payment.charged = { amount: amount ?? requested.amount, currency: currency ?? requested.currency };
    payment.seen = true;
    payment.held = pending;
    await this.approve(payment);
  }

  /** Ends a pending payment: it is paid, unless it is `denied`. */
  async release(reference: string, { denied = false } = {}): Promise<void> {
    const payment = this.#known(reference);
    if (!payment.held) throw new Error(`${reference} is not pending`);
    payment.held = false;
    if (payment.state === 'pending') await this.move(payment, denied ? 'denied' : 'paid');
  }

  /** Sends word of how it stands now, whatever `notifications` says. Gives the platform's HTTP status. */
  async resend(reference: string): Promise<number> {
    const payment = this.#known(reference);
    if (!this.announced.includes(payment.state)) throw new Error(`No notification is sent while ${payment.state}`);
    return (await this.#notifier.post(this.notice(payment, true))).status;
  }

  /** Sends again, in reverse order, every notification about it as that was first written, also the dropped ones. */
  async replayBackwards(reference: string): Promise<number[]> {
    const statuses = [];
    for (const write of this.#written.get(reference)?.toReversed() ?? [])
      statuses.push((await this.#notifier.post(write())).status);
    return statuses;
  }

  /** As staff would in the provider's own dashboard. Without an amount, all that is left. */
  async refundInDashboard(reference: string, amount?: number): Promise<void> {
    const payment = this.#known(reference);
    const refund = this.#newRefund(payment, randomDigits(24), amount);
    if (!refund) throw new Error(`That much of ${reference} cannot be refunded`);
    await this.endRefund(reference, 'done');
  }

  /** Ends the last refund, even one that had been reported as done. */
  async endRefund(reference: string, state: 'done' | 'failed'): Promise<void> {
    const payment = this.#known(reference);
    const refund = payment.refunds.at(-1);
    if (refund) await this.#tellOf(payment, { refund: Object.assign(refund, { state }) });
  }

  /** Opens the payer's dispute, or moves it on. Only cards and PayPal have them. */
  async dispute(reference: string, state: Dispute['state'] = 'open', amount?: number): Promise<void> {
    const payment = this.#known(reference);
    const dispute = payment.disputes.at(0) ?? { id: randomDigits(17), amount: amount ?? leftOf(payment), state };
    payment.disputes = [dispute];
    await this.#tellOf(payment, { dispute: Object.assign(dispute, { state }) });
  }

  /** Claims that it is paid, under a signature that is not the provider's. Gives the platform's HTTP status. */
  async forge(reference: string): Promise<number> {
    return (await this.#notifier.post(this.notice({ ...this.#known(reference), state: 'paid' }, false))).status;
  }

  requested(reference: string): Money {
    return { ...this.#known(reference).requested };
  }

  /** Minor units taken, less those refunded or lost in a dispute. */
  balance(currency: string): number {
    return this.all()
      .filter((payment) => payment.state === 'paid' && payment.charged.currency === currency)
      .reduce((sum, payment) => sum + leftOf(payment) - disputedOf(payment, 'lost'), 0);
  }

  protected all(): Payment[] {
    const payments = [...this.#payments.values()];
    for (const payment of payments) {
      if (['open', 'approved'].includes(payment.state) && Date.now() >= payment.expiresAt) payment.state = 'closed';
    }
    return payments;
  }

  protected find(key: 'id' | 'reference' | 'transactionId', value: unknown): Payment | undefined {
    return this.all().find((payment) => payment[key] === value);
  }

  protected open(bill: Bill): Payment {
    const payment: Payment = {
      ...bill,
      state: 'open',
      charged: bill.requested,
      seen: false,
      held: false,
      refunds: [],
      disputes: [],
    };
    this.#payments.set(bill.id, payment);
    return payment;
  }

  protected pageUrl({ id }: Payment): string {
    return this.url + PAGE_PATH + id;
  }

  /** Where the payer is sent after choosing, if the provider has a page of its own. */
  protected wayBack({ returnUrl, cancelUrl }: Payment, approved: boolean): string | undefined {
    return approved ? returnUrl : cancelUrl;
  }

  protected approve(payment: Payment): Promise<void> {
    return this.take(payment);
  }

  protected take(payment: Payment): Promise<void> {
    return this.move(payment, payment.held ? 'pending' : 'paid');
  }

  protected async move(payment: Payment, state: Payment['state']): Promise<void> {
    payment.state = state;
    if (!this.announced.includes(state)) return;
    const then = structuredClone(payment);
    await this.#send(payment, () => this.notice(then, true));
  }

  /** The refund of this number, made now if there is none. Gives nothing if too little is left to refund. */
  protected refund(payment: Payment, number: string, wanted?: number): Refund | undefined {
    const refund =
      payment.refunds.find((earlier) => earlier.number === number) ?? this.#newRefund(payment, number, wanted);
    if (refund?.state === 'pending' && this.refunds !== 'pending') {
      refund.state = this.refunds;
      // The merchant's own refunds are announced too, and that may overtake the answer.
      if (refund.state === 'done') void this.#tellOf(payment, { refund });
    }
    return refund;
  }

  #newRefund(payment: Payment, number: string, wanted?: number): Refund | undefined {
    const left = leftOf(payment, ['done', 'pending']) - disputedOf(payment, 'open', 'lost');
    const amount = wanted ?? left;
    if (payment.state !== 'paid' || !(amount > 0 && amount <= left)) return undefined;
    const refund: Refund = { id: randomDigits(17), number, amount, state: 'pending', madeAt: Date.now() };
    payment.refunds.push(refund);
    return refund;
  }

  async #tellOf(payment: Payment, about: Return): Promise<void> {
    const then = structuredClone([payment, about] as const);
    const first = this.returnNotice(...then);
    if (first) await this.#send(payment, () => this.returnNotice(...then) ?? first);
  }

  async #send({ reference }: Payment, write: () => Notice): Promise<void> {
    this.#written.set(reference, [...(this.#written.get(reference) ?? []), write]);
    const copies = { drop: 0, send: 1, twice: 2 }[this.notifications];
    await Promise.all(Array.from({ length: copies }, () => this.#notifier.deliver(write, this.delayMs)));
  }

  #known(reference: string): Payment {
    const payment = this.find('reference', reference);
    if (!payment) throw new Error(`${this.title.en} was never asked to collect ${reference}`);
    return payment;
  }

  #route(call: Call): Reply {
    if (call.path.startsWith(PAGE_PATH)) return this.#page(call);
    return this.down ? { status: 503, body: 'Service unavailable' } : this.answer(call);
  }

  #page({ method, path, headers, body }: Call): Reply {
    const payment = this.find('id', path.slice(PAGE_PATH.length));
    if (!payment) return { status: 404, body: 'No such payment' };
    payment.seen = true;
    const show = (state: PageState): Reply => ({
      status: 200,
      headers: { 'content-type': 'text/html; charset=utf-8', 'cache-control': 'no-store' },
      body: payerPage(this.title, payment, state, /^zh/i.test(headers['accept-language'] ?? '') ? 'zh' : 'en'),
    });
    if (method !== 'POST' || payment.state !== 'open') return show(payment.state);
    const approved = new URLSearchParams(body).get('choice') === 'approve';
    if (approved) void this.pay(payment.reference);
    const location = this.wayBack(payment, approved);
    if (location) return { status: 303, headers: { location: new URL(location).href } };
    return show(approved ? payment.state : 'declined');
  }
}
