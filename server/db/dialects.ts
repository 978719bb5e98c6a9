import { toNamespacedPath } from 'node:path';
import Sqlite from 'better-sqlite3';
import {
  CompiledQuery,
  Kysely,
  PostgresDialect,
  sql,
  SqliteDialect,
  SqliteDriver,
  type CreateTableBuilder,
  type DatabaseConnection,
  type SqliteDatabase,
} from 'kysely';
import pg from 'pg';
import { POSTGRES_BULK, SQLITE_BULK, type BulkAccess } from './bulk-access.ts';
import type { Db, Tables } from '../../engine/db/index.ts';

/** The SQL that differs between SQLite and PostgreSQL. */
export interface SqlDialect {
  bulk: BulkAccess;
  addGeneratedId<Table extends string>(table: CreateTableBuilder<Table>): CreateTableBuilder<Table, 'id'>;
  hasTable(db: Db, name: string): Promise<boolean>;
  /** Settings that write to the database, and so wait until its format is known to be ours. */
  prepareForWriting(db: Db): Promise<void>;
  /** Keeps other processes from migrating until the transaction ends. */
  lockMigrations(transaction: Db): Promise<void>;
  /** Whether a release with an older format may be working in the database. The connection is of no use afterwards. */
  hasOlderUsers(db: Db): Promise<boolean>;
  /** Whether the database's own pages are in order. */
  isIntact(db: Db): Promise<boolean>;
}

export interface Connection {
  db: Db;
  dialect: SqlDialect;
}

export function isUniqueViolation(error: unknown): boolean {
  if (error instanceof Sqlite.SqliteError) return /^SQLITE_CONSTRAINT_(UNIQUE|PRIMARYKEY)$/.test(error.code);
  return error instanceof pg.DatabaseError && error.code === '23505';
}

export function isForeignKeyViolation(error: unknown): boolean {
  if (error instanceof Sqlite.SqliteError) return error.code === 'SQLITE_CONSTRAINT_FOREIGNKEY';
  return error instanceof pg.DatabaseError && error.code === '23503';
}

/** PostgreSQL ended this transaction to let another go on. */
export const isDeadlock = (error: unknown): boolean => error instanceof pg.DatabaseError && error.code === '40P01';

const BUSY_TIMEOUT_MS = 15_000;

// A plain BEGIN takes the write lock late, and then fails at once if another process wrote in between.
class ImmediateSqliteDriver extends SqliteDriver {
  override async beginTransaction(connection: DatabaseConnection): Promise<void> {
    await connection.executeQuery(CompiledQuery.raw('begin immediate'));
  }
}

// Switching the journal needs the file to itself, and SQLite does not wait for that as it does for other locks.
async function useWriteAheadLog(db: Db, triesLeft = 100): Promise<void> {
  try {
    await sql`pragma journal_mode = wal`.execute(db);
  } catch (error) {
    if (triesLeft === 0 || !(error instanceof Sqlite.SqliteError) || error.code !== 'SQLITE_BUSY') throw error;
    await new Promise((resolve) => setTimeout(resolve, 50));
    await useWriteAheadLog(db, triesLeft - 1);
  }
}

const KEPT_STATEMENTS = 200;

/** Every call runs the same few queries, and preparing one takes longer than running it. */
function keepingStatements(database: Sqlite.Database): SqliteDatabase {
  const kept = new Map<string, Sqlite.Statement>();
  return {
    close: () => database.close(),
    get inTransaction() {
      return database.inTransaction;
    },
    prepare(text) {
      const known = kept.get(text);
      if (known && !known.busy) return known;
      const statement = database.prepare(text);
      if (kept.size === KEPT_STATEMENTS) kept.clear();
      // A pragma may do its work when it is prepared.
      if (text.startsWith('select ')) kept.set(text, statement);
      return statement;
    },
  };
}

