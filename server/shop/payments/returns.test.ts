import { setTimeout as sleep } from 'node:timers/promises';
import { describe, expect, it } from 'vitest';
import { DAY, HOUR } from '../../../engine/runtime/clock.ts';
import { ONLINE_METHODS, providerOf } from '../../providers/payments/index.ts';
import { outcome } from '../../testing/accounts.ts';
import { line, order, PATIENCE, recordsSeenBy, shopServer } from '../../testing/shop.ts';

const SOON = { ...PATIENCE, interval: 100 };

/** Each purchase has a buyer of its own. Clients are made anew, since a sign-in does not outlast a moved clock. */
async function shop() {
  const server = await shopServer();
  const { as, user, attempt, simulators, payments, workspace } = server;
  let count = 0;
  async function start(method, wishes) {
    const name = `buyer${++count}`;
    const buyer = await user(name);
    const placed = await order(buyer, wishes, { currencyCode: providerOf(method).currencies[0] });
    const reference = await attempt(buyer, placed, method);
    const provider = simulators.payments[method];
    const payment = async () => (await payments()).find(({ orderNo }) => orderNo === placed.orderNo);
    return {
      buyer,
      placed,
      reference,
      provider,
      payment,
      /** The records that the buyer sees, the order's status and the payment's. */
      async state() {
        const client = await as(name);
        return [await recordsSeenBy(client), (await client.call('order', placed)).status, (await payment())?.status];
      },
      told: async (pattern) => {
        const messages = await workspace.db
          .selectFrom('messages')
          .selectAll()
          .where('user_id', '=', buyer.userId)
          .execute();
        return messages.filter(({ title_en }) => pattern.test(title_en)).length;
      },
    };
  }
  async function bought(method, wishes) {
    const purchase = await start(method, wishes);
    await purchase.provider.pay(purchase.reference);
    await purchase.buyer.call('capturePayPal', purchase.placed);
    return purchase;
  }
  return { ...server, start, bought };
}

const PAID = [3, 'paid', 'applied'];
const REFUNDED = [0, 'refunded', 'refunded'];
const DISPUTED = [0, 'disputed', 'disputed'];
const CHARGED_BACK = [0, 'chargedBack', 'chargedBack'];

it("books refunds from every provider's dashboard once, beside our own, however notifications come", async () => {
  const { bought, admin, expectBalanced, clock } = await shop();
  const purchases = [];
  for (const method of ONLINE_METHODS) {
    const { provider, reference, payment, state, told } = (purchases[purchases.length] = await bought(method));
    provider.notifications = 'twice';
    await provider.refundInDashboard(reference, 1000);
    expect([await state(), (await payment()).refunded], method).toEqual([PAID, 1000]);
    await admin.call('paymentRefund', { paymentId: (await payment()).paymentId, amount: 1000 });
    await provider.refundInDashboard(reference, 500);
    expect(new Set(await provider.replayBackwards(reference))).toEqual(new Set([200]));
    expect([await state(), (await payment()).refunded, await told(/refunded/)], method).toEqual([PAID, 2500, 3]);
    await provider.refundInDashboard(reference);
    // Alipay sends no word of the refund that closes a trade.
    if (method !== 'alipay') expect(await state(), method).toEqual(REFUNDED);
  }
  clock.advance(DAY + HOUR);
  await expect.poll(purchases[0].state, SOON).toEqual(REFUNDED);
  await expectBalanced();
});

it('finds by the daily reconciliation what no notification told, also after an outage', async () => {
  const { bought, clock, expectBalanced, simulators, as, logged } = await shop();
  const [parts, wholes] = [[], []];
  for (const method of ONLINE_METHODS) {
    parts.push(await bought(method));
    wholes.push(await bought(method));
  }
  const [open, lost] = [await bought('card'), await bought('paypal')];
  await expect.poll(async () => (await lost.payment()).reviewedAt, SOON).not.toBeNull();
  for (const provider of Object.values(simulators.payments))
    Object.assign(provider, { notifications: 'drop', down: true });
  for (const { provider, reference } of parts) await provider.refundInDashboard(reference, 700);
  for (const { provider, reference } of wholes) await provider.refundInDashboard(reference);
  await open.provider.dispute(open.reference);
  await lost.provider.dispute(lost.reference, 'lost');

  clock.advance(2 * DAY);
  await expect.poll(() => logged.join(), SOON).toMatch(/reconciling with card/);
  expect(await wholes[3].state()).toEqual(PAID);
  for (const provider of Object.values(simulators.payments)) provider.down = false;
  clock.advance(DAY);
  for (const { state } of wholes) await expect.poll(state, SOON).toEqual(REFUNDED);
  for (const { payment } of parts) await expect.poll(payment, SOON).toMatchObject({ status: 'applied', refunded: 700 });
  await expect.poll(async () => [await open.state(), await lost.state()], SOON).toEqual([DISPUTED, CHARGED_BACK]);
  await expectBalanced();
  const { rows } = await (await as('admin')).call('getMsgNotification', { pageSize: 100 });
  expect(rows.filter(({ title }) => /^Bank card: payments could not/.test(title.en))).not.toEqual([]);
});

