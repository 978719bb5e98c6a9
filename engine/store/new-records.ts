import { selectRows, type DuckDBConnection } from '../duckdb/index.ts';
import { sql, type Sql } from '../sql/index.ts';
import { IDS_PER_IMPORT, NAME_COLUMNS } from './columns.ts';
import { asciiNameKeySql, nameKey } from './names.ts';

const NAMES_PER_READ = 5000;
const NAMES = Object.keys(NAME_COLUMNS);

/** Makes a table of the key of each spelling in a column of the rows. */
async function createNameKeys(connection: DuckDBConnection, rows: Sql, name: string): Promise<Sql> {
  const keys = `store_${name}_keys`;
  const isAscii = sql`strlen(spelling) = length(spelling)`;
  await connection.run(
    sql`CREATE OR REPLACE TABLE store_spellings AS SELECT DISTINCT ${sql.id(name)} AS spelling FROM ${rows};
     CREATE OR REPLACE TABLE ${sql.id(keys)} AS
       SELECT spelling, ${asciiNameKeySql(sql`spelling`)} AS key FROM store_spellings WHERE ${isAscii};
     CREATE OR REPLACE TABLE store_spellings AS FROM store_spellings WHERE NOT ${isAscii}`.text,
  );
  for (let start = 0; ; start += NAMES_PER_READ) {
    const others = await selectRows<{ spelling: string }>(
      connection,
      sql`SELECT spelling FROM store_spellings WHERE rowid >= ${start} AND rowid < ${start + NAMES_PER_READ}`,
    );
    if (others.length === 0) return sql.id(keys);
    const appender = await connection.createAppender(keys);
    for (const { spelling } of others) {
      const key = nameKey(spelling);
      if (key === null) continue;
      appender.appendVarchar(spelling);
      appender.appendBigInt(key);
      appender.endRow();
    }
    appender.closeSync();
  }
}

/**
 * A query of input rows with their ids and name keys, which holds until the next call. Keys are made for one segment at a
 * time, so that memory does not grow with the names in a file. The rows have an `own_place`.
 */
export async function keyedRecords(connection: DuckDBConnection, rows: Sql, importId: number): Promise<Sql> {
  const [named] = await selectRows<Record<string, boolean | null>>(
    connection,
    sql`SELECT ${NAMES.map(sql.id).map((name) => sql`bool_or(${name} IS NOT NULL) AS ${name}`)} FROM ${rows}`,
  );
  const [keys, joins]: [Sql[], Sql[]] = [[], []];
  for (const name of NAMES) {
    const table = named?.[name] ? await createNameKeys(connection, rows, name) : undefined;
    keys.push(sql`${table ? sql`${table}.key` : 'NULL'} AS ${sql.id(name)}_key`);
    if (table) joins.push(sql`LEFT JOIN ${table} ON ${table}.spelling = input.${sql.id(name)}`);
  }
  return sql`SELECT input.*, ${importId * IDS_PER_IMPORT} + input.own_place AS id, ${importId} AS import_id, ${keys}
    FROM ${rows} AS input ${sql.join(joins, ' ')}`;
}
