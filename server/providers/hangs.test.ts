import { expect, it } from 'vitest';
import { createUser } from '../accounts/auth/index.ts';
import { outcome } from '../testing/accounts.ts';
import { order, PATIENCE, recordsSeenBy, shopServer, startPaying } from '../testing/shop.ts';
import { ONLINE_METHODS, providerOf } from './payments/index.ts';

// All at once, so that the real time limits are waited out only once.
it.runIf(process.env.PORTOLAN_TEST_ALL)(
  'gives up on every service that hangs, says so, and loses no payment or refund @long',
  async () => {
    const { user, admin, visitor, attempt, simulators, workspace, payments, expectBalanced } = await shopServer();
    const [paid, fresh] = [[], []];
    for (const method of ONLINE_METHODS) {
      const terms = { currencyCode: providerOf(method).currencies[0] };
      const [refunded, paying, starting] = [
        await user(`${method}1`),
        await user(`${method}2`),
        await user(`${method}3`),
      ];
      await simulators.payments[method].pay(await attempt(refunded, await order(refunded, undefined, terms), method));
      await expect.poll(() => recordsSeenBy(refunded), PATIENCE).toBe(3);
      const placed = await order(paying, undefined, terms);
      paid.push({ method, buyer: paying, placed, reference: await attempt(paying, placed, method) });
      fresh.push({ method, buyer: starting, placed: await order(starting, undefined, terms) });
    }
    const phones = ['+8613800138000', '+12025550188'];
    for (const phone of phones)
      await createUser(workspace.db, 0, { username: phone, email: null, phone, phone_verified: 1, roles: [] });
    const first = await payments();

    for (const provider of Object.values(simulators.payments))
      Object.assign(provider, { hangs: true, notifications: 'drop' });
    simulators.mail.hangsFor = 'new@sample.example';
    simulators.sms.trouble = simulators.aliyunSms.trouble = 'hangs';
    for (const { method, reference } of paid) await simulators.payments[method].pay(reference);
    const [starts, checks, , codes] = await Promise.all([
      Promise.all(fresh.map(({ buyer, placed, method }) => startPaying(buyer, placed, method).catch(String))),
      Promise.all(paid.map(({ buyer, placed }) => buyer.call('capturePayPal', placed))),
      Promise.all(first.map(({ paymentId }) => admin.call('paymentRefund', { paymentId }))),
      Promise.all([
        visitor.envelope('sendEmailRegisterCode', { email: 'new@sample.example' }),
        ...phones.map((phone) => visitor.envelope('sendPhoneCodeLogin', { phone })),
      ]),
    ]);
    expect(starts).toEqual(Array(4).fill(expect.stringContaining('paymentFailed')));
    expect(checks).toMatchObject(Array(4).fill({ nothingPaid: false }));
    expect(codes.map(outcome)).toEqual(['mailFailed', 'smsFailed', 'smsFailed']);
    expect((await payments()).slice(0, 4)).toMatchObject(Array(4).fill({ status: 'refunding' }));

    for (const provider of Object.values(simulators.payments)) provider.hangs = false;
    for (const { paymentId } of first) await admin.call('paymentRefund', { paymentId });
    for (const { buyer, placed } of paid) expect((await buyer.call('capturePayPal', placed)).status).toBe('paid');
    expect((await payments()).map(({ status }) => status)).toEqual([
      ...Array(4).fill('refunded'),
      ...Array(4).fill('applied'),
    ]);
    await expectBalanced();
  },
);
