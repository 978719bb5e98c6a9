import { AppError } from '../../contract/catalogue.ts';
import { openDuck } from '../../engine/duckdb/index.ts';
import { generateShipments } from '../../engine/sample/index.ts';
import { loadInputTable, type InputRow } from '../../engine/store/index.ts';
import { openWorkspace } from '../storage/open-workspace.ts';
import { isSample, type Workspace } from '../workspace.ts';
import { userIdOf } from '../accounts/auth/index.ts';
import { createCatalogue } from './catalogue.ts';
import { createContent } from './content.ts';
import { createForecasts } from './forecasts.ts';
import { createLeads } from './leads.ts';
import { ACCOUNTS, createPeople, DATASET } from './people.ts';
import { createWebinars } from './webinars.ts';

export const DEFAULT_SAMPLE_ROWS = 200_000;
export const SAMPLE_USER_NAMES = ACCOUNTS.map(({ username }) => username);

export interface SampleOptions {
  rows?: number;
  seed?: number;
  signal?: AbortSignal;
  onProgress?: (progress: number) => void;
}

export interface SampleReport {
  records: number;
  accounts: { username: string; role: string }[];
}

/** Fills an empty workspace with fictional trade and accounts, all or nothing. */
export async function fillSample(workspace: Workspace, options: SampleOptions = {}): Promise<SampleReport> {
  const { rows = DEFAULT_SAMPLE_ROWS, seed = 1, signal, onProgress } = options;
  const { db, store, clock, tempDir } = workspace;
  const change = await store.beginImport();
  const duck = await openDuck({ tempDir, memoryLimit: '2GB', onDisk: rows > 1_000_000 });
  const connection = await duck.instance.connect();
  try {
    const users = await db.selectFrom('users').select('id').limit(2).execute();
    if (change.snapshot.files.length > 0 || users.length > 1 || (await isSample(db)))
      throw new AppError('workspaceNotEmpty');

    function* shipments(): Generator<InputRow> {
      let line = 0;
      for (const shipment of generateShipments(rows, seed)) {
        if (line % 5000 === 0) {
          signal?.throwIfAborted();
          onProgress?.((0.7 * line) / rows);
        }
        shipment.line = ++line;
        yield shipment;
      }
    }
    const file = change.addFile({ name: DATASET, sheet: null, layout: null, otherColumns: [] });
    await loadInputTable(connection, 'sample', shipments(), { file_no: file, dataset: DATASET, date_precision: 'day' });
    await change.add(connection, 'sample', { onProgress: (done) => onProgress?.(0.7 + 0.29 * done) });
    signal?.throwIfAborted();
    await change.commit({
      userId: null,
      report: { files: [] },
      alongside: async (transaction) => {
        await transaction
          .insertInto('settings')
          .values({ name: 'sample', value: JSON.stringify({ rows, seed }) })
          .execute();
        await createCatalogue(transaction, clock.now(), await createPeople(transaction, clock.now()));
        await createContent(transaction, clock.now());
        await createWebinars({ ...workspace, db: transaction }, await userIdOf(transaction, 'buyer'));
        await createLeads(transaction, clock.now());
      },
    });
    await createForecasts(workspace, await userIdOf(db, 'buyer'));
    onProgress?.(1);
    return { records: rows, accounts: ACCOUNTS.map(({ username, role }) => ({ username, role })) };
  } finally {
    connection.closeSync();
    await duck.close();
    await change.close();
  }
}

export async function createSample({
  dataDir,
  ...options
}: SampleOptions & { dataDir: string }): Promise<SampleReport> {
  const workspace = await openWorkspace({ dataDir });
  try {
    return await fillSample(workspace, options);
  } finally {
    await workspace.close();
  }
}
