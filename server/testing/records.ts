import { monthSpan, precisionOf } from '../../contract/trade/periods.ts';
import { openDuck } from '../../engine/duckdb/index.ts';
import { EVERYTHING, openReader, runQuery } from '../../engine/query/index.ts';
import { loadInputTable } from '../../engine/store/index.ts';

const snakeCase = (name) => name.replace(/[A-Z]/g, (capital) => `_${capital.toLowerCase()}`);

/** Runs `work` with a change to the store and a connection to prepare its tables on. */
export async function withChange(workspace, work) {
  const change = await workspace.store.beginImport();
  const duck = await openDuck({ tempDir: workspace.tempDir, maxThreads: 1 });
  const connection = await duck.instance.connect();
  try {
    return await work(change, connection);
  } finally {
    connection.closeSync();
    await duck.close();
    await change.close();
  }
}

/** Writes records, given with the fields' own names and a day or a period's key as `date`. */
export async function stageRecords(change, connection, records) {
  const rows = records.map(({ date = '2024-01', ...fields }, index) => ({
    line: index + 2,
    date: date.length === 10 ? date : `${monthSpan(date).from}-01`,
    date_precision: date.length === 10 ? 'day' : precisionOf(date),
    ...Object.fromEntries(Object.entries(fields).map(([name, value]) => [snakeCase(name), value])),
  }));
  const file = change.addFile({ name: 'test.csv', sheet: null, layout: null, otherColumns: [] });
  await loadInputTable(connection, 'input', rows, { file_no: file, dataset: 'Test', flow: 'import' });
  await change.add(connection, 'input');
}

/** Stores records as one import, which may retire others by their ids. Gives the import's id. */
export function storeRecords(workspace, records, { retiring = [] } = {}) {
  return withChange(workspace, async (change, connection) => {
    await stageRecords(change, connection, records);
    if (retiring.length > 0) {
      await connection.run(`CREATE TABLE retiring AS SELECT unnest([${retiring.join()}])::BIGINT AS id`);
      await change.retire(connection, 'retiring');
    }
    return change.commit({ userId: null, report: { files: [] } });
  });
}

export async function readerOf(workspace, entitlement = EVERYTHING) {
  return openReader(workspace.viewEngine, await workspace.store.snapshot(), entitlement);
}

export async function totalOf(workspace, query = {}) {
  return (await runQuery(await readerOf(workspace), query)).total;
}
