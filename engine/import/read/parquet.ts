import { IMPORT_LIMITS } from '../../../contract/data/imports/index.ts';
import { identifier, textLiteral } from '../../duckdb/index.ts';
import { readParquetSql } from '../../store/index.ts';
import type { Book, Reading } from './book.ts';
import { cellNames, refuseLongCell, refuseWideRow, type Grid } from './spool.ts';
import { damaged } from './zip.ts';

function textSql(column: string, type: string): string {
  if (/^(DOUBLE|FLOAT|DECIMAL\([\d, ]+\))$/.test(type)) {
    return `CASE WHEN isnan(${column}::DOUBLE) THEN NULL
      WHEN ${column} = trunc(${column}) AND abs(${column}::DOUBLE) < 1e18 THEN ${column}::BIGINT::VARCHAR
      ELSE chr(1) || ${column}::VARCHAR END`;
  }
  if (type === 'TIMESTAMP WITH TIME ZONE') return `make_timestamp(epoch_us(${column}))::VARCHAR || 'Z'`;
  if (type === 'BLOB') return `nullif(coalesce(try(decode(${column})), ${column}::VARCHAR), '')`;
  return `nullif(trim(replace(${column}::VARCHAR, chr(0), ''), ' ' || chr(9) || chr(10) || chr(13)), '')`;
}

export function openParquet({ scratch, file }: Reading): Book {
  async function load(): Promise<Grid> {
    const source = readParquetSql([file.path]).text;
    const columns = await scratch.rows<{ column_name: string; column_type: string }>(`DESCRIBE FROM ${source}`);
    if (columns.length > IMPORT_LIMITS.columns) refuseWideRow(file.name, 1);
    const table = scratch.newName('grid');
    const names = cellNames(columns.length);
    await scratch.run(`CREATE TABLE ${table} (line INTEGER, ${names.map((name) => `${name} VARCHAR`).join(', ')})`);
    await scratch.run(`INSERT INTO ${table} VALUES (1, ${columns.map((c) => textLiteral(c.column_name)).join(', ')})`);
    const cells = columns.map((c, index) => `${textSql(identifier(c.column_name), c.column_type)} AS c${index}`);
    await scratch.run(
      `INSERT INTO ${table} FROM (SELECT row_number() OVER () + 1, ${cells.join(', ')} FROM ${source})
       WHERE coalesce(${names.join(', ')}) IS NOT NULL`,
    );
    const { line } = await scratch.row<{ line: number | null }>(
      `SELECT min(line) AS line FROM ${table}
       WHERE greatest(${names.map((name) => `length(${name})`).join(', ')}) > ${IMPORT_LIMITS.cellLength}`,
    );
    if (line !== null) refuseLongCell(file.name, line);
    return { table, width: columns.length };
  }
  const fail = (error: unknown): never => {
    scratch.signal?.throwIfAborted();
    throw damaged(
      file,
      error instanceof Error && error.name !== 'AppError' ? error.message.replaceAll(file.path, file.name) : error,
    );
  };
  return { format: 'parquet', sheets: [{ name: null, hidden: false, load: () => load().catch(fail) }], warnings: [] };
}
