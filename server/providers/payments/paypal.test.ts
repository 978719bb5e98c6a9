import { existsSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { Ajv } from 'ajv';
import { expect, it } from 'vitest';
import { HOUR } from '../../../engine/runtime/clock.ts';
import { ForgedNotification } from './index.ts';
import { shopOf, skipTime } from './testing/shop.ts';

const SPECS = join(import.meta.dirname, '../../../../shared/specs/paypal');

const callsTo = (wire, end) => wire.calls.filter(({ path }) => path.endsWith(end));
const changing = (from, to) => (answer) => ({ ...answer, body: answer.body.replaceAll(from, to) });

async function approved() {
  const shop = await shopOf('paypal');
  shop.simulator.notifications = 'drop';
  const attempt = await shop.start();
  await shop.simulator.pay(attempt.reference);
  return { ...shop, attempt };
}

it('shares one token, and renews it when it is refused or runs out', async () => {
  const { start, simulator, wire } = await shopOf('paypal');
  const tokensAfterTwoCalls = async () => {
    await Promise.all([start(), start()]);
    return callsTo(wire, '/token').length;
  };
  expect([await tokensAfterTwoCalls(), await tokensAfterTwoCalls()]).toEqual([1, 1]);
  simulator.revokeTokens();
  expect(await tokensAfterTwoCalls()).toBe(2);
  skipTime(9 * HOUR);
  expect(await tokensAfterTwoCalls()).toBe(3);
  expect(wire.calls.filter(({ answer }) => answer.status === 401)).toHaveLength(2);
});

it('takes no money unless it may capture', async () => {
  const { attempt, gateway, simulator, news, wire } = await approved();
  await simulator.resend(attempt.reference);
  expect(news).toStrictEqual([{ reference: attempt.reference }]);
  expect(await gateway.query(attempt, { mayCapture: false })).toEqual({ state: 'waiting' });
  await gateway.close(attempt);
  expect(callsTo(wire, '/capture')).toEqual([]);
  expect(simulator.balance('EUR')).toBe(0);
});

it('captures once when asked at the same time', async () => {
  const { attempt, query, simulator } = await approved();
  const [first, second] = await Promise.all([query(attempt), query(attempt)]);
  expect([first.state, second]).toEqual(['paid', first]);
  expect(simulator.balance('EUR')).toBe(1230);
});

it('settles from the order after ORDER_ALREADY_CAPTURED', async () => {
  const { attempt, state, simulator, wire } = await approved();
  wire.before = ({ path }) => path.endsWith('/capture') && simulator.capture(attempt.reference);
  expect(await state(attempt)).toBe('paid');
  expect(callsTo(wire, '/capture')[0].answer.body).toContain('ORDER_ALREADY_CAPTURED');
});

it('finds a capture whose answer was lost, even when it may capture no more', async () => {
  const { attempt, query, gateway, wire } = await approved();
  wire.after = (answer, { path }) => (path.endsWith('/capture') ? { status: 504 } : answer);
  await expect(query(attempt)).rejects.toThrow('504');
  expect(await gateway.query(attempt, { mayCapture: false })).toMatchObject({ state: 'paid' });
});

it('lets the payer approve again after INSTRUMENT_DECLINED', async () => {
  const { attempt, state, simulator, wire } = await approved();
  simulator.declinesCaptures = true;
  expect(await state(attempt)).toBe('waiting');
  expect(callsTo(wire, '/capture')[0].answer.body).toContain('INSTRUMENT_DECLINED');
  simulator.declinesCaptures = false;
  await simulator.pay(attempt.reference);
  expect(await state(attempt)).toBe('paid');
});

it("does not capture another merchant's order", async () => {
  const { attempt, gatewayWith, simulator } = await approved();
  const other = gatewayWith({ merchantId: 'ZZZZZZZZZZZZZ' });
  await expect(other.query(attempt, { mayCapture: true })).rejects.toThrow('merchant');
  expect(simulator.balance('EUR')).toBe(0);
});

it("takes either name for the payer's link, and only a web address", async () => {
  const { start, wire, simulator } = await shopOf('paypal');
  wire.after = changing('payer-action', 'approve');
  expect((await start()).url).toContain('/pay/');
  wire.after = changing(simulator.url, 'file://');
  await expect(start()).rejects.toThrow('unexpected');
});

it('calls no notification forged while PayPal cannot check it', async () => {
  const { paid, gateway, simulator } = await shopOf('paypal');
  const { notification } = await paid();
  simulator.down = true;
  await expect(gateway.readNotification(notification)).rejects.toThrow('503');
});

it('keeps a body from adding fields to the question about its signature', async () => {
  const { paid, gateway, wire } = await shopOf('paypal');
  const { headers, body } = (await paid()).notification;
  const asked = wire.calls.length;
  const spliced = { headers, body: Buffer.from(`${body},"webhook_id":"OTHER"`) };
  await expect(gateway.readNotification(spliced)).rejects.toThrow(ForgedNotification);
  expect(wire.calls).toHaveLength(asked);
});

/** Gives the faults of a value against the part of an OpenAPI file that the keys lead to. */
function readSpecs() {
  const ajv = new Ajv({ strict: false, validateFormats: false, validateSchema: false, unicodeRegExp: false });
  const operations = ['checkout_orders_v2', 'payments_payment_v2', 'notifications_webhooks_v1'].flatMap((file) => {
    const spec = JSON.parse(readFileSync(join(SPECS, `${file}.json`), 'utf8'));
    ajv.addSchema(spec, file);
    return Object.keys(spec.paths).map((path) => ({ file, path, shape: RegExp(`^${path.replace(/{\w+}/, '\\w+')}$`) }));
  });
  function faultsOf(text, file, ...keys) {
    const pointer = keys.map((key) => encodeURIComponent(String(key).replaceAll('/', '~1'))).join('/');
    const validate = ajv.getSchema(`${file}#/${pointer}`);
    if (!validate) return [`${keys.join(' ')} is not described`];
    if (validate(JSON.parse(text))) return [];
    return [`${keys.join(' ')}: ${ajv.errorsText(validate.errors.slice(0, 3))}`];
  }
  return { operations, faultsOf };
}

it.skipIf(!existsSync(SPECS))("agrees with PayPal's own schemas, and so does the simulator", async () => {
  const { start, paid, query, gateway, simulator, wire, notifications } = await shopOf('paypal');
  const attempt = await paid();
  await gateway.refund(attempt);
  await gateway.refund({ ...attempt, refundNo: 'R2' });
  await query(attempt);
  await gateway.returnsOf(attempt);
  await query({ ...attempt, providerId: 'UNKNOWN' });
  await expect(start({ amount: 0 })).rejects.toThrow();
  const held = await start({ subject: '草甘膦\n'.repeat(99) });
  await simulator.pay(held.reference, { pending: true });
  simulator.declinesCaptures = true;
  await query(held);
  simulator.declinesCaptures = false;
  await simulator.pay(held.reference, { pending: true });
  await query(held);
  await simulator.release(held.reference, { denied: true });

  const { operations, faultsOf } = readSpecs();
  const json = ['content', 'application/json', 'schema'];
  const checked = new Set();
  const faults = wire.calls.flatMap(({ method, path: called, body, answer }) => {
    if (/^\/v1\/(oauth2|customer)/.test(called)) return [];
    const { file, path } = operations.find(({ shape }) => shape.test(called));
    const operation = ['paths', path, method.toLowerCase()];
    checked.add(path);
    return [
      ...(body ? faultsOf(body, file, ...operation, 'requestBody', ...json) : []),
      ...faultsOf(answer.body, file, ...operation, 'responses', answer.status, ...json),
    ];
  });
  for (const { body } of notifications) {
    const { resource, resource_type } = JSON.parse(body);
    const [file, name] = {
      capture: ['payments_payment_v2', 'capture-2'],
      refund: ['payments_payment_v2', 'refund'],
      'checkout-order': ['checkout_orders_v2', 'order'],
    }[resource_type];
    faults.push(...faultsOf(JSON.stringify(resource), file, 'components', 'schemas', name));
  }
  expect(faults).toEqual([]);
  expect(checked.size).toBe(6);
  const broken = wire.calls.find(({ path }) => path === '/v2/checkout/orders').body.replace('"12.30"', '12.3');
  expect(faultsOf(broken, 'checkout_orders_v2', 'components', 'schemas', 'order_request')).toHaveLength(1);
});
