import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { createInterface } from 'node:readline';
import { expect, it, onTestFinished } from 'vitest';
import { environmentOf, startSimulators } from '../../../simulators/index.ts';
import { CLI } from '../../testing/built-cli.ts';
import { storeRecords } from '../../testing/records.ts';
import { lastReference, openShop, order, PATIENCE, recordsSeenBy, SHIPMENTS, startPaying } from '../../testing/shop.ts';
import { apiClient, testConfig, testWorkspace } from '../../testing/workspace.ts';
import { createUser, issueToken } from '../../accounts/auth/index.ts';

it('delivers once after the server was killed between capture and delivery', async () => {
  let url;
  const simulators = await startSimulators(() => url);
  onTestFinished(() => simulators.close());
  const { paypal } = simulators.payments;
  paypal.notifications = 'drop';
  const config = await testConfig();
  const workspace = await testWorkspace(config);
  const { db } = workspace;
  await storeRecords(workspace, SHIPMENTS);
  const tokenOf = async (username, ...roles) =>
    (await issueToken(workspace, await createUser(db, 0, { username, email: null, roles }))).token;
  const [admin, buyer] = [await tokenOf('admin', 'admin'), await tokenOf('buyer')];

  async function serve() {
    const env = { ...process.env, ...environmentOf(simulators.config), PORTOLAN_DATABASE_URL: config.databaseUrl };
    const child = spawn(process.execPath, [CLI, 'serve', '--port', '0', '--json', '--data', workspace.dataDir], {
      env,
      stdio: ['ignore', 'pipe', 'ignore'],
    });
    const exited = once(child, 'exit');
    const kill = async () => void (child.kill('SIGKILL'), await exited);
    onTestFinished(kill);
    url = JSON.parse((await once(createInterface(child.stdout), 'line'))[0]).url;
    return kill;
  }

  const kill = await serve();
  await openShop(apiClient(url, admin));
  const placed = await order(apiClient(url, buyer), undefined, { currencyCode: 'USD' });
  await startPaying(apiClient(url, buyer), placed, 'paypal');
  const reference = await lastReference(workspace);
  await kill();
  // As if the server's capture had reached PayPal, and the answer had found nobody.
  await paypal.pay(reference);
  await paypal.capture(reference);
  expect(await db.selectFrom('payments').selectAll().execute()).toEqual([]);

  await serve();
  await expect.poll(() => recordsSeenBy(apiClient(url, buyer)), PATIENCE).toBe(3);
  expect(await db.selectFrom('payments').select(['amount', 'status']).execute()).toEqual([
    { amount: paypal.balance('USD'), status: 'applied' },
  ]);
  expect(await db.selectFrom('entitlements').select('id').execute()).toHaveLength(1);
});
