import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, it } from 'vitest';
import { readEnvironment } from '../testing/settings.ts';
import { temporaryDir } from '../testing/workspace.ts';
import { readPlatformSettings } from './platform.ts';
import { readProviders } from './providers.ts';
import { Settings } from './source.ts';
import { readWorkspaceSettings } from './workspace.ts';

it('offers no service that is not set up', () => {
  expect(readProviders(new Settings({ PORTOLAN_SMTP_URL: ' ' }))).toEqual({});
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
  [{ PORTOLAN_SMTP_URL: 'smtp://user:hunter2%@mail.example', PORTOLAN_SMTP_FROM: 'a@b.example' }, 'PORTOLAN_SMTP_URL'],
  [{ PORTOLAN_SSO_ISSUER: 'http://id.example', PORTOLAN_SSO_CLIENT_SECRET: 'hunter2' }, 'PORTOLAN_SSO_ISSUER'],
  [{ PORTOLAN_PUBLIC_URL: 'trade.example' }, 'PORTOLAN_PUBLIC_URL'],
  [{ PORTOLAN_TRUSTED_PROXIES: '10.0.0.0/8, everyone' }, 'PORTOLAN_TRUSTED_PROXIES'],
  [{ PORTOLAN_TRUSTED_PROXIES: '10.0.0.0/33' }, 'PORTOLAN_TRUSTED_PROXIES'],
  [{ PORTOLAN_PORT: '80a' }, 'PORTOLAN_PORT'],
  [{ PORTOLAN_SANDBOX: 'hunter2' }, 'PORTOLAN_SANDBOX'],
  [{ PORTOLAN_CONFIG: 'absent.env' }, 'PORTOLAN_CONFIG'],
])('names the setting at fault in %j, without its value', (env, name) => {
  expect(() => readEnvironment(env)).toThrow(name);
  expect(() => readEnvironment(env)).not.toThrow('hunter2');
});

it('takes a file, lets the environment win, and names a misspelt setting', () => {
  const file = join(temporaryDir(), 'portolan.env');
  const lines = [
    '# Saved by PowerShell',
    'PORTOLAN_PORT=9000',
    'PORTOLAN_HOST="0.0.0.0"',
    'PORTOLAN_DATABSE_URL=postgres://x',
  ];
  writeFileSync(file, Buffer.from(`\ufeff${lines.join('\r\n')}`, 'utf16le'));
  const settings = new Settings({ PORTOLAN_CONFIG: file, PORTOLAN_PORT: '9001', PORTOLAN_HOST: '' });
  expect(readPlatformSettings(settings)).toMatchObject({ port: 9001, host: '0.0.0.0' });
  expect(readWorkspaceSettings(settings).databaseUrl).toBeUndefined();
  expect(() => settings.refuseUnknown()).toThrow('PORTOLAN_DATABSE_URL');
  expect(() => readWorkspaceSettings(new Settings({ PORTOLAN_DATABASE_URL: 'mysql://x' }))).toThrow(
    'PORTOLAN_DATABASE_URL',
  );
});

it('reads where Trino is', () => {
  const read = (env) => readWorkspaceSettings(new Settings(env)).trino;
  expect(read({})).toBeUndefined();
  const [url, password] = ['https://trino.example:8443/Hive/trade', 'hunter2'];
  expect(read({ PORTOLAN_TRINO_URL: url, PORTOLAN_TRINO_PASSWORD: password })).toEqual({
    url: 'https://trino.example:8443',
    user: 'portolan',
    password,
    catalog: 'hive',
    schema: 'trade',
  });
  expect(() => read({ PORTOLAN_TRINO_URL: 'https://trino.example' })).toThrow('PORTOLAN_TRINO_URL');
  expect(() => read({ PORTOLAN_TRINO_USER: 'me' })).toThrow('PORTOLAN_TRINO_URL');
  expect(() => read({ PORTOLAN_TRINO_URL: url.replace('https', 'http'), PORTOLAN_TRINO_PASSWORD: password })).toThrow(
    'PORTOLAN_TRINO_PASSWORD',
  );
});

it.each([
  [{ PORTOLAN_STRIPE_SECRET_KEY: 'sk_live_1' }, undefined],
  [{ PORTOLAN_STRIPE_SECRET_KEY: 'sk_test_1' }, 'STRIPE_SECRET_KEY'],
  [{ PORTOLAN_STRIPE_SECRET_KEY: 'sk_live_1', PORTOLAN_STRIPE_URL: 'http://127.0.0.1:9' }, 'STRIPE_URL'],
  [{ PORTOLAN_STRIPE_SECRET_KEY: 'sk_live_1', PORTOLAN_STRIPE_URL: 'https://api.sandbox.example' }, 'STRIPE_URL'],
])('tells a simulator or a test mode in %j', (env, name) => {
  expect(readEnvironment({ PORTOLAN_STRIPE_WEBHOOK_SECRET: 'whsec_1', ...env }).simulatedBy).toBe(name);
});
