import { DuckDBTypeId } from '@duckdb/node-api';
import type { ExportFormat } from '../../contract/analysis/exports/index.ts';
import { textLiteral, type DuckDBConnection } from '../duckdb/index.ts';
import { cellSql, type CellKind, type Sheet } from '../export/index.ts';
import { sql, type Sql } from '../sql/index.ts';

function kindOf(type: DuckDBTypeId): CellKind {
  const name = DuckDBTypeId[type];
  if (/INT(EGER)?$/.test(name)) return 'count';
  if (['DECIMAL', 'FLOAT', 'DOUBLE'].includes(name)) return 'amount';
  return name === 'DATE' ? 'day' : 'text';
}

/** Parquet keeps every type. A spreadsheet has no lists, and nothing infinite. */
function cellOf(value: Sql, kind: CellKind, format: ExportFormat): Sql {
  if (format === 'parquet') return value;
  if (kind === 'text') return sql`${value}::VARCHAR`;
  return sql`CASE WHEN isfinite(${kind === 'day' ? value : sql`${value}::DOUBLE`}) THEN ${value} END`;
}

/** Runs the query into a table, and gives that as a sheet to export. */
export async function resultSheet(connection: DuckDBConnection, text: string, format: ExportFormat): Promise<Sheet> {
  const prepared = await connection.prepare(text);
  const columns = Array.from({ length: prepared.columnCount }, (_, place) => {
    const [header, kind] = [prepared.columnName(place), kindOf(prepared.columnTypeId(place))];
    // Two columns of a query may have one name.
    const isRepeated = Array.from({ length: place }, (_, before) => prepared.columnName(before).toLowerCase()).includes(
      header.toLowerCase(),
    );
    return { name: isRepeated ? `${header} ${place + 1}` : header, header, kind, width: kind === 'text' ? 28 : 19 };
  });
  const cells = columns.map(
    ({ name, kind }, place) => sql`${cellOf(sql`#${place + 1}`, kind, format)} AS ${cellSql(name)}`,
  );
  const created = await connection.runAndReadAll(
    `CREATE TEMP TABLE result AS SELECT ${sql`${cells}`.text} FROM query(${textLiteral(text)})`,
  );
  const copy: Sheet['copy'] = (selected, target) =>
    connection.run(sql`COPY (SELECT ${selected} FROM result) TO ${target}`.text);
  return { title: 'SQL', columns, rows: Number(created.value(0, 0)), copy };
}
