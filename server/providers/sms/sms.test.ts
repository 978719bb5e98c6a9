import { expect, it } from 'vitest';
import { BARRED_COUNTRY } from '../../../simulators/sms.ts';
import { createUser } from '../../accounts/auth/index.ts';
import { accountsServer, outcome } from '../../testing/accounts.ts';
import { signedRequest } from './aliyun.ts';

const [MAINLAND, HONG_KONG] = ['+8613800138000', '+85251234567'];

async function texting(overrides) {
  const server = await accountsServer(overrides);
  const known = new Set();
  async function send(phone) {
    if (!known.has(phone))
      await createUser(server.workspace.db, 0, { username: phone, email: null, phone, phone_verified: 1, roles: [] });
    known.add(phone);
    return outcome(await server.visitor.envelope('sendPhoneCodeLogin', { phone }));
  }
  return { ...server, send };
}

it("signs as Alibaba Cloud's published example does", () => {
  const { headers } = signedRequest(
    {
      url: 'https://ecs.cn-shanghai.aliyuncs.com',
      accessKeyId: 'YourAccessKeyId',
      accessKeySecret: 'YourAccessKeySecret',
    },
    {
      action: 'RunInstances',
      version: '2014-05-26',
      date: '2023-10-26T10:22:32Z',
      nonce: '3156853299f313e23d1673dc12e1703d',
    },
    { RegionId: 'cn-shanghai', ImageId: 'win2019_1809_x64_dtc_zh-cn_40G_alibase_20230811.vhd' },
  );
  expect(headers.authorization).toMatch(/Signature=06563a9e1b43f5dfe96b81484da74bceab24a1d853912eee15083a6f0f3283c0$/);
});

it('texts mainland numbers through Alibaba Cloud and others through Twilio, and tells refusals apart', async () => {
  const { send, nextMessage, visitor, simulators, logged } = await texting();
  expect([await send(MAINLAND), await send(HONG_KONG)]).toEqual(['ok', 'ok']);
  const [, vCode] = /^【示例平台】\D*(\d{6})/.exec((await nextMessage(MAINLAND)).text);
  expect(outcome(await visitor.envelope('phoneCodeLogin', { phone: MAINLAND, vCode }))).toBe('ok');
  expect((await nextMessage(HONG_KONG)).text).toContain('Portolan');

  expect(await send(BARRED_COUNTRY)).toBe('smsCountryNotServed');
  const outcomes = [];
  for (const trouble of ['isv.MOBILE_NUMBER_ILLEGAL', 'isv.BUSINESS_LIMIT_CONTROL', 'isv.AMOUNT_NOT_ENOUGH']) {
    simulators.aliyunSms.trouble = trouble;
    outcomes.push(await send('+8613900139000'));
  }
  simulators.sms.trouble = 'down';
  expect([...outcomes, await send('+12025550188')]).toEqual(['smsRefused', 'smsTooMany', 'smsFailed', 'smsFailed']);
  expect(logged.join()).toMatch(/Geo permissions.*AMOUNT_NOT_ENOUGH.*HTTP 503/s);
});

it('blames the platform, and not the number, for a country that no service reaches', async () => {
  const twilioOnly = await texting({ aliyunSms: undefined });
  await createUser(twilioOnly.workspace.db, 0, { username: 'ops', email: null, roles: ['admin'] });
  expect(await twilioOnly.send(MAINLAND)).toBe('smsCountryNotServed');
  const [{ content }] = (await (await twilioOnly.as('ops')).call('getMsgNotification')).rows;
  expect(content.en).toContain('PORTOLAN_ALIYUN_SMS_');
  const aliyunOnly = await texting({ sms: undefined });
  expect([await aliyunOnly.send(MAINLAND), await aliyunOnly.send(HONG_KONG)]).toEqual(['ok', 'smsCountryNotServed']);
});