export function connectSqlite(file: string): Connection {
  // Node and DuckDB pass Windows's limit of 260 characters by themselves. SQLite needs the prefix, and adds "-journal".
  const path = file.length > 240 ? toNamespacedPath(file) : file;
  const database = new Sqlite(path, { timeout: BUSY_TIMEOUT_MS });
  const config = { database: keepingStatements(database) };
  // SQLite's own folds only A to Z, so a search for "école" would miss "École".
  database.function('lower', { deterministic: true }, (value: unknown) =>
    typeof value === 'string' ? value.toLowerCase() : value,
  );
  const dialect = new SqliteDialect(config);
  dialect.createDriver = () => new ImmediateSqliteDriver(config);
  return {
    db: new Kysely<Tables>({ dialect }),
    dialect: {
      bulk: SQLITE_BULK,
      addGeneratedId: (table) => table.addColumn('id', 'integer', (column) => column.primaryKey().autoIncrement()),
      hasTable: async (db, name) =>
        (await sql`select 1 from sqlite_master where type = 'table' and name = ${name}`.execute(db)).rows.length > 0,
      prepareForWriting: async (db) => {
        await useWriteAheadLog(db);
        await sql`pragma synchronous = full`.execute(db);
        await sql`pragma foreign_keys = on`.execute(db);
      },
      lockMigrations: () => Promise.resolve(),
      // With a write-ahead log, every open connection keeps a lock that shuts this one out.
      hasOlderUsers: async (db) => {
        try {
          for (const step of [
            'pragma busy_timeout = 0',
            'pragma locking_mode = exclusive',
            'begin exclusive',
            'commit',
          ])
            await sql.raw(step).execute(db);
          return false;
        } catch (error) {
          if (error instanceof Sqlite.SqliteError && error.code.startsWith('SQLITE_BUSY')) return true;
          throw error;
        }
      },
      isIntact: async (db) =>
        (await sql<{ integrity_check: string }>`pragma integrity_check(1)`.execute(db)).rows[0]?.integrity_check ===
        'ok',
    },
  };
}

const MIGRATION_LOCK = 7_067_452;

const CONNECTING_MS = 15_000;

export function connectPostgres(url: string, format: number, connections = 10): Connection {
  const types = new pg.TypeOverrides();
  types.setTypeParser(pg.types.builtins.INT8, Number);
  types.setTypeParser(pg.types.builtins.NUMERIC, Number);
  const pool = new pg.Pool({
    connectionString: url,
    application_name: `portolan ${format}`,
    types,
    max: connections,
    connectionTimeoutMillis: CONNECTING_MS,
    keepAlive: true,
  });
  // The pool replaces a connection that broke, idle or lent out. Without listeners, the error would end the process.
  pool.on('error', () => undefined);
  pool.on('connect', (client) => client.on('error', () => undefined));
  return {
    db: new Kysely<Tables>({ dialect: new PostgresDialect({ pool }) }),
    dialect: {
      bulk: POSTGRES_BULK,
      addGeneratedId: (table) => table.addColumn('id', 'bigserial', (column) => column.primaryKey()),
      hasTable: async (db, name) =>
        (await sql`select 1 from pg_tables where schemaname = current_schema() and tablename = ${name}`.execute(db))
          .rows.length > 0,
      prepareForWriting: () => Promise.resolve(),
      lockMigrations: async (transaction) => {
        await sql`select pg_advisory_xact_lock(${sql.lit(MIGRATION_LOCK)})`.execute(transaction);
      },
      // A server asks for jobs several times a second. The first release gave its connections no name.
      hasOlderUsers: async (db) =>
        (
          await sql`select 1 from pg_stat_activity where datname = current_database() and usename = current_user
            and application_name ~ '^(portolan .*)?$' and application_name <> current_setting('application_name')
            and backend_type = 'client backend' and (state <> 'idle' or state_change > now() - interval '5 seconds')`.execute(
            db,
          )
        ).rows.length > 0,
      isIntact: () => Promise.resolve(true),
    },
  };
}
