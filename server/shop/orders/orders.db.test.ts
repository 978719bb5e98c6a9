import * as fc from 'fast-check';
import { expect, it } from 'vitest';
import { ONLINE_METHODS, providerOf } from '../../providers/payments/index.ts';
import { DAY, MINUTE } from '../../../engine/runtime/clock.ts';
import { outcome, tally } from '../../testing/accounts.ts';
import { named } from '../../testing/office.ts';
import { storeRecords } from '../../testing/records.ts';
import { exported, line, order, PATIENCE, recordsSeenBy, SHIPMENTS, shopServer } from '../../testing/shop.ts';

it('names why a line cannot go into the cart', async () => {
  const { buyer, admin, buy } = await shopServer();
  await buy(buyer, [{ item: line({ year: 2023 }) }]);
  await buyer.call('addToCart', { items: [{ item: line() }] });
  await admin.call('productEdit', { productId: 2, status: 'offShelf' });
  const cases = [
    [{ item: line({ freqType: 'month', part: 8 }) }, 'alreadyInCart'],
    [{ item: line({ year: 2023, freqType: 'quarter' }) }, 'alreadyBought'],
    [{ item: line({ year: 2023, freqType: 'quarter' }), renew: true }, 'alreadyBought'],
    [{ item: line({ year: 2022 }) }, 'lineEmpty'],
    [{ item: line({ year: 2021 }) }, 'periodNotSold'],
    [{ item: line({ productId: 2 }) }, 'productOffShelf'],
    [{ item: line({ regionId: 'VN' }), copy: 2 }, 'tooManyCopies'],
  ];
  for (const [wish, code] of cases) expect(outcome(await buyer.envelope('addToCart', { items: [wish] }))).toBe(code);
  expect(outcome(await buyer.envelope('addToCart', { items: [] }))).toBe('countryRequired');
});

it('makes one order of a repeated submit, and none at a total that the buyer did not see', async () => {
  const { buyer, admin } = await shopServer();
  const cart = { ...(await buyer.call('addToCart', { items: [{ item: line() }] })), currencyCode: 'USD' };
  await admin.call('shopRateEdit', { rateId: 1, rate: 0.15 });
  expect(outcome(await buyer.envelope('createOrder', { ...cart, expectedTotal: 13_720 }))).toBe('priceChanged');
  const orders = await Promise.all([1, 2, 3, 4].map(() => buyer.call('createOrder', cart)));
  expect(new Set(orders.map(({ orderNo }) => orderNo)).size).toBe(1);
  await admin.call('shopRateEdit', { rateId: 1, rate: 0.2 });
  expect((await buyer.call('myOrders')).rows).toMatchObject([{ total: 15_000, exchangeRate: 0.15 }]);
});

it('agrees to the minor unit in cart, confirmation, order and provider', async () => {
  const { user, coupon, attempt, simulators } = await shopServer();
  const items = [
    line({ freqType: 'month' }),
    line({ freqType: 'half', part: 2 }),
    line({ regionId: 'VN', freqType: 'month', part: 2 }),
    line({ productId: 2 }),
  ];
  const draws = fc.record({
    wanted: fc.subarray(items, { minLength: 1 }),
    percent: fc.integer({ min: 1, max: 60 }),
    amount: fc.integer({ min: 1, max: 200 }),
    pick: fc.nat(),
  });
  for (const [index, { wanted, percent, amount, pick }] of (
    await fc.sample(draws, { seed: 7, numRuns: 12 })
  ).entries()) {
    const method = ONLINE_METHODS[index % ONLINE_METHODS.length];
    const currencyCode = providerOf(method).currencies[pick % providerOf(method).currencies.length];
    const buyer = await user(`buyer${index}`);
    for (const terms of [
      { type: 'discount', percent },
      { type: 'directReduction', amount, currency: currencyCode },
    ])
      await buyer.call('receiveCoupon', await coupon(terms));
    const checkout = { ...(await buyer.call('addToCart', { items: wanted.map((item) => ({ item })) })), currencyCode };
    const [cart, shown] = [await buyer.call('cart', checkout), await buyer.call('confirmation', checkout)];
    const placed = await buyer.call('createOrder', {
      ...checkout,
      userCouponNo: shown.coupons.filter(({ chosen }) => chosen).map(({ userCouponNo }) => userCouponNo),
    });
    expect([shown.subtotal, placed.subtotal, placed.total]).toEqual([cart.total, cart.total, shown.total]);
    expect(shown.lines).toMatchObject(placed.lines);
    expect(placed.total).toBeLessThan(cart.total);
    expect(simulators.payments[method].requested(await attempt(buyer, placed, method))).toEqual({
      amount: placed.total,
      currency: currencyCode,
    });
  }
});

