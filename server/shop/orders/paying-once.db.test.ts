import { expect, it } from 'vitest';
import { DAY, monthsLater } from '../../../engine/runtime/clock.ts';
import { outcome, tally } from '../../testing/accounts.ts';
import { named } from '../../testing/office.ts';
import { addProduct, exported, line, order, recordsSeenBy, shopServer } from '../../testing/shop.ts';

/** One coffee record in each month of 2024, of which January's and February's are arabica, and one of tea. */
const records = Array.from({ length: 13 }, (_, index) => ({
  date: `2024-${String((index % 12) + 1).padStart(2, '0')}-10`,
  hs: index < 12 ? '090111' : '090240',
  reporter: 'BR',
  flow: 'export',
  description: index < 2 ? 'arabica' : 'other',
}));
const [march, quarter] = [line({ freqType: 'month', part: 3 }), line({ freqType: 'quarter' })];
const quoted = (buyer, ...items) => buyer.call('quoteItems', { items: items.map((item) => ({ item })) });
const tryOrder = async (buyer, item) =>
  buyer.envelope('createOrder', await buyer.call('buyNow', { items: [{ item }] }));

async function addPack(admin, price, items) {
  const pack = await admin.call('packAdd', { ...named('Pack'), descriptionEn: 'x', descriptionZh: 'x', price });
  for (const item of items)
    await admin.call('packLineAdd', { packId: pack.productPackageId, freqType: 'year', part: 1, ...item });
  await admin.call('packPutOnSale', pack);
  return { kind: 'pack', ...pack };
}

it('makes no second order of what an open one has, by any way in', async () => {
  const { buyer, admin, user, transfer } = await shopServer({ records });
  const pack = await addPack(admin, 50_000, [line()]);
  const first = await order(buyer, [{ item: quarter }]);
  for (const item of [quarter, march, line(), pack])
    expect(await tryOrder(buyer, item)).toMatchObject({
      msg: 'apiMsg.alreadyOrdered',
      params: { orderNo: first.orderNo },
    });
  const byStaff = { ...march, userId: buyer.userId, copy: 1, currencyCode: 'CNY' };
  expect(outcome(await admin.envelope('orderCreateOrderFromCRM', byStaff))).toBe('alreadyOrdered');
  expect(outcome(await tryOrder(buyer, line({ freqType: 'quarter', part: 2 })))).toBe('ok');

  // Money for the canceled order comes after its replacement was paid.
  await buyer.call('cancelOrder', first);
  await transfer(await order(buyer, [{ item: quarter }]));
  await transfer(first);
  expect(outcome(await admin.envelope('paymentAccept', { paymentId: 2 }))).toBe('boughtMeanwhile');
  expect(outcome(await admin.envelope('orderCreateOrderFromCRM', { ...byStaff, ...quarter, part: 1 }))).toBe(
    'alreadyBought',
  );

  const racer = await user('racer');
  const ways = [
    await racer.call('addToCart', { items: [{ item: march }] }),
    await racer.call('buyNow', { items: [{ item: quarter }] }),
  ];
  expect(tally(await Promise.all(ways.map((ids) => racer.envelope('createOrder', ids))))).toEqual({
    ok: 1,
    alreadyOrdered: 1,
  });
});

it('charges once for what two lines of a cart have in common', async () => {
  const { buyer, admin } = await shopServer({ records });
  const pack = await addPack(admin, 40_000, [quarter, line({ productId: 2 })]);
  const arabica = line({ productId: await addProduct(admin, 'Arabica', ['09'], { keywords: ['arabica'] }) });
  await buyer.call('addToCart', { items: [{ item: march }] });
  await buyer.call('addToCart', { items: [{ item: pack }] });
  const cart = await buyer.call('cart');
  expect(cart).toMatchObject({ total: 40_000, lines: [{ fault: { code: 'alreadyInCart' } }, { fault: null }] });
  const shoppingCartIds = cart.lines.map(({ shoppingCartId }) => shoppingCartId);
  expect(outcome(await buyer.envelope('createOrder', { shoppingCartIds }))).toBe('alreadyInCart');
  expect(outcome(await buyer.envelope('addToCart', { items: [{ item: arabica }] }))).toBe('alreadyInCart');
  expect(await quoted(buyer, line(), pack)).toMatchObject({
    lines: [{ amount: 75_000 }, { amount: 40_000 }],
    credit: 25_000,
  });
});

