import { sql } from 'kysely';
import type { Db } from '../../engine/db/index.ts';

export type AnyRow = Record<string, unknown>;

/** Some rows hold a whole file, and a statement takes only so many values. */
const ROWS_AT_ONCE = 100;

/** Whole tables out of and into a database, whatever its format version. */
export interface BulkAccess {
  tables(db: Db): Promise<string[]>;
  /** Runs `work` on one unchanging state of the database, without holding up its writers. */
  reading<T>(db: Db, work: (snapshot: Db) => Promise<T>): Promise<T>;
  rowsOf(snapshot: Db, table: string): AsyncIterable<AnyRow[]>;
  /** Runs `work` in a transaction in which rows may come before those that they refer to. */
  loading(db: Db, work: (transaction: Db) => Promise<void>): Promise<void>;
  /** By table, the last id that was given out. Ids are never given twice, also after their rows are gone. */
  lastIds(db: Db): Promise<{ table: string; id: number }[]>;
  setLastId(db: Db, table: string, id: number): Promise<void>;
}

const namesFrom = async (db: Db, query: string): Promise<string[]> =>
  (await sql.raw<{ name: string }>(query).execute(db)).rows.map(({ name }) => name);

export const SQLITE_BULK: BulkAccess = {
  // Not the tables of a full-text index, which triggers fill.
  tables: (db) => namesFrom(db, "select name from pragma_table_list where type = 'table' and name not like 'sqlite_%'"),
  reading: (db, work) =>
    db.connection().execute(async (connection) => {
      await sql`begin deferred`.execute(connection);
      try {
        return await work(connection);
      } finally {
        await sql`rollback`.execute(connection);
      }
    }),
  async *rowsOf(snapshot, table) {
    for (let after: unknown = Number.MIN_SAFE_INTEGER; after !== undefined;) {
      const { rows } = await sql<AnyRow>`select rowid as row_place, * from ${sql.table(table)}
        where rowid > ${after} order by rowid limit ${sql.lit(ROWS_AT_ONCE)}`.execute(snapshot);
      after = rows.at(-1)?.row_place;
      if (rows.length > 0) yield rows.map(({ row_place, ...row }) => row);
    }
  },
  async loading(db, work) {
    await sql`pragma foreign_keys = off`.execute(db);
    try {
      await db.transaction().execute(work);
    } finally {
      await sql`pragma foreign_keys = on`.execute(db);
    }
  },
  lastIds: async (db) =>
    (await sql<{ table: string; id: number }>`select name as "table", seq as id from sqlite_sequence`.execute(db)).rows,
  async setLastId(db, table, id) {
    await sql`delete from sqlite_sequence where name = ${table}`.execute(db);
    await sql`insert into sqlite_sequence (name, seq) values (${table}, cast(${id} as integer))`.execute(db);
  },
};

export const POSTGRES_BULK: BulkAccess = {
  tables: (db) => namesFrom(db, 'select tablename as name from pg_tables where schemaname = current_schema()'),
  reading: (db, work) => db.transaction().setIsolationLevel('repeatable read').setAccessMode('read only').execute(work),
  async *rowsOf(snapshot, table) {
    await sql`declare copied no scroll cursor for select * from ${sql.table(table)}`.execute(snapshot);
    for (;;) {
      const { rows } = await sql<AnyRow>`fetch ${sql.lit(ROWS_AT_ONCE)} from copied`.execute(snapshot);
      if (rows.length === 0) break;
      yield rows;
    }
    await sql`close copied`.execute(snapshot);
  },
  loading: (db, work) =>
    db.transaction().execute(async (transaction) => {
      const { rows: keys } = await sql<{ owner: string; name: string; rule: string }>`
        select conrelid::regclass::text as owner, quote_ident(conname) as name, pg_get_constraintdef(oid) as rule
        from pg_constraint where contype = 'f' and connamespace = current_schema()::regnamespace`.execute(transaction);
      for (const { owner, name } of keys)
        await sql.raw(`alter table ${owner} drop constraint ${name}`).execute(transaction);
      await work(transaction);
      for (const { owner, name, rule } of keys)
        await sql.raw(`alter table ${owner} add constraint ${name} ${rule}`).execute(transaction);
    }),
  lastIds: async (db) =>
    (
      await sql<{
        table: string;
        id: number;
      }>`select regexp_replace(sequencename, '_id_seq$', '') as "table", last_value as id
        from pg_sequences where schemaname = current_schema() and last_value is not null`.execute(db)
    ).rows,
  async setLastId(db, table, id) {
    // SQLite notes a zero for a table that was written to and got no row.
    if (id > 0) await sql`select setval(pg_get_serial_sequence(${table}, 'id'), ${id})`.execute(db);
  },
};
