import { inspect } from 'node:util';
import { describe, expect, it, vi } from 'vitest';
import { ONLINE_METHODS, ForgedNotification } from './index.ts';
import { sharedKeys } from '../../../simulators/payments/keys.ts';
import { DAY } from '../../../engine/runtime/clock.ts';
import { newReference, shopOf, skipTime } from './testing/shop.ts';

const { provider: otherKey } = await sharedKeys();
const WRONG_CREDENTIALS = {
  alipay: [{ appId: '2021000000000000' }, { sellerId: '2088000000000000' }, { privateKey: otherKey.privateKey }],
  wechat: [{ merchantId: '1900000000' }, { appId: 'wx0' }, { serial: 'AB' }, { privateKey: otherKey.privateKey }],
  paypal: [{ clientSecret: 'hunter2' }, { merchantId: 'ZZZZZZZZZZZZZ' }],
  card: [{ secretKey: 'sk_test_hunter2' }],
};
const OTHER_MERCHANTS = {
  alipay: [{ appId: '2021000000000000' }, { sellerId: '2088000000000000' }],
  wechat: [{ merchantId: '1900000000' }, { appId: 'wx0' }, { apiKey: 'x'.repeat(32) }, { publicKeyId: 'PUB_KEY_ID_0' }],
  paypal: [{ merchantId: 'ZZZZZZZZZZZZZ' }, { webhookId: 'OTHER' }],
  card: [{ webhookSecret: 'whsec_other' }, { secretKey: 'sk_live_other' }],
};
const TAMPERING = {
  alipay: ['total_amount=12.30', 'total_amount=99.30'],
  wechat: ['支付成功', '支付完成'],
  paypal: ['"12.30"', '"99.30"'],
  card: [': 1230', ': 9930'],
};

const choose = (url, choice) => fetch(url, { method: 'POST', body: `choice=${choice}`, redirect: 'manual' });
const failureOf = (promise) =>
  promise.then(
    () => expect.unreachable(),
    (error) => error,
  );
const eventually = (check) => vi.waitFor(check, 20_000);

