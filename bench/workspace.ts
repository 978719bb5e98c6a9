import { join } from 'node:path';
import { DuckDBInstance } from '@duckdb/node-api';
import { textLiteral } from '../engine/duckdb/index.ts';
import { createInputTableSql } from '../engine/store/index.ts';
import { openWorkspace } from '../server/storage/open-workspace.ts';
import { cached } from './cache.ts';
import { generatedRecordsSql, withDuck } from './records.ts';

export const DATASET = 'Customs';
const RECORDS_PER_IMPORT = 1_000_000;
const FORMAT = ['columns', 'names', 'new-records', 'segment-writer', 'roll-ups', 'word-index'].map(
  (name) => `engine/store/${name}.ts`,
);

/** The generator's columns under the store's names. */
const COLUMNS = `date, flow, reporter, partner, hs, product, description, importer, exporter, manufacturer, port,
  foreign_port, origin_place, transport, trade_mode, incoterm, quantity, unit, weight_kg, value_usd, value_basis, reference`;

/** Columns that no built-in field takes. */
const OTHER_COLUMNS = ['Duty paid USD', 'Broker', 'Tax number'];
const OTHER_CELLS = `[round(value_usd * 0.075, 2)::VARCHAR, 'Broker ' || hash(importer) % 60, '0' || hash(importer) % 1000000000]`;

/** DuckDB's own file, with the generated records in date order in the table `records`. */
export async function baselineFile(count: number): Promise<string> {
  const dir = await cached(`baseline-${count}`, [], async (folder) => {
    const instance = await DuckDBInstance.create(join(folder, 'baseline.duckdb'));
    const connection = await instance.connect();
    await connection.run(`CREATE TABLE records AS FROM (${generatedRecordsSql(count)}) AS generated(${COLUMNS})`);
    await connection.run('CHECKPOINT');
    connection.closeSync();
    instance.closeSync();
  });
  return join(dir, 'baseline.duckdb');
}

/** A data folder with the same records, stored a million at a time as an import stores them. */
export async function storedWorkspace(count: number): Promise<string> {
  const baseline = await baselineFile(count);
  return cached(`workspace-${count}`, [...FORMAT, 'bench/workspace.ts'], async (dataDir) => {
    const workspace = await openWorkspace({ dataDir });
    for (let start = 0; start < count; start += RECORDS_PER_IMPORT) {
      const change = await workspace.store.beginImport();
      const fileNo = change.addFile({
        name: `from-${start}.csv`,
        sheet: null,
        layout: null,
        otherColumns: OTHER_COLUMNS,
      });
      await withDuck(async (duck) => {
        await duck.run(`ATTACH ${textLiteral(baseline)} AS baseline (READ_ONLY); ${createInputTableSql('input')}`);
        await duck.run(`INSERT INTO input BY NAME
          SELECT *, ${fileNo} AS file_no, rowid - ${start} + 2 AS line, '${DATASET}' AS dataset, 'day' AS date_precision,
            to_json(${OTHER_CELLS})::VARCHAR AS other_cells
          FROM baseline.records WHERE rowid >= ${start} AND rowid < ${start + RECORDS_PER_IMPORT}`);
        await change.add(duck, 'input');
      });
      await change.commit({ userId: null, report: { files: [] } });
      await change.close();
    }
    await workspace.close();
  });
}
