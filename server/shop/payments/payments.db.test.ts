import { describe, expect, it } from 'vitest';
import { AppError } from '../../../contract/catalogue.ts';
import { ONLINE_METHODS, providerOf } from '../../providers/payments/index.ts';
import { DAY, MINUTE } from '../../../engine/runtime/clock.ts';
import { outcome } from '../../testing/accounts.ts';
import { line, order, PATIENCE, recordsSeenBy, shopServer, startPaying } from '../../testing/shop.ts';
import { startAttempt } from './attempts.ts';

async function paying(method) {
  const server = await shopServer();
  const { buyer, simulators, attempt, workspace } = server;
  const currencyCode = providerOf(method).currencies[0];
  const start = async (item = line()) => {
    const placed = await order(buyer, [{ item }], { currencyCode });
    return { placed, reference: await attempt(buyer, placed, method) };
  };
  const grants = async () => (await workspace.db.selectFrom('entitlements').select('id').execute()).length;
  return { ...server, ...(await start()), start, grants, provider: simulators.payments[method] };
}

describe.each(ONLINE_METHODS)('%s', (method) => {
  it('delivers once when told twice and asked at the same time, never when forged, and refunds', async () => {
    const { buyer, admin, placed, reference, provider, payments, grants, expectBalanced } = await paying(method);
    expect(await provider.forge(reference)).toBe(400);
    expect((await buyer.call('capturePayPal', placed)).status).toBe('pending');
    provider.notifications = 'twice';
    await Promise.all([provider.pay(reference), ...[1, 2, 3].map(() => buyer.call('capturePayPal', placed))]);
    expect(await provider.resend(reference)).toBe(200);
    expect([await grants(), await recordsSeenBy(buyer)]).toEqual([1, 3]);
    expect(await payments()).toMatchObject([{ status: 'applied', amount: placed.total, payType: method }]);
    expect(outcome(await buyer.envelope('cancelOrder', placed))).toBe('orderPaid');
    await expectBalanced();

    await Promise.all([1, 2].map(() => admin.envelope('paymentRefund', { paymentId: 1 })));
    expect([await recordsSeenBy(buyer), (await payments())[0].status]).toEqual([0, 'refunded']);
    await expectBalanced();
  });

  it('heals a notification that never comes, even when the order has run out meanwhile', async () => {
    const { buyer, reference, provider, clock, expectBalanced } = await paying(method);
    provider.notifications = 'drop';
    await provider.pay(reference);
    clock.advance(31 * MINUTE);
    await expect.poll(() => recordsSeenBy(buyer), PATIENCE).toBe(3);
    await expectBalanced();
  });

  it('queues another amount, and money after a cancel, for staff to accept or refund', async () => {
    const { buyer, admin, placed, reference, provider, start, payments, grants, expectBalanced } = await paying(method);
    await provider.pay(reference, { amount: placed.total - 1 });
    const late = await start(line({ year: 2023 }));
    await buyer.call('cancelOrder', late.placed);
    await provider.pay(late.reference, { evenIfClosed: true });
    // We take no money from PayPal for a canceled order, so this is a capture that crossed the cancel.
    if (method === 'paypal') await provider.capture(late.reference);
    await expect.poll(payments, PATIENCE).toMatchObject([
      { status: 'attention', reason: 'wrongAmount' },
      { status: 'attention', reason: 'canceled' },
    ]);
    expect([
      await grants(),
      await admin.call('unreadMsgCount'),
      (await buyer.call('order', placed)).paymentInReview,
    ]).toEqual([0, 2, true]);
    const [short, crossed] = await payments();
    await admin.call('paymentRefund', short);
    await admin.call('paymentAccept', crossed);
    expect([await grants(), await recordsSeenBy(buyer)]).toEqual([1, 1]);
    await expectBalanced();
  });
});

it('keeps what was bought when a second payment for it is refunded', async () => {
  const { buyer, admin, placed, reference, provider, attempt, simulators, payments, expectBalanced } =
    await paying('alipay');
  const second = await attempt(buyer, placed, 'wechat');
  await Promise.all([
    provider.pay(reference, { evenIfClosed: true }),
    simulators.payments.wechat.pay(second, { evenIfClosed: true }),
  ]);
  const rows = await payments();
  expect(rows).toMatchObject([{ status: 'applied' }, { status: 'attention', reason: 'paidBefore' }]);
  await admin.call('paymentRefund', rows[1]);
  expect(await recordsSeenBy(buyer)).toBe(3);
  await expectBalanced();
});

it('delivers again when the first of two payments is refunded and the second accepted', async () => {
  const { buyer, admin, buy, transfer } = await shopServer();
  const placed = await buy(buyer);
  await transfer(placed, { reference: 'second' });
  await transfer(placed, { amount: 1 });
  await admin.call('paymentRefund', { paymentId: 1 });
  await admin.call('paymentAccept', { paymentId: 3 });
  expect(await recordsSeenBy(buyer)).toBe(0);
  await admin.call('paymentAccept', { paymentId: 2 });
  expect(await recordsSeenBy(buyer)).toBe(3);
  expect(await buyer.call('order', placed)).toMatchObject({ refundTime: null, received: placed.total });
  await admin.call('paymentRefund', { paymentId: 2 });
  expect(await recordsSeenBy(buyer)).toBe(0);
});