describe.each(ONLINE_METHODS)('%s', (method) => {
  const hasOwnPage = method === 'paypal' || method === 'card';

  it('takes a payment, and gives one receipt by query and by notification', async () => {
    const { simulator, currency, ...shop } = await shopOf(method);
    const attempt = await shop.start();
    const { reference } = attempt;
    expect(simulator.requested(reference)).toEqual({ amount: 1230, currency });
    expect(await shop.state(attempt)).toBe('waiting');

    await simulator.pay(reference);
    const standing = await shop.query(attempt);
    expect(standing).toEqual({ state: 'paid', receipt: { transactionId: expect.any(String), amount: 1230, currency } });
    await eventually(() => expect(shop.news.at(-1)).toEqual({ reference, receipt: standing.receipt }));
    expect(shop.notifications[0].path).toBe(`/api/business/pay/notify/${method}`);
    expect(await shop.query(attempt)).toEqual(standing);
    expect(await simulator.resend(reference)).toBe(200);
    expect(simulator.balance(currency)).toBe(1230);
  });

  it('starts one payment when asked twice', async () => {
    const { gateway, request } = await shopOf(method);
    const same = request();
    const first = await gateway.start(same);
    expect(await gateway.start(same)).toEqual(first);
    skipTime(5000);
    expect(await gateway.start(same)).toEqual(first);
  });

  it('asks for the exact amount, and refuses one that the provider does not take', async () => {
    const { start, simulator } = await shopOf(method);
    for (const amount of [57, 100, 1005, 1999, 99_999_999]) {
      expect(simulator.requested((await start({ amount })).reference).amount).toBe(amount);
    }
    const foreign = { alipay: 'USD', wechat: 'USD', paypal: 'CNY' }[method];
    for (const change of [{ amount: 0 }, { amount: 1e12 }, foreign ? { currency: foreign } : { amount: 49 }]) {
      await expect(start(change)).rejects.toMatchObject({ code: 'feeNotSupported' });
    }
  });

  it('reports what was paid, not what was asked', async () => {
    const { receipt } = await (await shopOf(method)).paid({ amount: 7, currency: 'GBP' });
    expect(receipt).toMatchObject({ amount: 7, currency: 'GBP' });
  });

  it.each(['', ' \n', '草甘膦'.repeat(200), 'a/b=c&d 100% +\0\n😀\ud83d <img src=x>'])(
    'takes any subject (%#)',
    async (subject) => {
      const { start, simulator } = await shopOf(method);
      const { url, reference } = await start({ subject });
      expect(await (await fetch(url)).text()).not.toContain('<img');
      await simulator.pay(reference);
      expect(await simulator.resend(reference)).toBe(200);
    },
  );

  it("lets the payer decline and approve on the simulator's page", async () => {
    const { start, state, currency } = await shopOf(method);
    const attempt = await start();
    const page = await (await fetch(attempt.url)).text();
    for (const text of [`${currency} 12.30`, attempt.subject, '>Approve<', '>Decline<']) expect(page).toContain(text);
    const chinese = await fetch(attempt.url, { headers: { 'accept-language': 'zh-CN,en;q=0.5' } });
    expect(await chinese.text()).toMatch(/>同意<.*>拒绝</);

    for (const [choice, after] of Object.entries({ decline: 'waiting', approve: 'paid' })) {
      const { headers } = await choose(attempt.url, choice);
      expect(headers.get('location')?.split('&')[0]).toBe(hasOwnPage ? attempt.returnUrl : undefined);
      expect(await state(attempt)).toBe(after);
    }
    expect(await (await fetch(attempt.url)).text()).not.toContain('<button');
  });

  it.each([
    [false, 'paid', 1230],
    [true, 'closed', 0],
  ])('gives no receipt while a payment is pending (denied: %s)', async (denied, end, balance) => {
    const { start, state, simulator, news, currency } = await shopOf(method);
    const attempt = await start();
    await simulator.pay(attempt.reference, { pending: true });
    expect(await state(attempt)).toBe(method === 'alipay' ? 'waiting' : 'processing');
    if (hasOwnPage) expect(await simulator.resend(attempt.reference)).toBe(200);
    expect(news.filter(({ receipt }) => receipt)).toEqual([]);
    expect(simulator.balance(currency)).toBe(0);

    await simulator.release(attempt.reference, { denied });
    expect(await state(attempt)).toBe(end);
    expect(news.some(({ receipt }) => receipt)).toBe(!denied);
    expect(simulator.balance(currency)).toBe(balance);
  });

  // PayPal has no call that closes.
  if (method !== 'paypal')
    it('closes, and still reports a payment that slipped through', async () => {
      const { start, state, gateway, simulator } = await shopOf(method);
      const attempt = await start();
      await fetch(attempt.url);
      await gateway.close(attempt);
      await gateway.close(attempt);
      expect(await state(attempt)).toBe('closed');
      await expect(simulator.pay(attempt.reference)).rejects.toThrow('closed');
      await simulator.pay(attempt.reference, { evenIfClosed: true });
      expect(await state(attempt)).toBe('paid');
    });

  it('never refunds by closing', async () => {
    const { paid, state, gateway, simulator, currency } = await shopOf(method);
    const attempt = await paid();
    await gateway.close(attempt);
    expect(await state(attempt)).toBe('paid');
    expect(simulator.balance(currency)).toBe(1230);
  });

  it('lapses', async () => {
    const { start, state } = await shopOf(method);
    const attempt = await start();
    await fetch(attempt.url);
    skipTime(DAY);
    expect(await state(attempt)).toBe('closed');
  });

  it('copes with an attempt whose start has not reached the provider', async () => {
    const { gateway, state } = await shopOf(method);
    const attempt = { reference: newReference(), providerId: null };
    await gateway.close(attempt);
    expect(await state(attempt)).toBe('waiting');
  });

  it('refunds once, however often it is asked', async () => {
    const { paid, state, gateway, simulator, currency } = await shopOf(method);
    const [attempt] = [await paid(), await paid()];
    expect(await Promise.all([gateway.refund(attempt), gateway.refund(attempt)])).toEqual(['done', 'done']);
    expect(await gateway.refund(attempt)).toBe('done');
    expect(simulator.balance(currency)).toBe(1230);
    expect(await state(attempt)).toBe('closed');
  });

  it.each([
    ['done', 0],
    ['failed', 1230],
  ])('follows a pending refund until it is %s', async (end, balance) => {
    const { paid, gateway, simulator, currency } = await shopOf(method);
    const attempt = await paid();
    simulator.refunds = 'pending';
    expect([await gateway.refund(attempt), await gateway.refund(attempt)]).toEqual(['pending', 'pending']);
    simulator.refunds = end;
    expect(await gateway.refund(attempt)).toBe(end);
    expect(simulator.balance(currency)).toBe(balance);
  });

  it('needs a new number after a refund has failed', async () => {
    const { paid, gateway, simulator } = await shopOf(method);
    const attempt = await paid();
    simulator.refunds = 'failed';
    expect(await gateway.refund(attempt)).toBe('failed');
    simulator.refunds = 'done';
    expect(await gateway.refund(attempt)).toBe('failed');
    expect(await gateway.refund({ ...attempt, refundNo: 'R2' })).toBe('done');
  });

  it('refuses forged, changed and empty notifications', async () => {
    const { start, paid, gateway, simulator, news } = await shopOf(method);
    expect(await simulator.forge((await start()).reference)).toBe(401);
    expect(news).toEqual([]);

    const { headers, body } = (await paid()).notification;
    for (const text of [body.toString().replace(...TAMPERING[method]), '', '{', 'null', 'sign=%&sign_type=RSA2']) {
      await expect(gateway.readNotification({ headers, body: Buffer.from(text) })).rejects.toThrow(ForgedNotification);
    }
    const unsigned = Buffer.from(body.toString().replace(/&sign=.*/, ''));
    await expect(gateway.readNotification({ headers: {}, body: unsigned })).rejects.toThrow(ForgedNotification);
  });

  it('refuses a genuine notification for another merchant', async () => {
    const { paid, gatewayWith } = await shopOf(method);
    const { notification, receipt } = await paid();
    expect(await gatewayWith({}).readNotification(notification)).toMatchObject({ receipt });
    for (const other of OTHER_MERCHANTS[method]) {
      await expect(gatewayWith(other).readNotification(notification)).rejects.toThrow(ForgedNotification);
    }
  });

  it("passes over another shop's payment on the same account", async () => {
    const { start, simulator, news } = await shopOf(method);
    await simulator.pay((await start({ reference: 'another_shop_1' })).reference);
    expect(news).toEqual([undefined]);
  });

  it('is refused with wrong credentials', async () => {
    const { gatewayWith, request } = await shopOf(method);
    for (const wrong of WRONG_CREDENTIALS[method]) {
      await expect(gatewayWith(wrong).start(request())).rejects.toThrow(/answered HTTP 4\d\d/);
    }
  });

  it('does not take the answer about one payment for another', async () => {
    const { start, paid, query, wire } = await shopOf(method);
    const unpaid = await start();
    await query(await paid());
    const { answer } = wire.calls.at(-1);
    wire.after = () => answer;
    await expect(query(unpaid)).rejects.toThrow('another payment');
  });

  it('throws while the provider is down, and then recovers', async () => {
    const { start, paid, state, gateway, simulator } = await shopOf(method);
    const [attempt, unpaid] = [await paid(), await start()];
    simulator.down = true;
    const asks = [start, () => state(attempt), () => gateway.refund(attempt)];
    if (method !== 'paypal') asks.push(() => gateway.close(unpaid));
    for (const ask of asks) await expect(ask()).rejects.toThrow(/HTTP 503|could not be reached/);
    simulator.down = false;
    expect(await state(attempt)).toBe('paid');
  });

  it.each([
    [200, '{"status":"hunter2"}'],
    [200, 'hunter2'],
    [400, '{"code":"a hunter2","message":"hunter2","error":{"message":"hunter2"}}'],
    [502, '<html>hunter2'],
  ])('throws on HTTP %i with %s, without quoting it', async (status, body) => {
    const { start, query, wire } = await shopOf(method);
    const attempt = await start();
    wire.after = () => ({ status, body });
    for (const ask of [start, () => query(attempt)]) {
      expect(inspect(await failureOf(ask()), { depth: 9 })).not.toContain('hunter2');
    }
  });

  it('has a simulator that drops, doubles, delays and repeats notifications', async () => {
    const { start, simulator, news, replies } = await shopOf(method);
    const heardOf = (reference) => news.filter((one) => one.reference === reference).length;
    const payWith = async (settings) => {
      const { reference } = await start();
      await Object.assign(simulator, settings).pay(reference);
      return reference;
    };
    const dropped = await payWith({ notifications: 'drop' });
    const doubled = await payWith({ notifications: 'twice' });
    replies.push(method === 'alipay' ? [200, 'ok'] : [500, '']);
    const repeated = await payWith({ notifications: 'send' });
    const delayed = await payWith({ delayMs: 50 });
    expect(heardOf(delayed)).toBe(0);
    await eventually(() => expect([dropped, doubled, repeated, delayed].map(heardOf)).toEqual([0, 2, 2, 1]));
  });
});
