import { expect, it } from 'vitest';
import { moveToPostgres } from '../storage/index.ts';
import { accountsServer, outcome } from '../testing/accounts.ts';
import { apiClient, testConfig, testServer } from '../testing/workspace.ts';
import { createSample } from './index.ts';

async function sampleServer(overrides) {
  const config = await testConfig();
  await createSample({ dataDir: config.dataDir, rows: 200 });
  if (config.databaseUrl) await moveToPostgres(config.dataDir, config.databaseUrl);
  return testServer({ ...config, ...overrides });
}

const outcomesOf = async (client, headers) =>
  Promise.all(
    ['sampleInbox', 'sampleAccounts', 'sampleSignIn'].map(async (name) =>
      outcome(await client.envelope(name, { userName: 'admin' }, headers)),
    ),
  );
const SHUT = ['notFound', 'notFound', 'notFound'];

it("shows the sample's mail and switches among its own accounts", async () => {
  const { visitor, url } = await sampleServer();
  await visitor.call('sendEmailLoginCode', { email: 'buyer@sample.example' });
  await expect
    .poll(() => visitor.call('sampleInbox'), { timeout: 30_000 })
    .toMatchObject([{ to: 'buyer@sample.example' }]);
  const { access_token } = await visitor.call('sampleSignIn', { userName: 'buyer' });
  expect((await apiClient(url, access_token).call('profile')).userName).toBe('buyer');
  expect(outcome(await visitor.envelope('sampleSignIn', { userName: 'owner' }))).toBe('userNotFound');
  expect(await outcomesOf(visitor, { 'x-forwarded-for': '192.0.2.1' })).toEqual(SHUT);
});

it('keeps both shut on a real platform, and on a sample that is served to others', async () => {
  expect(await outcomesOf((await accountsServer()).visitor)).toEqual(SHUT);
  expect(await outcomesOf((await sampleServer({ publicUrl: 'https://demo.example' })).visitor)).toEqual(SHUT);
});

it("opens the desktop's sample only to the app, whose visitor token signs nobody in", async () => {
  const { visitor, url } = await sampleServer({ mode: 'local', visitorToken: 'pass' });
  expect(await outcomesOf(visitor)).toEqual(['unauthorized', 'unauthorized', 'unauthorized']);
  expect(await outcomesOf(apiClient(url, 'pass'))).toEqual(['ok', 'ok', 'ok']);
  expect((await apiClient(url, 'pass').envelope('getInfo')).code).toBe(401);
});
