import { DuckDBTypeId } from '@duckdb/node-api';
import { textLiteral, type DuckDBConnection } from '../duckdb/index.ts';
import { cellSql, type CellKind, type Sheet } from '../export/index.ts';
import { sql } from '../sql/index.ts';

const { TINYINT, SMALLINT, INTEGER, BIGINT, HUGEINT, UBIGINT, DECIMAL, FLOAT, DOUBLE } = DuckDBTypeId;

const kindOf = (type: DuckDBTypeId): CellKind =>
  [TINYINT, SMALLINT, INTEGER, BIGINT, HUGEINT, UBIGINT].includes(type)
    ? 'count'
    : [DECIMAL, FLOAT, DOUBLE].includes(type)
      ? 'amount'
      : 'text';

/** Runs the query into a table, and gives that as a sheet to export. */
export async function resultSheet(connection: DuckDBConnection, text: string, title: string): Promise<Sheet> {
  const prepared = await connection.prepare(text);
  const columns = Array.from({ length: prepared.columnCount }, (_, place) => {
    const [header, kind] = [prepared.columnName(place), kindOf(prepared.columnTypeId(place))];
    // Two columns of a query may have one name.
    const isRepeated = Array.from({ length: place }, (_, before) => prepared.columnName(before).toLowerCase()).includes(
      header.toLowerCase(),
    );
    return { name: isRepeated ? `${header} ${place + 1}` : header, header, kind, width: kind === 'text' ? 28 : 19 };
  });
  const cells = columns.map(({ name, kind }, place) => {
    const value = sql`#${place + 1}`;
    const cell = kind === 'text' ? sql`${value}::VARCHAR` : sql`CASE WHEN isfinite(${value}::DOUBLE) THEN ${value} END`;
    return sql`${cell} AS ${cellSql(name)}`;
  });
  const created = await connection.runAndReadAll(
    `CREATE TEMP TABLE result AS SELECT ${sql`${cells}`.text} FROM query(${textLiteral(text)})`,
  );
  const copy: Sheet['copy'] = (selected, target) =>
    connection.run(sql`COPY (SELECT ${selected} FROM result) TO ${target}`.text);
  return { title, columns, rows: Number(created.value(0, 0)), copy };
}
