import { expect, it } from 'vitest';
import { ONLINE_METHODS, providerOf } from '../../providers/payments/index.ts';
import { DAY } from '../../../engine/runtime/clock.ts';
import { outcome } from '../../testing/accounts.ts';
import { line, order, recordsSeenBy, shopServer } from '../../testing/shop.ts';
import { testConfig, testServer } from '../../testing/workspace.ts';

it('refunds in parts through every provider, and ends the purchase with the last', async () => {
  const { user, admin, attempt, simulators, payments, expectBalanced } = await shopServer();
  for (const method of ONLINE_METHODS) {
    const buyer = await user(method);
    const placed = await order(buyer, undefined, { currencyCode: providerOf(method).currencies[0] });
    await simulators.payments[method].pay(await attempt(buyer, placed, method));
    await buyer.call('capturePayPal', placed);
    const { paymentId } = (await payments()).at(-1);
    const refund = async (amount) => outcome(await admin.envelope('paymentRefund', { paymentId, amount }));
    expect([await refund(1000), await refund(500), await refund(placed.total - 1499), await refund(0)]).toEqual([
      'ok',
      'ok',
      'refundTooLarge',
      'amountRequired',
    ]);
    expect(await buyer.call('order', placed)).toMatchObject({ status: 'paid', refunded: 1500, waived: 0 });
    expect([await recordsSeenBy(buyer), (await payments()).at(-1)]).toMatchObject([
      3,
      { status: 'applied', refunded: 1500 },
    ]);
    await expectBalanced();
    expect([await refund(), await recordsSeenBy(buyer)]).toEqual(['ok', 0]);
    await expectBalanced();
  }
});

it('shows what a transfer lacks, lets finance accept it, and counts only what was kept', async () => {
  const { buyer, user, admin, transfer, idOf, clock } = await shopServer();
  const [finance, sales] = [await user('finance', 'finance'), await user('seller', 'sales')];
  const placed = await order(buyer);
  const id = { orderId: await idOf(placed) };
  expect(outcome(await finance.envelope('orderAcceptShort', id))).toBe('changedMeanwhile');
  expect(outcome(await transfer(placed, { receivedAt: clock.now() + DAY }))).toBe('receivedInFuture');
  await transfer(placed, { amount: 98_500 });
  expect(await finance.call('orderGet', id)).toMatchObject({ status: 'pending', received: 98_500, due: 1500 });
  expect((await sales.envelope('orderAcceptShort', id)).code).toBe(403);
  await finance.call('orderAcceptShort', id);
  expect([await recordsSeenBy(buyer), await buyer.call('order', placed)]).toMatchObject([
    3,
    { status: 'paid', waived: 1500 },
  ]);

  const other = await order(buyer, [{ item: line({ year: 2023 }) }]);
  await transfer(other, { amount: 99_000 });
  await finance.call('paymentAccept', { paymentId: 2 });
  const { version } = await finance.call('paymentGet', { paymentId: 2 });
  await Promise.all(
    [finance, admin].map((one) => one.envelope('paymentRefund', { paymentId: 2, amount: 9000, version })),
  );
  expect(await admin.call('salesOverview')).toMatchObject({
    total: { orders: 2, cny: 188_500 },
    money: [{ received: 197_500, refunded: 9000 }],
  });
});

it('shows a refunded order as that, returns its coupon, and finds it by its product', async () => {
  const { buyer, admin, coupon, transfer, refund } = await shopServer();
  const { userCouponNo } = await buyer.call('receiveCoupon', await coupon({ type: 'discount', percent: 10 }));
  const placed = await order(buyer, undefined, { userCouponNo: [userCouponNo] });
  await transfer(placed);
  await refund(placed);
  const shown = { status: 'refunded', deliveryStatus: 'withdrawn' };
  expect(await buyer.call('order', placed)).toMatchObject(shown);
  expect((await buyer.call('myOrders', { status: 'paid' })).total).toBe(0);
  expect((await admin.call('orderList', { keyword: 'coffee brazil' })).rows).toMatchObject([shown]);
  for (const query of [{ keyword: 'tea' }, { status: 'paid' }])
    expect((await admin.call('orderList', query)).total).toBe(0);
  expect((await order(buyer, undefined, { userCouponNo: [userCouponNo] })).total).toBe(90_000);
});

it('says that nothing was paid only when the provider does', async () => {
  const {
    buyer,
    attempt,
    simulators: {
      payments: { paypal },
    },
  } = await shopServer();
  const placed = await order(buyer, undefined, { currencyCode: 'USD' });
  const reference = await attempt(buyer, placed, 'paypal');
  const nothingPaid = async () => (await buyer.call('capturePayPal', placed)).nothingPaid;
  expect(await nothingPaid()).toBe(true);
  paypal.down = true;
  expect(await nothingPaid()).toBe(false);
  paypal.down = false;
  await paypal.pay(reference, { pending: true });
  expect(await nothingPaid()).toBe(false);
});

it('marks what simulated money bought, and ends it, and nothing else, when the folder is served for real', async () => {
  const config = await testConfig();
  const real = await shopServer(config);
  const paid = await real.buy(real.buyer, [{ item: line({ year: 2023 }) }]);
  const [pretended, partly] = [await order(real.buyer), await order(real.buyer, [{ item: line({ productId: 2 }) }])];
  const partlyId = await real.idOf(partly);
  await real.close();

  const sandbox = await testServer({ ...config, sandbox: true });
  let buyer = await sandbox.as('buyer');
  const { url } = await buyer.call('getPayLink', { ...pretended, payType: 'card' });
  await fetch(url, { method: 'POST', body: 'choice=approve', redirect: 'manual' });
  await (
    await sandbox.as('admin')
  ).call('orderConfirmPay', { orderId: partlyId, amount: 5, currencyCode: 'CNY', receivedAt: Date.now() });
  expect(await buyer.call('capturePayPal', pretended)).toMatchObject({ status: 'paid', simulated: true });
  await expect.poll(() => recordsSeenBy(buyer)).toBe(4);
  await sandbox.close();

  const again = await testServer(config);
  buyer = await again.as('buyer');
  expect(await recordsSeenBy(buyer)).toBe(1);
  expect(await Promise.all([paid, pretended, partly].map((one) => buyer.call('order', one)))).toMatchObject([
    { status: 'paid', simulated: false },
    { status: 'void', simulated: true },
    { status: 'pending', received: 0, expireTime: expect.any(Number) },
  ]);
  expect(await (await again.as('admin')).call('salesOverview')).toMatchObject({
    total: { cny: 100_000 },
    money: [{ received: 100_000 }],
  });
});
