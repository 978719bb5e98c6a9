import { readdirSync } from 'node:fs';
import { join } from 'node:path';
import { expect, it } from 'vitest';
import { FORMAT_VERSION } from '../db/index.ts';
import { setPassword } from '../accounts/auth/index.ts';
import { accountsServer, PASSWORD } from '../testing/accounts.ts';
import { storeRecords } from '../testing/records.ts';
import { line, order, shopServer } from '../testing/shop.ts';
import { movableClock, testConfig } from '../testing/workspace.ts';
import { backUp, checkWorkspace, restore } from './index.ts';

/** One backup for each released format. They are never changed or removed: every later release must open them. */
const KEPT = join(import.meta.dirname, '..', 'testing', 'formats');
const MADE_AT = Date.UTC(2026, 11, 25);

function clockAt(time) {
  const clock = movableClock();
  clock.advance(time - Date.now());
  return clock;
}

it.runIf(process.env.PORTOLAN_KEEP_FORMAT)('keeps a fictional workspace of this format', async () => {
  const config = await testConfig({ clock: clockAt(MADE_AT) });
  const { workspace, buyer, buy, admin } = await shopServer(config);
  await storeRecords(workspace, [
    { date: '2023', partner: 'NA', exporter: '示例贸易有限公司', value: 700, currency: 'CNY' },
  ]);
  await buy(buyer);
  await order(buyer, [{ item: line({ year: 2023 }) }]);
  await setPassword(workspace, buyer.userId, PASSWORD);
  await backUp(config, join(KEPT, `format-${FORMAT_VERSION}.zip`));
  expect((await admin.call('orderList')).total).toBe(2);
});

it('has a kept workspace of the present format', () => {
  expect(readdirSync(KEPT)).toContain(`format-${FORMAT_VERSION}.zip`);
});

it.each(readdirSync(KEPT))('opens %s with its records, users and orders', async (name) => {
  const config = await testConfig({ clock: clockAt(MADE_AT + 60_000) });
  await restore(config, join(KEPT, name));
  const { owner, login, clientOf } = await accountsServer(config);
  expect((await owner.call('query', {})).total).toMatchObject({
    records: 7,
    valueUsd: 663,
    weightKg: 60,
    unconverted: { CNY: 700 },
  });
  const byExporter = await owner.call('query', {
    by: ['exporter'],
    filter: { include: { exporter: ['secret alpha', '示例贸易有限公司'] } },
  });
  expect(byExporter.rows.map(({ keys, figures }) => [keys[0], figures.records])).toEqual([
    ['Secret Alpha', 2],
    ['示例贸易有限公司', 1],
  ]);

  const buyer = clientOf((await login('buyer', PASSWORD)).data);
  expect((await buyer.call('query', {})).total).toMatchObject({ records: 3, valueUsd: 307 });
  expect((await buyer.call('myOrders')).rows).toMatchObject([
    { status: 'pending' },
    { status: 'paid', total: 100_000, deliveryStatus: 'delivered' },
  ]);
  expect((await checkWorkspace(config)).faults).toEqual([]);
});
