import { join } from 'node:path';
import { DuckDBInstance } from '@duckdb/node-api';
import { createInputTableSql, SEARCH_TEXT } from '../engine/store/index.ts';
import { FEWEST_IN_MARKET_FILE } from '../server/data/imports/index.ts';
import { openWorkspace } from '../server/storage/open-workspace.ts';
import { cached } from './cache.ts';
import { FIRST_REFERENCE, generatedRecordsSql, withDuck } from './records.ts';

export const DATASET = 'Customs';
const RECORDS_PER_IMPORT = 1_000_000;
const FORMAT = ['columns', 'names', 'new-records', 'segment-writer', 'roll-ups', 'word-index', 'market-file'].map(
  (name) => `engine/store/${name}.ts`,
);

/** The generator's columns under the store's names. */
const COLUMNS = `date, flow, reporter, partner, hs, product, description, importer, exporter, manufacturer, port,
  foreign_port, origin_place, transport, trade_mode, incoterm, quantity, unit, weight_kg, value_usd, value_basis, reference`;

/** Columns that no built-in field takes. */
const OTHER_COLUMNS = ['Duty paid USD', 'Broker', 'Tax number'];
const OTHER_CELLS = `[round(value_usd * 0.075, 2)::VARCHAR, 'Broker ' || hash(importer) % 60, '0' || hash(importer) % 1000000000]`;

const generated = (count: number, part?: [number, number]): string =>
  `(SELECT *, reference[2:]::INTEGER - ${FIRST_REFERENCE} AS id FROM (${generatedRecordsSql(count, part)}) AS generated(${COLUMNS}))`;

/** DuckDB's own file, with the generated records in the table `records`. They are sorted as a segment is, but all together, and have its text for searches. */
export async function baselineFile(count: number): Promise<string> {
  const dir = await cached(`baseline-${count}`, ['bench/workspace.ts'], async (folder) => {
    const instance = await DuckDBInstance.create(join(folder, 'baseline.duckdb'));
    const connection = await instance.connect();
    await connection.run(`CREATE TABLE records AS SELECT *, ${SEARCH_TEXT.text} AS search_text
      FROM (FROM ${generated(count)} ORDER BY hs, partner, date, id)`);
    await connection.run('CHECKPOINT');
    connection.closeSync();
    instance.closeSync();
  });
  return join(dir, 'baseline.duckdb');
}

/** A data folder with the same records, stored a million at a time as an import stores them, and as a server leaves them once imports pause. */
export async function storedWorkspace(count: number): Promise<string> {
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
        await duck.run(createInputTableSql('input'));
        await duck.run(`INSERT INTO input BY NAME
          SELECT * EXCLUDE (id), ${fileNo} AS file_no, id - ${start} + 2 AS line, '${DATASET}' AS dataset, 'day' AS date_precision,
            to_json(${OTHER_CELLS})::VARCHAR AS other_cells
          FROM ${generated(count, [start, Math.min(count, start + RECORDS_PER_IMPORT)])}`);
        await change.add(duck, 'input');
      });
      await change.commit({ userId: null, report: { files: [] } });
      await change.close();
    }
    await workspace.store.sortByMarket({ tempDir: workspace.tempDir, fewest: FEWEST_IN_MARKET_FILE });
    await workspace.store.indexWords(workspace);
    await workspace.close();
  });
}
