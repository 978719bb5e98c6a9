import { setImmediate as yieldToOthers } from 'node:timers/promises';
import type { DuckDBConnection } from '../duckdb/index.ts';
import { createInputTableSql, INPUT_COLUMNS, type InputColumn } from './columns.ts';

/** A record that needs no parsing. `date` is `YYYY-MM-DD`. */
export type InputRow = Partial<Record<InputColumn, string | number | null>>;

const COLUMNS = Object.keys(INPUT_COLUMNS) as InputColumn[];
const ROWS_PER_PAUSE = 5000;

/** Makes a table for `Change.add` from records in memory. `defaults` fills what a row leaves out. */
export async function loadInputTable(
  connection: DuckDBConnection,
  table: string,
  rows: Iterable<InputRow>,
  defaults: InputRow,
): Promise<void> {
  await connection.run(createInputTableSql(table));
  const appender = await connection.createAppender(table);
  let count = 0;
  try {
    for (const row of rows) {
      for (const name of COLUMNS) {
        const value = row[name] ?? defaults[name] ?? null;
        if (value === null) appender.appendNull();
        else appender.appendVarchar(String(value));
      }
      appender.endRow();
      if (++count % ROWS_PER_PAUSE === 0) await yieldToOthers();
    }
  } finally {
    appender.closeSync();
  }
}