it('delivers nothing when word of a refund overtakes that of the payment', async () => {
  const { start, expectBalanced } = await shop();
  const purchases = [];
  for (const method of ONLINE_METHODS) {
    const { provider, reference } = (purchases[purchases.length] = await start(method));
    // While it is down, no query can learn of the payment.
    Object.assign(provider, { notifications: 'drop', down: true });
    await provider.pay(reference);
    if (method === 'paypal') await provider.capture(reference);
    await provider.refundInDashboard(reference);
    provider.down = false;
    await provider.replayBackwards(reference);
  }
  for (const { state } of purchases)
    await expect.poll(state, SOON).toEqual([0, expect.stringMatching(/pending|refunded/), 'refunded']);
  await expectBalanced();
});

describe.each(['card', 'paypal'])('a dispute at %s', (method) => {
  it('suspends the purchase and its exports, and gives both back as they were when it is won', async () => {
    const { bought, admin } = await shop();
    const wishes = [{ item: line() }, { item: { kind: 'downloads' }, copy: 2 }];
    const { buyer, placed, provider, reference, state, payment, told } = await bought(method, wishes);
    const job = await buyer.call('startExport', {
      request: { kind: 'records', format: 'csv', filter: {} },
      fileName: 'x',
    });
    await expect.poll(async () => (await buyer.call('job', job)).status, SOON).toBe('done');
    const download = async () => (await buyer.send('exportFile', job)).text();
    const [held, sales] = [await buyer.call('myPurchases'), await admin.call('salesOverview')];
    expect(held.extraDownloads).toBe(2);

    await provider.dispute(reference);
    expect([await state(), await buyer.call('myPurchases')]).toEqual([DISPUTED, { lines: [], extraDownloads: 0 }]);
    expect(await download()).toContain('exportNoLongerHeld');
    expect(await admin.call('salesOverview')).toMatchObject({
      total: { cny: 0 },
      money: [{ disputed: placed.total, chargedBack: 0, refunded: 0 }],
      waiting: { disputes: 1 },
    });
    expect((await admin.call('paymentList', { status: 'disputed' })).total).toBe(1);
    expect((await admin.call('orderList', { status: 'disputed' })).rows).toMatchObject([
      { deliveryStatus: 'suspended' },
    ]);
    expect(outcome(await admin.envelope('paymentRefund', await payment()))).toBe('changedMeanwhile');

    await provider.dispute(reference, 'won');
    await provider.replayBackwards(reference);
    expect([await state(), await buyer.call('myPurchases'), await admin.call('salesOverview')]).toEqual([
      PAID,
      held,
      sales,
    ]);
    expect(await download()).toContain('Secret Alpha');
    expect([await told(/suspended/), await told(/in force/)]).toEqual([1, 1]);
  });

  it('ends the purchase when it is lost, and leaves a lost part or a late win to staff', async () => {
    const { bought, admin, expectBalanced } = await shop();
    const { placed, provider, reference, state, payment, told } = await bought(method);
    await provider.refundInDashboard(reference, 1000);
    await provider.dispute(reference);
    await provider.dispute(reference, 'lost');
    await provider.replayBackwards(reference);
    expect([await state(), await told(/charged back/)]).toEqual([CHARGED_BACK, 1]);
    expect(await admin.call('salesOverview')).toMatchObject({
      total: { orders: 0, cny: 0 },
      money: [{ received: placed.total, refunded: 1000, chargedBack: placed.total - 1000, disputed: 0 }],
    });

    await provider.dispute(reference, 'won');
    await admin.call('paymentAccept', await payment());
    expect([await state(), (await payment()).refunded]).toEqual([PAID, 1000]);
    await provider.dispute(reference, 'lost');

    const [kept, ended, late] = [await bought(method), await bought(method), await bought(method)];
    for (const part of [kept, ended]) {
      await provider.dispute(part.reference, 'lost', 5000);
      expect(await part.state()).toEqual([0, 'disputed', 'attention']);
    }
    await admin.call('paymentAccept', await kept.payment());
    await provider.replayBackwards(kept.reference);
    await admin.call('paymentRefund', { paymentId: (await ended.payment()).paymentId });
    expect([await kept.state(), (await ended.state())[0]]).toEqual([PAID, 0]);
    expect(await kept.buyer.call('order', kept.placed)).toMatchObject({ chargedBack: 5000, refunded: 0 });

    await provider.dispute(late.reference, 'lost');
    await provider.dispute(late.reference, 'won');
    expect(await late.payment()).toMatchObject({ status: 'attention', reason: 'disputeWon', chargedBack: null });
    await admin.call('paymentAccept', await late.payment());
    expect([await late.state(), (await payment()).status]).toEqual([PAID, 'chargedBack']);
    await expectBalanced();
  });
});

