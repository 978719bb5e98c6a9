import { spawnSync } from 'node:child_process';
import { appendFileSync, existsSync, mkdirSync, readFileSync, writeFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { sql } from 'kysely';
import { expect, inject, it, onTestFinished } from 'vitest';
import { DAY } from '../../engine/runtime/clock.ts';
import { connectSqlite, FORMAT_VERSION, migrate, storedFormat } from '../db/index.ts';
import { MIGRATIONS } from '../db/migrations/index.ts';
import { uploadTo } from '../testing/accounts.ts';
import { storeRecords, totalOf } from '../testing/records.ts';
import { line, order, recordsSeenBy, shopServer, SHIPMENTS } from '../testing/shop.ts';
import { apiClient, temporaryDir, testConfig, testServer, testWorkspace } from '../testing/workspace.ts';
import { openWorkspace } from './open-workspace.ts';
import { backUp, checkWorkspace, moveToPostgres, restore } from './index.ts';
import { connectTo } from './pairing.ts';

const onPostgres = it.runIf(inject('postgresUrl'));

async function everyRow(config) {
  const { db, dialect } = connectTo(config);
  const tables = {};
  for (const table of await dialect.bulk.tables(db)) {
    const { rows } = await sql`select * from ${sql.table(table)}`.execute(db);
    tables[table] = rows
      .filter(({ name }) => name !== 'workspaceId')
      .map((row) => JSON.stringify(row))
      .sort();
  }
  await db.destroy();
  return tables;
}

/** A running shop with a purchase and an upload. */
async function busyShop(config) {
  const shop = await shopServer(config);
  await shop.buy(shop.buyer);
  const { data: file } = await uploadTo(`${shop.url}/api/file/feedback`, shop.buyer, 'note.txt', 'A note');
  return { ...shop, file };
}

async function expectWorking(config, { buyer: { token } }) {
  const buyer = apiClient((await testServer(config)).url, token);
  expect(await recordsSeenBy(buyer)).toBe(3);
  // The first cart line is gone, and its id must not come back: it names the first order's submit.
  expect((await order(buyer, [{ item: line({ year: 2023 }) }])).status).toBe('pending');
}

it('restores over no work that was done before the first import', async () => {
  const config = await testConfig();
  const { db } = await testWorkspace(config);
  await db.insertInto('trade_rates').values({ currency: 'EUR', month: '2024-01', units_per_usd: 0.9 }).execute();
  const kept = join(import.meta.dirname, '..', 'testing', 'formats', 'format-13.zip');
  await expect(restore(config, kept)).rejects.toMatchObject({ code: 'restoreNeedsEmpty' });
});

it('restores a live backup whole, onto either database, and only into an empty workspace', async () => {
  const config = await testConfig();
  const shop = await busyShop(config);
  const path = join(temporaryDir(), 'backup.zip');
  await backUp(config, path);
  await expect(restore(config, path)).rejects.toMatchObject({ code: 'restoreNeedsEmpty' });
  await shop.close();

  for (const target of [await testConfig(), { dataDir: join(temporaryDir(), 'new'), databaseUrl: undefined }]) {
    await restore(target, path);
    const [restored, original] = [await everyRow(target), await everyRow(config)];
    // The running server went on proposing products and noting events.
    for (const table of ['users', 'orders', 'order_lines', 'payments', 'entitlements', 'trade_segments', 'attachments'])
      expect(restored[table], table).toEqual(original[table]);
    expect(readFileSync(join(target.dataDir, 'attachments', shop.file.id), 'utf8')).toBe('A note');
    await expectWorking(target, shop);
  }

  const bytes = readFileSync(path);
  bytes[bytes.lastIndexOf('PAR1') - 20] ^= 1;
  for (const content of [bytes, bytes.subarray(0, 5000), 'Not a zip']) {
    writeFileSync(path, content);
    const dataDir = temporaryDir();
    await expect(restore({ dataDir }, path)).rejects.toMatchObject({ code: 'notABackup' });
    expect(existsSync(join(dataDir, 'trade'))).toBe(false);
  }
});

it.each(['media/arriving', 'attachments/arriving', 'trade/set-aside/7.parquet'])(
  'backs up while %s is being written, and leaves it out',
  async (name) => {
    const config = await testConfig();
    const workspace = await testWorkspace(config);
    await storeRecords(workspace, [{ valueUsd: 1 }]);
    const { id } = await workspace.db.selectFrom('trade_imports').select('id').executeTakeFirstOrThrow();
    const listed = `trade/set-aside/${id}.parquet`;
    mkdirSync(dirname(join(config.dataDir, listed)), { recursive: true });
    writeFileSync(join(config.dataDir, listed), 'Of a finished import');
    const [file, path] = [join(config.dataDir, name), join(temporaryDir(), 'backup.zip')];
    mkdirSync(dirname(file), { recursive: true });
    writeFileSync(file, 'The start');
    const writing = setInterval(() => appendFileSync(file, 'and more'), 1);
    await backUp(config, path).finally(() => clearInterval(writing));
    const dataDir = temporaryDir();
    await restore({ dataDir }, path);
    expect([name, listed].map((one) => existsSync(join(dataDir, one)))).toEqual([false, true]);
  },
);

it('neither backs up nor passes a folder that holds no workspace', async () => {
  const config = await testConfig();
  const path = join(temporaryDir(), 'backup.zip');
  writeFileSync(path, 'The last good backup');
  await expect(backUp(config, path)).rejects.toMatchObject({ code: 'noWorkspace' });
  await expect(checkWorkspace(config)).rejects.toMatchObject({ code: 'noWorkspace' });
  expect(readFileSync(path, 'utf8')).toBe('The last good backup');
});

it('starts no new database beside the files of a lost one, which clean-up would delete', async () => {
  const config = await testConfig({ clock: { now: () => Date.now() + DAY } });
  const file = join(config.dataDir, 'media', 'replay');
  mkdirSync(dirname(file));
  writeFileSync(file, 'The only copy');
  const refusal = await testServer(config).then(
    (server) => server.close(),
    (error) => error,
  );
  expect(existsSync(file)).toBe(true);
  expect(refusal).toMatchObject({ code: 'databaseLost' });
  await expect(checkWorkspace(config)).rejects.toThrow();
});

it('upgrades no workspace that an older release has open', async () => {
  const config = await testConfig();
  const old = connectTo(config);
  await migrate(old, MIGRATIONS.slice(0, -1));
  if (config.databaseUrl) await sql`set application_name = ''`.execute(old.db);
  const polling = setInterval(() => void old.db.selectFrom('jobs').selectAll().execute(), 250);
  await expect(openWorkspace(config)).rejects.toMatchObject({ code: 'upgradeWhileInUse' });
  clearInterval(polling);
  expect(await storedFormat(old, FORMAT_VERSION)).toBe(FORMAT_VERSION - 1);
  await old.db.destroy();
  expect(await totalOf(await testWorkspace(config))).toMatchObject({ records: 0 });
});

it('restores again where a restore was killed, and opens nothing there before', async () => {
  const source = await testConfig();
  await storeRecords(await testWorkspace(source), SHIPMENTS);
  const { file } = await backUp(source, join(temporaryDir(), 'backup.zip'));
  const config = await testConfig();
  const moved = join(config.dataDir, 'trade', 'records', 'segment=half', 'records.parquet');
  mkdirSync(dirname(moved), { recursive: true });
  writeFileSync(moved, 'Moved before the kill');
  await expect(restore(config, file)).rejects.toMatchObject({ code: 'restoreNeedsEmpty' });
  writeFileSync(join(config.dataDir, 'restoring'), String(spawnSync(process.execPath, ['-v']).pid));
  await expect(openWorkspace(config)).rejects.toMatchObject({ code: 'restoreUnfinished' });
  await restore(config, file);
  expect(existsSync(moved)).toBe(false);
  expect(await totalOf(await testWorkspace(config))).toMatchObject({ records: SHIPMENTS.length });
});

it('leaves a workspace of the old format before it migrates', async () => {
  const config = await testConfig();
  const old = connectTo(config);
  await migrate(old, MIGRATIONS.slice(0, -1));
  await old.db.insertInto('trade_placeholders').values({ name: 'Unknown party' }).execute();
  await old.db.destroy();
  await testWorkspace(config);
  const kept = connectSqlite(join(config.dataDir, 'backups', `format-${FORMAT_VERSION - 1}`, 'portolan.sqlite'));
  onTestFinished(() => kept.db.destroy());
  expect(await storedFormat(kept, FORMAT_VERSION)).toBe(FORMAT_VERSION - 1);
  expect(await kept.db.selectFrom('trade_placeholders').selectAll().execute()).toEqual([{ name: 'Unknown party' }]);
});

onPostgres('moves a stopped workspace to PostgreSQL, and keeps folder and database together', async () => {
  const config = await testConfig();
  const { dataDir, databaseUrl } = config;
  const shop = await busyShop({ dataDir, databaseUrl: undefined });
  await expect(openWorkspace(config)).rejects.toMatchObject({ code: 'databaseNotMoved' });
  await expect(moveToPostgres(dataDir, databaseUrl)).rejects.toMatchObject({ code: 'workspaceBusy' });
  await shop.close();
  const before = await everyRow({ dataDir });
  await expect(moveToPostgres(dataDir, `${databaseUrl}_absent`)).rejects.toThrow(
    /PORTOLAN_DATABASE_URL.*does not exist/,
  );
  await moveToPostgres(dataDir, databaseUrl);
  expect(await everyRow(config)).toEqual(before);
  await expectWorking(config, shop);

  await expect(openWorkspace({ dataDir })).rejects.toMatchObject({ code: 'databaseElsewhere' });
  await expect(openWorkspace({ ...(await testConfig()), dataDir })).rejects.toMatchObject({
    code: 'databaseOfAnother',
  });
  await expect(openWorkspace({ databaseUrl, dataDir: temporaryDir() })).rejects.toMatchObject({
    code: 'databaseOfAnother',
  });
});
