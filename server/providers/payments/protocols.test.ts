import { sign } from 'node:crypto';
import { expect, it } from 'vitest';
import { sharedKeys } from '../../../simulators/payments/keys.ts';
import { MINUTE } from '../../../engine/runtime/clock.ts';
import { ForgedNotification } from './index.ts';
import { shopOf, skipTime } from './testing/shop.ts';

const keys = await sharedKeys();

it.each(['alipay', 'wechat'])(
  '%s believes no answer that is changed, unsigned or signed by another',
  async (method) => {
    const { paid, query, gatewayWith, wire } = await shopOf(method);
    const attempt = await paid({ amount: 77 });
    const misled = gatewayWith({ publicKey: keys.merchant.publicKey });
    await expect(misled.query(attempt, { mayCapture: true })).rejects.toThrow(/sign/);
    wire.after = (answer) => ({ ...answer, body: answer.body.replace(/(?<="total":|"0\.)77/, '99') });
    await expect(query(attempt)).rejects.toThrow(/sign/);
    wire.after = ({ status, body }) => ({ status, body });
    await expect(query(attempt)).rejects.toThrow();
  },
);

it.each(['wechat', 'card'])('%s refuses a notification that is played back later', async (method) => {
  const { paid, gateway } = await shopOf(method);
  const { notification } = await paid();
  skipTime(6 * MINUTE);
  await expect(gateway.readNotification(notification)).rejects.toThrow(ForgedNotification);
});

it('WeChat Pay takes the platform certificate too, and refuses a probe', async () => {
  const { paid, gatewayWith } = await shopOf('wechat');
  const { notification, receipt } = await paid();
  const switching = gatewayWith({
    publicKey: keys.merchant.publicKey,
    certificate: { serial: '5157F09E', publicKey: keys.provider.publicKey },
  });
  const headers = { ...notification.headers, 'wechatpay-serial': '5157F09E' };
  expect(await switching.readNotification({ ...notification, headers })).toMatchObject({ receipt });
  headers['wechatpay-signature'] = `WECHATPAY/SIGNTEST/${headers['wechatpay-signature']}`;
  await expect(switching.readNotification({ ...notification, headers })).rejects.toThrow(ForgedNotification);
});

it('Alipay reads a finished trade as paid, and refuses SHA-1', async () => {
  const { paid, gateway } = await shopOf('alipay');
  const { notification, receipt } = await paid();
  const { sign: signature, sign_type, ...fields } = Object.fromEntries(new URLSearchParams(String(notification.body)));
  const finished = { ...fields, trade_status: 'TRADE_FINISHED' };
  const text = Object.entries(finished)
    .map((field) => field.join('='))
    .join('&');
  const signedAs = (type, hash) => {
    const signed = sign(hash, Buffer.from(text), keys.provider.privateKey).toString('base64');
    const body = new URLSearchParams({ ...finished, sign_type: type, sign: signed });
    return gateway.readNotification({ headers: {}, body: Buffer.from(String(body)) });
  };
  expect(await signedAs('RSA2', 'sha256')).toMatchObject({ receipt });
  await expect(signedAs('RSA', 'sha1')).rejects.toThrow(ForgedNotification);
});

it('Alipay cannot close a code that nobody has scanned, and reports its payment', async () => {
  const { start, state, gateway, simulator } = await shopOf('alipay');
  const attempt = await start();
  await gateway.close(attempt);
  expect(await state(attempt)).toBe('waiting');
  await simulator.pay(attempt.reference);
  expect(await state(attempt)).toBe('paid');
});

it.each(['GBK', 'utf-8'])('Alipay reads a notification in %s', async (charset) => {
  const { start, simulator, news, notifications } = await shopOf('alipay');
  simulator.charset = charset;
  const { reference } = await start({ subject: '草甘膦 100% +' });
  await simulator.pay(reference);
  expect(String(notifications[0].body)).toContain(charset === 'GBK' ? '=%B2%DD%B8%CA' : '=%E8%8D%89');
  expect(news).toMatchObject([{ reference, receipt: { amount: 1230 } }]);
});

it('WeChat Pay is asked how a refund stands, and is sent it once', async () => {
  const { paid, gateway, simulator, wire } = await shopOf('wechat');
  const attempt = await paid();
  simulator.refunds = 'pending';
  await gateway.refund(attempt);
  simulator.refunds = 'done';
  expect(await gateway.refund(attempt)).toBe('done');
  expect(wire.calls.filter(({ method, path }) => method === 'POST' && path.includes('refund'))).toHaveLength(1);
});
