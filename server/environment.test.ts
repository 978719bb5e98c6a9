import { expect, it } from 'vitest';
import { readEnvironment } from './environment.ts';

it('offers no service that is not set up', () => {
  expect(readEnvironment({ PORTOLAN_SMTP_URL: ' ' })).toEqual({});
});

it('reads a complete service', () => {
  const env = { PORTOLAN_SMS_ACCOUNT_SID: 'AC1', PORTOLAN_SMS_AUTH_TOKEN: 'secret', PORTOLAN_SMS_FROM: 'Shop' };
  expect(readEnvironment(env).sms).toEqual({
    url: 'https://api.twilio.com',
    accountSid: 'AC1',
    authToken: 'secret',
    from: 'Shop',
  });
});

it.each([
  [{ PORTOLAN_SMTP_URL: 'smtp://user:hunter2@mail.example' }, 'PORTOLAN_SMTP_FROM'],
  [{ PORTOLAN_SMTP_URL: 'user:hunter2@mail.example', PORTOLAN_SMTP_FROM: 'a@b.example' }, 'PORTOLAN_SMTP_URL'],
  [{ PORTOLAN_SSO_ISSUER: 'http://id.example', PORTOLAN_SSO_CLIENT_SECRET: 'hunter2' }, 'PORTOLAN_SSO_ISSUER'],
  [{ PORTOLAN_PUBLIC_URL: 'trade.example' }, 'PORTOLAN_PUBLIC_URL'],
  [{ PORTOLAN_TRUSTED_PROXIES: '10.0.0.0/8, everyone' }, 'PORTOLAN_TRUSTED_PROXIES'],
])('names the setting at fault in %j, without its value', (env, name) => {
  expect(() => readEnvironment(env)).toThrow(name);
  expect(() => readEnvironment(env)).not.toThrow('hunter2');
});