it('makes only legal changes of state, whatever is tried in whatever order', async () => {
  const { user, admin, transfer, idOf, attempt, simulators, workspace, expectBalanced } = await shopServer();
  const LEGAL = ['pending pending', 'pending paid', 'pending canceled', 'paid paid', 'canceled canceled'];
  const moves = {
    cancel: (buyer, placed) => buyer.envelope('cancelOrder', placed),
    transfer: (_buyer, placed) => transfer(placed, { amount: placed.total / 2 }),
    pay: (buyer, placed) =>
      attempt(buyer, placed, 'wechat').then(
        (reference) => simulators.payments.wechat.pay(reference),
        (error) => expect(error.message).toMatch(/orderPaid|orderClosed|partlyPaid/),
      ),
    receive: (buyer, placed) => buyer.envelope('confirmReceipt', placed),
    deliver: async (_buyer, placed) => admin.envelope('orderDeliver', { orderId: await idOf(placed) }),
  };
  const reached = new Set();
  for (const [index, names] of (
    await fc.sample(fc.array(fc.constantFrom(...Object.keys(moves)), { minLength: 4, maxLength: 5 }), {
      seed: 3,
      numRuns: 10,
    })
  ).entries()) {
    const buyer = await user(`buyer${index}`);
    let before = await order(buyer);
    for (const name of names) {
      await moves[name](buyer, before);
      const after = await buyer.call('order', before);
      expect(LEGAL).toContain(`${before.status} ${after.status}`);
      const grants = await workspace.db
        .selectFrom('entitlements')
        .select('id')
        .where('user_id', '=', buyer.userId)
        .execute();
      expect([after.deliveryStatus, grants.length, after.received === after.total]).toEqual(
        after.status === 'paid' ? ['delivered', 1, true] : ['undelivered', 0, false],
      );
      if (after.status !== 'paid') expect(after.receiptTime).toBeNull();
      reached.add((before = after).status);
    }
  }
  expect(reached.size).toBe(3);
  await expectBalanced();
});

it('pays a total of zero at once', async () => {
  const { buyer, coupon } = await shopServer();
  const { userCouponNo } = await buyer.call(
    'receiveCoupon',
    await coupon({ type: 'directReduction', currency: 'CNY', amount: 999_999 }),
  );
  expect(await order(buyer, undefined, { userCouponNo: [userCouponNo] })).toMatchObject({
    total: 0,
    status: 'paid',
    deliveryStatus: 'delivered',
  });
});

it('cancels after 30 minutes, or after 7 days for a transfer, and can be ordered again', async () => {
  const { buyer, clock, as } = await shopServer();
  const [online, offline] = [await order(buyer), await order(buyer, [{ item: line({ year: 2023 }) }])];
  await buyer.call('payOffline', offline);
  expect(
    tally([
      await buyer.envelope('urgeOrder', offline),
      await buyer.envelope('urgeOrder', offline),
      await buyer.envelope('urgeOrder', online),
    ]),
  ).toEqual({ ok: 1, tooManyRequests: 1, nothingToUrge: 1 });
  const statuses = async () => (await (await as('buyer')).call('myOrders')).rows.map(({ status }) => status);
  clock.advance(31 * MINUTE);
  await expect.poll(statuses, PATIENCE).toEqual(['pending', 'canceled']);
  expect(outcome(await buyer.envelope('createNative', { ...online, payType: 'alipay' }))).toBe('orderTimedOut');
  expect((await buyer.call('reorder', online)).shoppingCartIds).toHaveLength(1);
  clock.advance(7 * DAY);
  await expect.poll(statuses, PATIENCE).toEqual(['canceled', 'canceled']);
});

it('waits with delivery while the records are not there', async () => {
  const { buyer, admin, transfer, workspace } = await shopServer();
  const placed = await order(buyer);
  await workspace.store.undo(1);
  await transfer(placed);
  expect(await buyer.call('order', placed)).toMatchObject({ status: 'paid', deliveryStatus: 'inProgress' });
  expect((await admin.call('salesOverview')).waiting.deliveries).toBe(1);
  await storeRecords(workspace, SHIPMENTS);
  await expect.poll(() => recordsSeenBy(buyer), PATIENCE).toBe(3);
});

