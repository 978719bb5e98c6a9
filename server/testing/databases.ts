import { randomUUID } from 'node:crypto';
import { mkdtempSync, readFileSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import pg from 'pg';
import { onTestFinished } from 'vitest';
import { connectPostgres, connectSqlite, FORMAT_VERSION, migrate } from '../db/index.ts';

const newName = () => `test_${randomUUID().replaceAll('-', '')}`;

async function administer(server, statement) {
  const client = new pg.Client(`${server}/postgres`);
  await client.connect();
  await client.query(statement).finally(() => client.end());
}

/** Gives the address of a PostgreSQL database that goes when the test ends, before its files reach the disk. */
export async function createDatabase(server, template = 'template1') {
  const name = newName();
  await administer(server, `create database ${name} template ${template}`);
  onTestFinished(() => administer(server, `drop database ${name} with (force)`));
  return `${server}/${name}`;
}

const migrateAndClose = (connection) => migrate(connection).finally(() => connection.db.destroy());

async function migratePostgres(server) {
  const name = newName();
  await administer(server, `create database ${name}`);
  await migrateAndClose(connectPostgres(`${server}/${name}`, FORMAT_VERSION));
  return name;
}

async function migrateSqlite() {
  const dir = mkdtempSync(join(tmpdir(), 'portolan-test-'));
  try {
    const file = join(dir, 'template.sqlite');
    await migrateAndClose(connectSqlite(file));
    return readFileSync(file);
  } finally {
    rmSync(dir, { recursive: true, force: true });
  }
}

let postgres, sqlite;

/** The name of a migrated database, made once in a process. */
export const postgresTemplate = (server) => (postgres ??= migratePostgres(server));

/** The bytes of a migrated database, made once in a process. */
export const sqliteTemplate = () => (sqlite ??= migrateSqlite());
