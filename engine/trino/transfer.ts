import { DuckDBTypeId, type DuckDBType, type DuckDBValue } from '@duckdb/node-api';
import { identifier, selectRows, type DuckDBConnection } from '../duckdb/index.ts';
import { text } from './functions.ts';
import type { Relation } from './select.ts';

export interface TypedColumn {
  name: string;
  type: DuckDBType;
}

/** Trino takes statements of a million characters, and one may name a table several times. */
const MAX_SENT_ROWS = 20_000;
const SENT_TYPES = ['VARCHAR', 'BOOLEAN', 'DATE', 'INTEGER', 'BIGINT', 'DOUBLE'];

export async function describe(connection: DuckDBConnection, select: string): Promise<TypedColumn[]> {
  const prepared = await connection.prepare(select);
  try {
    return Array.from({ length: prepared.columnCount }, (_, place) => ({
      name: prepared.columnName(place),
      type: prepared.columnType(place),
    }));
  } finally {
    prepared.destroySync();
  }
}

/** One of the node's small tables, such as the exchange rates, as a constant for Trino. */
export async function asConstant(connection: DuckDBConnection, table: string): Promise<Relation | undefined> {
  const columns = await describe(connection, `FROM ${identifier(table)}`);
  if (!columns.every(({ type }) => SENT_TYPES.includes(type.toString()))) return undefined;
  const cells = columns.map(({ name }) => `${identifier(name)}::VARCHAR`);
  const rows = await selectRows<{ cells: DuckDBValue[] }>(
    connection,
    `SELECT [${cells.join(', ')}] AS cells FROM ${identifier(table)} LIMIT ${MAX_SENT_ROWS + 1}`,
  );
  if (rows.length > MAX_SENT_ROWS) return undefined;
  const selected = columns.map(({ type }, place) => `CAST(cells[${place + 1}] AS ${type.toString()}) AS c${place}`);
  // Trino compiles each row of a VALUES, and reads one JSON text at once.
  const json = text(JSON.stringify(rows.map((row) => row.cells)));
  return {
    sql: `SELECT ${selected.join(', ')} FROM UNNEST(CAST(json_parse(${json}) AS ARRAY(ARRAY(VARCHAR)))) AS sent (cells)`,
    columns: columns.map(({ name }) => ({ name })),
  };
}

/** Trino sends a struct without its names. */
export const isReceivable = ({ type }: TypedColumn): boolean => !/STRUCT|MAP/.test(type.toString());

/** Fills a table of the connection's own with Trino's answers, in their order. */
export async function receive(
  connection: DuckDBConnection,
  table: string,
  columns: TypedColumn[],
  pages: AsyncIterable<string>,
): Promise<void> {
  await connection.run(
    `CREATE OR REPLACE TEMP TABLE ${table} (${columns.map(({ name, type }) => `${identifier(name)} ${type.toString()}`).join(', ')})`,
  );
  const cells = columns.map(
    ({ type }, place) => `cells[${place + 1}]${type.typeId === DuckDBTypeId.LIST ? '::JSON' : ''}`,
  );
  const insert = `INSERT INTO ${table} SELECT ${cells.join(', ')}
    FROM (SELECT unnest(from_json($1::VARCHAR, '{"data": [["VARCHAR"]]}').data) AS cells)`;
  for await (const page of pages) await connection.run(insert, [page]);
}
