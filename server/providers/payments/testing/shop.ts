import { randomUUID } from 'node:crypto';
import { onTestFinished, vi } from 'vitest';
import { listenOnLoopback, readBody } from '../../../../simulators/loopback.ts';
import { startPaymentSimulators } from '../../../../simulators/payments/index.ts';
import { connectGateways, ForgedNotification } from '../index.ts';

export const newReference = () => `PL${randomUUID().replaceAll('-', '').slice(0, 22)}`;

async function listen(answer) {
  const server = await listenOnLoopback(answer);
  onTestFinished(() => server.close());
  return server.url;
}

/** Moves the real clock, which adapters and simulators both read, for the rest of the test. */
export function skipTime(ms) {
  const now = Date.now() + ms;
  vi.useFakeTimers({ toFake: ['Date'], now });
  onTestFinished(() => vi.useRealTimers());
}

/** Stands between an adapter and its simulator, and lets a test read and change what passes. */
async function startWire(target) {
  const wire = { calls: [], before: undefined, after: undefined };
  wire.url = await listen(async (request, response) => {
    const { host, connection, 'content-length': length, ...headers } = request.headers;
    const call = { method: request.method, path: request.url, headers, body: await readBody(request) };
    await wire.before?.(call);
    const answered = await fetch(target + call.path, { method: call.method, headers, body: call.body || undefined });
    const { 'transfer-encoding': encoding, ...kept } = Object.fromEntries(answered.headers);
    call.answer = { status: answered.status, headers: kept, body: await answered.text() };
    wire.calls.push(call);
    const answer = wire.after?.(call.answer, call) ?? call.answer;
    response.writeHead(answer.status, answer.headers).end(answer.body);
  });
  return wire;
}

/** One adapter, its simulator, and the least of a platform that receives notifications. */
export async function shopOf(method) {
  const platform = await listen(async (request, response) => {
    const notification = { headers: request.headers, body: Buffer.from(await readBody(request)) };
    shop.notifications.push({ ...notification, path: request.url });
    try {
      shop.news.push(await gateway.readNotification(notification));
      const [status, text] = shop.replies.shift() ?? [200, gateway.acknowledgement];
      response.writeHead(status).end(text);
    } catch (error) {
      response.writeHead(error instanceof ForgedNotification ? 401 : 500).end();
    }
  });
  const simulators = await startPaymentSimulators(() => platform);
  onTestFinished(() => simulators.close());
  const simulator = simulators.byMethod[method];
  const wire = await startWire(simulator.url);
  const config = { ...simulators.config[method], url: wire.url };
  const gatewayWith = (changes) => connectGateways({ [method]: { ...config, ...changes } })[method];
  const gateway = gatewayWith({});
  const currency = method === 'alipay' || method === 'wechat' ? 'CNY' : 'EUR';

  const shop = {
    simulator,
    wire,
    config,
    gateway,
    gatewayWith,
    currency,
    notifications: [],
    news: [],
    /** What to answer the next notifications with, in place of the acknowledgement. */
    replies: [],
    request: (changes) => ({
      reference: newReference(),
      amount: 1230,
      currency,
      subject: 'Glyphosate, 10% off',
      notifyUrl: `${platform}/api/business/pay/notify/${method}`,
      returnUrl: `${platform}/back?order=7`,
      lastsMs: 15 * 60_000,
      ...changes,
    }),
    async start(changes) {
      const request = shop.request(changes);
      return { ...request, ...(await gateway.start(request)) };
    },
    query: (attempt) => gateway.query(attempt, { mayCapture: true }),
    state: async (attempt) => (await shop.query(attempt)).state,
    /** A payment that is paid, with its notification, and all that is needed to refund it. */
    async paid(options) {
      const attempt = await shop.start();
      await simulator.pay(attempt.reference, options);
      const { receipt } = await shop.query(attempt);
      await vi.waitUntil(() => shop.news.some((news) => news?.reference === attempt.reference && news.receipt), 20_000);
      return {
        ...attempt,
        receipt,
        amount: receipt.amount,
        refundNo: `R${attempt.reference}`,
        notification: shop.notifications.at(-1),
      };
    },
  };
  return shop;
}