it("passes over a bank's inquiry, sees a refund fail afterwards, and a reversal without access to disputes", async () => {
  const { bought, expectBalanced } = await shop();
  const [card, paypal] = [await bought('card'), await bought('paypal')];
  await card.provider.dispute(card.reference, 'inquiry');
  expect(await card.state()).toEqual(PAID);
  await card.provider.refundInDashboard(card.reference);
  await card.provider.endRefund(card.reference, 'failed');
  expect(await card.payment()).toMatchObject({ status: 'attention', reason: 'refundFailed', refunded: null });
  paypal.provider.showsDisputes = false;
  await paypal.provider.dispute(paypal.reference, 'lost');
  expect(await paypal.state()).toEqual(REFUNDED);
  await expectBalanced();
});

it('books a lost part once at PayPal, when access to disputes comes and goes', async () => {
  const { bought, expectBalanced } = await shop();
  const { provider, reference, payment } = await bought('paypal');
  provider.showsDisputes = false;
  await provider.dispute(reference, 'lost', 7000);
  expect(await payment()).toMatchObject({ refunded: 7000, chargedBack: null });
  for (const showsDisputes of [true, false]) {
    provider.showsDisputes = showsDisputes;
    await provider.replayBackwards(reference);
    expect(await payment()).toMatchObject({ status: 'attention', refunded: null, chargedBack: 7000 });
  }
  await expectBalanced();
});

it('tells staff once of a dispute over a payment that was refunded already', async () => {
  const { bought, workspace, admin } = await shop();
  const { provider, reference, placed, state } = await bought('card');
  await provider.refundInDashboard(reference);
  await provider.dispute(reference, 'open', placed.total);
  await provider.replayBackwards(reference);
  const told = await workspace.db
    .selectFrom('messages')
    .select('title_en')
    .where('user_id', '=', admin.userId)
    .execute();
  expect(told.filter(({ title_en }) => title_en.includes('though it was refunded'))).toHaveLength(1);
  expect(await state()).toEqual(REFUNDED);
});

it('asks staff for the amount of a WeChat refund that nothing names', async () => {
  const { bought, as, clock, expectBalanced } = await shop();
  const { provider, reference, payment, state, placed } = await bought('wechat');
  Object.assign(provider, { notifications: 'drop', listsRefunds: false });
  await provider.refundInDashboard(reference);
  clock.advance(DAY + HOUR);
  await expect.poll(payment, SOON).toMatchObject({ status: 'attention', reason: 'returned' });
  const { paymentId } = await payment();
  const record = async (amount) =>
    outcome(await (await as('admin')).envelope('paymentRecordRefund', { paymentId, amount }));
  expect([await record(placed.total + 1), await record(placed.total), await state()]).toEqual([
    'refundTooLarge',
    'ok',
    REFUNDED,
  ]);
  await expectBalanced();
});

it('adds later WeChat refunds to the one that staff recorded, and books that one once if it is named after all', async () => {
  const { bought, as, clock, expectBalanced } = await shop();
  const { provider, reference, payment, state } = await bought('wechat');
  Object.assign(provider, { notifications: 'drop', listsRefunds: false });
  await provider.refundInDashboard(reference, 700);
  clock.advance(DAY + HOUR);
  await expect.poll(payment, SOON).toMatchObject({ status: 'attention', reason: 'returned' });
  await (await as('admin')).call('paymentRecordRefund', { paymentId: (await payment()).paymentId, amount: 700 });

  // WeChat Pay gives times in whole seconds.
  await sleep(1000);
  provider.notifications = 'twice';
  await provider.refundInDashboard(reference, 700);
  expect([await state(), (await payment()).refunded]).toEqual([PAID, 1400]);
  await provider.replayBackwards(reference);
  expect((await payment()).refunded).toBe(1400);
  await provider.refundInDashboard(reference);
  expect(await state()).toEqual(REFUNDED);
  await expectBalanced();
});

it('tells the buyer once that PayPal declined, and lets them start afresh', async () => {
  const { start, attempt, simulators } = await shop();
  const { buyer, placed, provider, reference, told, state } = await start('paypal');
  simulators.payments.paypal.declinesCaptures = true;
  await provider.pay(reference);
  expect(await buyer.call('capturePayPal', placed)).toMatchObject({ status: 'pending', paymentDeclined: true });
  expect(await told(/declined/)).toBe(1);

  simulators.payments.paypal.declinesCaptures = false;
  const second = await attempt(buyer, placed, 'paypal');
  expect([second === reference, (await buyer.call('order', placed)).paymentDeclined]).toEqual([false, false]);
  await provider.pay(second, { pending: true });
  await provider.release(second, { denied: true });
  expect([(await buyer.call('order', placed)).paymentDeclined, await told(/declined/)]).toEqual([true, 2]);

  await provider.pay(await attempt(buyer, placed, 'paypal'));
  await expect.poll(state, SOON).toEqual(PAID);
  expect(provider.balance('USD')).toBe(placed.total);
});

it('takes an Alipay notification whose Content-Type is no media type', async () => {
  const { provider, reference, state } = await (await shop()).start('alipay');
  Object.assign(provider, { contentType: 'application/x-www-form-urlencoded, text/html', notifications: 'drop' });
  await provider.pay(reference);
  expect([await provider.resend(reference), await state()]).toEqual([200, PAID]);
});
