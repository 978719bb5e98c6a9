import { expect, it } from 'vitest';
import { DAY } from '../../../engine/runtime/clock.ts';
import { outcome, tally } from '../../testing/accounts.ts';
import { line, order, shopServer } from '../../testing/shop.ts';

const TENTH = { type: 'discount', percent: 10 };

it('gives 10 coupons to 50 parallel claims', async () => {
  const { coupon, user, admin } = await shopServer();
  const offer = await coupon(TENTH);
  const users = await Promise.all(Array.from({ length: 50 }, (_, index) => user(`user${index}`)));
  expect(tally(await Promise.all(users.map((one) => one.envelope('receiveCoupon', offer))))).toEqual({
    ok: 10,
    couponRunOut: 40,
  });
  expect(await admin.call('couponGet', offer)).toMatchObject({ claimed: 10 });
});

it('lets one coupon into one of two orders at once, frees it on cancel and uses it on payment', async () => {
  const { coupon, buyer, transfer } = await shopServer();
  const { userCouponNo } = await buyer.call('receiveCoupon', await coupon(TENTH));
  const { shoppingCartIds } = await buyer.call('addToCart', {
    items: [{ item: line() }, { item: line({ year: 2023 }) }],
  });
  const answers = await Promise.all(
    shoppingCartIds.map((id) => buyer.envelope('createOrder', { shoppingCartIds: [id], userCouponNo: [userCouponNo] })),
  );
  expect(tally(answers)).toEqual({ ok: 1, couponFrozen: 1 });
  expect([await buyer.call('cartCount'), (await buyer.call('myCoupons', { status: 3 })).length]).toEqual([1, 1]);
  await buyer.call('cancelOrder', answers.find(({ code }) => code === 200).data);
  await transfer(await order(buyer, undefined, { userCouponNo: [userCouponNo] }));
  expect(await buyer.call('myCoupons', { status: 1 })).toMatchObject([{ userCouponNo }]);
});

it('names why a coupon cannot be claimed', async () => {
  const { coupon, buyer, user, admin, clock } = await shopServer();
  const claim = async (terms) => outcome(await buyer.envelope('receiveCoupon', await coupon({ ...TENTH, ...terms })));
  await admin.call('productEdit', { productId: 2, status: 'offShelf' });
  expect(await claim({ receiveUntil: clock.now() - 1 })).toBe('couponCollectionEnded');
  expect(await claim({ validUntil: clock.now() - 1 })).toBe('couponExpired');
  expect(await claim({ productIds: [2] })).toBe('couponProductUnavailable');
  expect(await claim({ inCentre: false, code: 'SPRING' })).toBe('couponNotFound');
  const activate = async (couponCode, who = buyer) => outcome(await who.envelope('activateCoupon', { couponCode }));
  expect([await activate('spring'), await activate('SPRING'), await activate('AUTUMN')]).toEqual([
    'ok',
    'couponReceived',
    'couponCodeWrong',
  ]);

  const closed = await coupon({ ...TENTH, code: 'CLOSED', openReceive: false, circulation: 2 });
  const [first, second] = (await admin.call('couponCode', { ...closed, count: 2 })).text.split('\n');
  expect(outcome(await admin.envelope('couponCode', { ...closed, count: 1 }))).toBe('couponRunOut');
  const other = await user('other');
  expect([
    await activate('CLOSED'),
    await activate(first),
    await activate(first, other),
    await activate(second),
    await activate(second, other),
  ]).toEqual(['couponCodeWrong', 'ok', 'couponCodeUsed', 'couponSameType', 'ok']);
});

it('names why a coupon cannot be used, and suggests the best that can', async () => {
  const { coupon, buyer, clock } = await shopServer();
  const held = async (terms) => (await buyer.call('receiveCoupon', await coupon(terms))).userCouponNo;
  const off = (amount, more) => ({ type: 'directReduction', currency: 'CNY', amount, ...more });
  const cart = await buyer.call('addToCart', { items: [{ item: line() }] });
  const use = async (...userCouponNo) => outcome(await buyer.envelope('createOrder', { ...cart, userCouponNo }));
  const [small, large, tenth, alone] = [
    await held(off(100)),
    await held(off(5000)),
    await held(TENTH),
    await held(off(14_000, { exclusive: true })),
  ];
  expect(await use(await held(off(90_000, { currency: 'USD' })))).toBe('couponCurrency');
  expect(await use(await held(off(90_000, { productIds: [2] })))).toBe('couponNoProduct');
  expect(await use(await held(off(90_000, { type: 'fullReduction', threshold: 100_001 })))).toBe(
    'couponBelowThreshold',
  );
  expect(await use(await held(off(90_000, { validFrom: clock.now() + DAY })))).toBe('couponNotYetEffective');
  expect([await use(small, large), await use(alone, tenth), await use('NOSUCH')]).toEqual([
    'couponsOfOneType',
    'couponExclusive',
    'couponNotFound',
  ]);
  const { coupons, total } = await buyer.call('confirmation', cart);
  expect([coupons.filter(({ chosen }) => chosen).map(({ userCouponNo }) => userCouponNo), total]).toEqual([
    [large, tenth],
    85_500,
  ]);
});
