import { describe, expect, it, onTestFinished } from 'vitest';
import { MINUTE } from '../../engine/runtime/clock.ts';
import { startSimulators } from '../../simulators/index.ts';
import { BARRED_COUNTRY, LANDLINE } from '../../simulators/sms.ts';
import { examine } from '../doctor/index.ts';
import { readProviders, simulatedMethods } from '../settings/providers.ts';
import { Settings } from '../settings/source.ts';
import { connectProviders, CountryNotServed } from './index.ts';
import { ONLINE_METHODS, providerOf } from './payments/index.ts';
import { newReference } from './payments/testing/shop.ts';

// Each test runs against the simulator, and against the provider's own sandbox where a file of settings names it.

const { PORTOLAN_TEST_PROVIDERS: file, PORTOLAN_TEST_PAYER: hasPayer, PORTOLAN_TEST_MAILBOX: mailbox } = process.env;
const given = file ? readProviders(new Settings({}, file)) : {};
const PLATFORM = 'https://portolan.invalid';
const PAYER = { timeout: 10 * MINUTE, interval: 3000 };
const PROVIDER = { timeout: 2 * MINUTE, interval: 1000 };

const PLACES = {
  simulator: {
    has: () => true,
    canPay: true,
    mailbox: 'tester@sample.example',
    async open() {
      const simulators = await startSimulators(() => PLATFORM);
      onTestFinished(() => simulators.close());
      for (const provider of Object.values(simulators.payments)) provider.notifications = 'drop';
      return { config: simulators.config, pay: (method, { reference }) => simulators.payments[method].pay(reference) };
    },
  },
  sandbox: {
    // Never with keys that move real money.
    has: (name) =>
      ONLINE_METHODS.includes(name) ? simulatedMethods(given.payments ?? {}).includes(name) : given[name] !== undefined,
    canPay: hasPayer === '1',
    mailbox,
    open: () => ({
      config: given,
      pay: (method, { url }) => process.stderr.write(`Pay with a test account of ${method}: ${url}\n`),
    }),
  },
};

describe.each(Object.keys(PLACES))('at the %s', (name) => {
  const place = PLACES[name];
  const problemsOf = async (part, trials) => (await examine(part, trials)).slice(1).flatMap(({ problems }) => problems);

  describe.each(ONLINE_METHODS)('%s', (method) => {
    async function started() {
      const { config, pay } = await place.open();
      const gateway = connectProviders(config).gateways[method];
      const request = {
        reference: newReference(),
        amount: 1230,
        currency: providerOf(method).currencies[0],
        subject: '草甘膦 Glyphosate, 10% off',
        notifyUrl: `${PLATFORM}/notify`,
        returnUrl: `${PLATFORM}/back`,
        lastsMs: 15 * MINUTE,
      };
      const attempt = { ...request, ...(await gateway.start(request)) };
      return {
        config,
        gateway,
        request,
        attempt,
        pay: () => pay(method, attempt),
        query: () => gateway.query(attempt, { mayCapture: true }),
      };
    }

    it.runIf(place.has(method))('starts one payment when asked twice, closes it, and passes the doctor', async () => {
      const { config, gateway, request, attempt, query } = await started();
      expect((await gateway.start(request)).providerId).toBe(attempt.providerId);
      expect(await query()).toEqual({ state: 'waiting' });
      await gateway.close(attempt);
      await gateway.close(attempt);
      // PayPal closes nothing, and Alipay no code that was never scanned.
      expect(await query()).toEqual({ state: method === 'paypal' || method === 'alipay' ? 'waiting' : 'closed' });
      expect(await problemsOf({ payments: { [method]: config.payments[method] } })).toEqual([]);
    });

    it.runIf(place.has(method) && place.canPay)(
      'takes a payment, refunds it in two parts once each, and reports both',
      { timeout: 20 * MINUTE },
      async () => {
        const { gateway, attempt, pay, query } = await started();
        await pay();
        await expect
          .poll(query, PAYER)
          .toMatchObject({ state: 'paid', receipt: { amount: 1230, currency: attempt.currency } });
        const booked = { ...attempt, receipt: (await query()).receipt, receivedAt: Date.now(), refundNos: [] };
        const refunded = async () => (await gateway.returnsOf(booked)).refunded;
        expect(await refunded()).toBe(0);
        for (const [amount, total] of [
          [230, 230],
          [1000, 1230],
        ]) {
          const refund = { ...booked, amount, refundNo: `RF${newReference()}` };
          booked.refundNos.push(refund.refundNo);
          await expect.poll(() => gateway.refund(refund), PROVIDER).toBe('done');
          expect(await gateway.refund(refund)).toBe('done');
          await expect.poll(refunded, PROVIDER).toBe(total);
        }
        expect(await query()).toMatchObject({ state: 'closed', receipt: booked.receipt });
      },
    );
  });

  it.runIf(place.has('sms'))("Twilio takes a text, and refuses its test credentials' magic numbers", async () => {
    const { sms } = (await place.open()).config;
    // Only test credentials may send from this number, so no real text can go out.
    const send = (to) =>
      connectProviders({ sms: { ...sms, from: '+15005550006' } })
        .sms(to)
        .send(to, { text: 'Test' });
    await send('+14108675310');
    await expect(send(LANDLINE)).rejects.toMatchObject({ code: 'smsRefused' });
    await expect(send(BARRED_COUNTRY)).rejects.toThrow(CountryNotServed);
  });

  it.runIf(place.has('aliyunSms'))(
    'Alibaba Cloud knows the template, and refuses a bad number and a wrong key',
    async () => {
      const { aliyunSms } = (await place.open()).config;
      expect(await problemsOf({ aliyunSms })).toEqual([]);
      const sending = connectProviders({ aliyunSms }).sms('+861').send('+861', { code: '012345' });
      await expect(sending).rejects.toMatchObject({ code: 'smsRefused' });
      expect(await problemsOf({ aliyunSms: { ...aliyunSms, accessKeySecret: 'wrong' } })).toEqual([
        expect.stringContaining('refuses the credentials'),
      ]);
    },
  );

  it.runIf(place.has('sso'))('the sign-on provider takes the secret, and no other', async () => {
    const { sso } = (await place.open()).config;
    expect(await problemsOf({ sso })).toEqual([]);
    expect(await problemsOf({ sso: { ...sso, clientSecret: 'wrong' } })).toEqual([
      expect.stringContaining('SSO_CLIENT_SECRET'),
    ]);
  });

  it.runIf(place.has('mail') && place.mailbox)('the mail server takes a mail', async () => {
    expect(await problemsOf({ mail: (await place.open()).config.mail }, { mail: place.mailbox })).toEqual([]);
  });
});