it('keeps the member type and the enterprise that an unpaid order names', async () => {
  const { buyer, admin } = await shopServer();
  const terms = { kind: 'institutional', months: 12, price: 500, downloads: 0, onSale: true };
  const ordered = await admin.call('memberTypeAdd', { ...named('Ordered'), ...terms });
  const spare = await admin.call('memberTypeAdd', { ...named('Spare'), ...terms });
  const enterprise = await admin.call('enterpriseAdd', { ...named('Roasters'), seats: 3 });
  await admin.call('enterpriseAddMember', { ...enterprise, userId: buyer.userId });
  await order(buyer, [{ item: { kind: 'membership', ...ordered } }]);
  await admin.call('enterpriseMemberRemove', { memberId: 1 });
  expect(outcome(await admin.envelope('memberTypeRemove', ordered))).toBe('stillInUse');
  expect(outcome(await admin.envelope('enterpriseRemove', enterprise))).toBe('stillInUse');
  await admin.call('memberTypeRemove', spare);
});

it('gives members their prices, from a membership that they buy', async () => {
  const { buyer, admin, buy } = await shopServer();
  for (const [tier, annual] of [
    ['individual', 90_000],
    ['institutional', 70_000],
    ['institutionalIndividual', 80_000],
  ]) {
    await admin.call('productCreateByYear', { productId: 1, fromYear: 2024, toYear: 2024, tier, annual });
  }
  const membership = async (kind) => [
    {
      item: {
        kind: 'membership',
        ...(await admin.call('memberTypeAdd', {
          ...named(kind),
          kind,
          months: 12,
          price: 500,
          downloads: 0,
          onSale: true,
        })),
      },
    },
  ];
  const [individual, institutional] = [await membership('individual'), await membership('institutional')];
  const priceOf = async (copy) => (await buyer.call('quoteItems', { items: [{ item: line(), copy }] })).total;
  await buy(buyer, individual);
  expect(await priceOf(1)).toBe(90_000);
  expect(outcome(await buyer.envelope('buyNow', { items: institutional }))).toBe('needsEnterprise');
  await admin.call('enterpriseAddMember', {
    ...(await admin.call('enterpriseAdd', { ...named('Roasters'), seats: 3 })),
    userId: buyer.userId,
  });
  await buy(buyer, institutional);
  expect([await priceOf(1), await priceOf(3)]).toEqual([80_000, 210_000]);
});

it('opens a trial once, after approval, for 7 days and without downloads', async () => {
  const { buyer, admin, idOf, clock, as } = await shopServer();
  const application = { item: line(), fieldOfWork: 'Roasting' };
  const answers = await Promise.all([1, 2, 3].map(() => buyer.envelope('applyForTrial', application)));
  expect(tally(answers)).toEqual({ ok: 1, trialApplied: 2 });
  expect(await recordsSeenBy(buyer)).toBe(0);
  await admin.call('trialApprove', { orderId: await idOf(answers.find(({ code }) => code === 200).data) });
  expect([await recordsSeenBy(buyer), await exported(buyer)]).toEqual([3, 'trialHasNoDownloads']);
  clock.advance(7 * DAY);
  expect(await recordsSeenBy(await as('buyer'))).toBe(0);
});

it('shows no price on a trial, and counts one that was declined but not one that was withdrawn', async () => {
  const { buyer, admin, idOf } = await shopServer();
  const application = { item: line(), fieldOfWork: 'Roasting' };
  const withdrawn = await buyer.call('applyForTrial', application);
  expect(withdrawn).toMatchObject({ listTotal: 0, total: 0, lines: [{ listAmount: 0 }] });
  await buyer.call('cancelOrder', withdrawn);
  await admin.call('trialDecline', { orderId: await idOf(await buyer.call('applyForTrial', application)) });
  expect(outcome(await buyer.envelope('applyForTrial', application))).toBe('trialApplied');
});

it('lets sales order for a customer, but not say that money came', async () => {
  const { buyer, user } = await shopServer();
  const sales = await user('seller', 'sales');
  await sales.call('orderCreateOrderFromCRM', {
    ...line(),
    userId: buyer.userId,
    freqType: 'year',
    part: 1,
    copy: 1,
    currencyCode: 'EUR',
  });
  expect((await buyer.call('myOrders')).rows).toMatchObject([{ status: 'pending', total: 12_850 }]);
  expect(
    (await sales.envelope('orderConfirmPay', { orderId: 1, amount: 12_850, currencyCode: 'EUR', receivedAt: 1 })).code,
  ).toBe(403);
});