it('takes off the records and days that are held, and states when a renewal starts', async () => {
  const { buyer, admin, buy, clock, as, refund } = await shopServer({ records });
  const pack = await addPack(admin, 40_000, [quarter, line({ productId: 2 })]);
  const arabica = line({ productId: await addProduct(admin, 'Arabica', ['09'], { keywords: ['arabica'] }) });
  await buy(buyer, [{ item: march }]);
  expect(await quoted(buyer, quarter)).toMatchObject({ listTotal: 35_000, credit: 11_667, total: 23_333 });
  expect((await quoted(buyer, pack)).total).toBe(30_000);

  const [{ validUntil }] = (await buyer.call('myPurchases')).lines;
  const renewal = await buy(buyer, [{ item: march, renew: true }]);
  expect(renewal).toMatchObject({ total: 15_001, lines: [{ startTime: validUntil }] });
  await refund(renewal);

  clock.advance(validUntil - clock.now() - 30 * DAY);
  const later = await as('buyer');
  const days = Math.ceil((monthsLater(clock.now(), 3) - clock.now()) / DAY);
  const placed = await buy(later, [{ item: quarter }]);
  expect(placed).toMatchObject({ credit: Math.round((35_000 / 3) * (30 / days)), lines: [{ startTime: null }] });
  expect((await quoted(later, arabica)).lines[0].fault.code).toBe('alreadyBought');
  expect([await recordsSeenBy(later), await exported(later)]).toEqual([3, 3]);
  expect((await later.call('myPurchases')).lines.map(({ downloadsLeft }) => downloadsLeft)).toEqual([10, 9]);
});

it('leaves of a line that a refunded one made cheaper only the days that were paid for', async () => {
  const { buyer, admin, buy, refund, user, transfer } = await shopServer({ records });
  const pack = await addPack(admin, 10_000, [march]);
  const daysOf = async (client) => {
    const { lines } = await client.call('myPurchases');
    return (lines.find(({ item }) => item.freqType === 'quarter').validUntil - Date.now()) / DAY;
  };
  const february = await buy(buyer, [{ item: line({ freqType: 'month', part: 2 }) }]);
  const first = await buy(buyer, [{ item: march }]);
  expect(await order(buyer, [{ item: pack }])).toMatchObject({ total: 0, status: 'paid' });
  await refund(first);
  expect(await recordsSeenBy(buyer)).toBe(1);

  const second = await buy(buyer, [{ item: march }]);
  expect((await buy(buyer, [{ item: quarter }])).total).toBe(11_667);
  const whole = await daysOf(buyer);
  await refund(second);
  expect(await daysOf(buyer)).toBeCloseTo((whole * 2) / 3, 1);
  await refund(february);
  expect(await daysOf(buyer)).toBeCloseTo(whole / 3, 1);

  // The refund comes while the cheaper order is open: with no money in it, and with a part.
  const other = await user('other');
  const ordersBeforeRefund = async (amount) => {
    const held = await buy(other, [{ item: march }]);
    const open = await order(other, [{ item: quarter }]);
    if (amount) await transfer(open, { amount });
    await refund(held);
    return other.call('order', open);
  };
  expect((await ordersBeforeRefund(0)).status).toBe('canceled');
  const partly = await ordersBeforeRefund(100);
  await transfer(partly, { amount: partly.total - 100 });
  expect(await daysOf(other)).toBeCloseTo((whole * 2) / 3, 1);
});

it('takes off no more for a line than it costs', async () => {
  const { buyer, buy } = await shopServer();
  await buy(buyer, [{ item: line({ freqType: 'month' }) }]);
  expect(await quoted(buyer, line())).toMatchObject({ credit: 15_001, total: 84_999 });
});

it('lets only the first be paid of two like orders that an earlier release left open', async () => {
  const { workspace, buyer, transfer, clock } = await shopServer();
  const first = await order(buyer);
  const setStatus = (status) =>
    workspace.db.updateTable('orders').set({ status }).where('order_no', '=', first.orderNo).execute();
  await setStatus('canceled');
  const { orderNo } = await order(buyer);
  await setStatus('pending');
  const tried = async () => outcome(await buyer.envelope('createNative', { orderNo, payType: 'alipay' }));
  expect(await tried()).toBe('alreadyOrdered');
  clock.advance(1000);
  await transfer(first);
  expect(await tried()).toBe('alreadyBought');
});
