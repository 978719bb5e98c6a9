import { readdirSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { describe, expect, it, onTestFinished } from 'vitest';
import { testConfig } from '../testing/workspace.ts';
import { openWorkspace } from '../storage/open-workspace.ts';
import { connectPostgres, connectSqlite } from './dialects.ts';
import { openDatabase } from '../storage/open-database.ts';
import { articlesWithWords, FORMAT_VERSION } from './index.ts';
import { migrate } from './migrate.ts';
import { MIGRATIONS } from './migrations/index.ts';

function connect({ dataDir, databaseUrl }) {
  const connection = databaseUrl
    ? connectPostgres(databaseUrl, FORMAT_VERSION)
    : connectSqlite(join(dataDir, 'portolan.sqlite'));
  onTestFinished(() => connection.db.destroy());
  return connection;
}

const ledger = (db) => db.selectFrom('migrations').selectAll().orderBy('id').execute();
const filesOf = (dir) => readdirSync(dir).map((name) => [name, readFileSync(join(dir, name)).toString('base64')]);
const later = {
  name: 'later',
  up: ({ db }) => db.schema.createTable('later').addColumn('id', 'integer').execute(),
};

describe('migrations', () => {
  it('bring a workspace of any earlier format up to date, with what it holds', async () => {
    for (let format = 1; format <= FORMAT_VERSION; format++) {
      const connection = connect(await testConfig());
      await migrate(connection, MIGRATIONS.slice(0, format));
      await connection.db.insertInto('settings').values({ name: 'kept', value: '大豆' }).execute();
      await migrate(connection);
      expect(await ledger(connection.db)).toEqual(MIGRATIONS.map(({ name }, index) => ({ id: index + 1, name })));
      expect(await connection.db.selectFrom('settings').selectAll().execute()).toEqual([
        { name: 'kept', value: '大豆' },
      ]);
    }
  });

  it('apply all or nothing', async () => {
    const connection = connect(await testConfig());
    await migrate(connection);
    const broken = { name: 'broken', up: () => Promise.reject(new Error('broken step')) };
    await expect(migrate(connection, [...MIGRATIONS, later, broken])).rejects.toThrow('broken step');
    expect(await ledger(connection.db)).toHaveLength(FORMAT_VERSION);
    expect(await connection.dialect.hasTable(connection.db, 'later')).toBe(false);
  });

  it('refuse a newer workspace and leave it untouched', async () => {
    const config = await testConfig();
    const newer = connect(config);
    await migrate(newer, [...MIGRATIONS, later]);
    await newer.db.destroy();
    const before = filesOf(config.dataDir);

    await expect(openWorkspace(config)).rejects.toMatchObject({
      code: 'workspaceTooNew',
      params: { found: FORMAT_VERSION + 1, supported: FORMAT_VERSION },
    });
    expect(filesOf(config.dataDir)).toEqual(before);
    expect(await ledger(connect(config).db)).toHaveLength(FORMAT_VERSION + 1);
  });

  it('keep times and counts past 32 bits', async () => {
    const db = await openDatabase(await testConfig());
    onTestFinished(() => db.destroy());
    await db
      .updateTable('counters')
      .set({ value: 2 ** 52 })
      .where('name', '=', 'event')
      .execute();
    expect(await db.selectFrom('counters').select('value').where('name', '=', 'event').execute()).toEqual([
      { value: 2 ** 52 },
    ]);
  });
});

it('names a workspace whose database is not one', async () => {
  const { dataDir } = await testConfig();
  writeFileSync(join(dataDir, 'portolan.sqlite'), 'This is a letter, and no database. '.repeat(40));
  await expect(openWorkspace({ dataDir })).rejects.toMatchObject({ code: 'workspaceUnreadable' });
});

it("indexes an earlier release's articles, and guards their pictures", async () => {
  const connection = connect(await testConfig());
  const { db } = connection;
  await migrate(connection, MIGRATIONS.slice(0, 14));
  const [inText, elsewhere] = [crypto.randomUUID(), crypto.randomUUID()];
  for (const id of [inText, elsewhere])
    await db.insertInto('pictures').values({ id, content_type: 'image/png', base64: '' }).execute();
  const content = JSON.stringify({
    type: 'doc',
    content: [{ type: 'image', attrs: { src: `/api/file/picture/${inText}` } }],
  });
  const texts = { search_title: ' coffee', search_summary: '', search_body: ' 巴西咖啡出口' };
  await db
    .insertInto('articles')
    .values({ ...texts, content_en: content, content_zh: content })
    .execute();
  await migrate(connection);
  const found = async (column) => [...(await articlesWithWords(db, column, ['coff', '咖啡']))];
  expect([await found('words_whole'), await found('words_head')]).toEqual([[1], []]);
  expect(await db.selectFrom('pictures').select('id').where('in_article', '=', 1).execute()).toEqual([{ id: inText }]);
  expect(await db.selectFrom('article_pictures').selectAll().execute()).toEqual([
    { article_id: 1, picture_id: inText },
  ]);
});