it('lets an order time out again once its only part payment is refunded', async () => {
  const { buyer, admin, transfer, clock, as } = await shopServer();
  const placed = await order(buyer);
  await transfer(placed, { amount: 100 });
  await admin.call('paymentRefund', { paymentId: 1 });
  clock.advance(7 * DAY);
  const later = await as('buyer');
  await expect.poll(async () => (await later.call('order', placed)).status, PATIENCE).toBe('canceled');
});

it('stops watching an attempt that failed to start while its order was canceled', async () => {
  const { buyer, workspace } = await shopServer();
  const placed = await order(buyer);
  const start = async () => {
    await buyer.call('cancelOrder', placed);
    throw new AppError('feeNotSupported');
  };
  const providers = { publicUrl: () => '', gateways: { wechat: { start } } };
  await expect(startAttempt({ workspace, providers }, 1, 'wechat', 'en')).rejects.toThrow('support the total');
  const watched = workspace.db.selectFrom('payment_attempts').select('state').where('next_check_at', 'is not', null);
  expect(await watched.where('state', '=', 'closed').execute()).toEqual([]);
});

it('takes nothing from PayPal for a canceled order, and waits for a capture that is under review', async () => {
  const { buyer, placed, reference, provider, start, clock, payments } = await paying('paypal');
  await buyer.call('cancelOrder', placed);
  await provider.pay(reference);
  expect([provider.balance('USD'), await payments()]).toEqual([0, []]);
  const slow = await start();
  await provider.pay(slow.reference, { pending: true });
  clock.advance(60 * MINUTE);
  expect(outcome(await buyer.envelope('cancelOrder', slow.placed))).toBe('paymentProcessing');
  await provider.release(slow.reference);
  await expect.poll(() => recordsSeenBy(buyer), PATIENCE).toBe(3);
});

it('keeps the purchase while a refund fails, and says when a provider is down', async () => {
  const { buyer, admin, reference, provider, payments, start } = await paying('card');
  await provider.pay(reference);
  provider.refunds = 'failed';
  expect(outcome(await admin.envelope('paymentRefund', { paymentId: 1 }))).toBe('refundFailed');
  expect([await recordsSeenBy(buyer), (await payments())[0].reason]).toEqual([3, 'refundFailed']);
  provider.refunds = 'done';
  await admin.call('paymentRefund', { paymentId: 1 });
  expect(await recordsSeenBy(buyer)).toBe(0);
  provider.down = true;
  await expect(start()).rejects.toThrow('paymentFailed');
});

it('shows the same QR code until it runs out, and then a new one', async () => {
  const { buyer, placed, clock } = await paying('wechat');
  const [first, again] = [await startPaying(buyer, placed, 'wechat'), await startPaying(buyer, placed, 'wechat')];
  clock.advance(5 * MINUTE);
  expect([again.url === first.url, (await startPaying(buyer, placed, 'wechat')).url === first.url]).toEqual([
    true,
    false,
  ]);
});

it('offers each way to pay only where it is allowed', async () => {
  const { buyer, admin } = await shopServer();
  await admin.call('userEdit', { userId: buyer.userId, phone: '+86 138 0013 8000' });
  await admin.call('shopSettingsEdit', { settingsId: 1, cardMinimum: 100_100 });
  const placed = await order(buyer, undefined, { currencyCode: 'USD' });
  for (const [payType, code] of [
    ['paypal', 'paypalNotMainland'],
    ['card', 'belowCardMinimum'],
    ['alipay', 'payTypeNotOffered'],
  ]) {
    await expect(startPaying(buyer, placed, payType)).rejects.toThrow(code);
  }
});

it('leads a mainland buyer to CNY, and makes no order that they could not pay', async () => {
  const { buyer, admin, visitor } = await shopServer();
  await admin.call('userEdit', { userId: buyer.userId, phone: '+86 138 0013 8000' });
  await admin.call('shopSettingsEdit', { settingsId: 1, cardMinimum: 100_100, transferEn: null });
  expect([await buyer.call('shopOptions'), await visitor.call('shopOptions')]).toMatchObject([
    { ownCurrency: 'CNY' },
    { ownCurrency: null },
  ]);
  await expect(order(buyer, undefined, { currencyCode: 'USD' })).rejects.toThrow('payInOtherCurrency');
  expect((await order(buyer)).status).toBe('pending');
});

it('delivers a transfer once the full amount is in, counts an entry once, and queues the excess', async () => {
  const { buyer, admin, transfer, payments } = await shopServer();
  const placed = await order(buyer);
  const part = { amount: 60_000, receivedAt: 1_700_000_000_000 };
  const entries = [{ amount: 0 }, part, part, { ...part, currencyCode: 'USD' }];
  const answers = [];
  for (const entry of entries) answers.push(outcome(await transfer(placed, entry)));
  expect(answers).toEqual(['amountNotZero', 'ok', 'transferRecorded', 'ok']);
  expect(await buyer.call('order', placed)).toMatchObject({ status: 'pending', received: 60_000, expireTime: null });
  await transfer(placed, { amount: 40_500 });
  expect(await recordsSeenBy(buyer)).toBe(3);
  expect((await payments()).map(({ amount, reason }) => [amount, reason])).toEqual([
    [60_000, null],
    [60_000, 'wrongAmount'],
    [40_000, null],
    [500, 'excess'],
  ]);
  const { total, money } = await admin.call('salesOverview', { days: 366 });
  expect([total, money]).toEqual([
    { orders: 1, cny: 100_000 },
    [{ currency: 'CNY', received: 40_500, refunded: 0, chargedBack: 0, disputed: 0 }],
  ]);
});
