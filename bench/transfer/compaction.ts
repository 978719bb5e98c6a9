import { deepStrictEqual } from 'node:assert';
import { cp, rm } from 'node:fs/promises';
import { join } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { importSettingsSchema } from '../../contract/data/imports/index.ts';
import { FEWEST_IN_MARKET_FILE, importFiles } from '../../server/data/imports/index.ts';
import { textLiteral } from '../../engine/duckdb/index.ts';
import { recordCount, type Snapshot } from '../../engine/store/index.ts';
import { openWorkspace } from '../../server/storage/open-workspace.ts';
import { cached, recordsFile } from '../cache.ts';
import { isWanted, scaled } from '../options.ts';
import { withDuck } from '../records.ts';
import { atMost, withinMemory, type Row } from '../row.ts';
import { duration, inTurn, size, timed } from '../timing.ts';
import { Session } from './api.ts';
import { temporaryFolder, workspaceOf } from './runs.ts';
import { viewRound } from './views.ts';

const RECORDS_PER_IMPORT = 1000;
/** "As fast", within the noise of timing. */
const TARGET = 1.1;

/** The same records as `workspaceOf`, from many files, one import each. No server has run, so nothing is compacted. */
function importedInPieces(imports: number): Promise<string> {
  return cached(`pieces-${imports}`, ['engine/store/*.ts', 'server/db/migrations/*.ts'], async (dataDir) => {
    const source = textLiteral(await recordsFile(imports * RECORDS_PER_IMPORT, 'parquet'));
    const workspace = await openWorkspace({ dataDir });
    const settings = importSettingsSchema.parse({ overlap: 'add', options: { set: { dataset: 'records' } } });
    await withDuck(async (duck) => {
      await duck.run(`CREATE TABLE records AS FROM ${source}`);
      for (let index = 0; index < imports; index++) {
        const name = `${index}.csv`;
        const path = join(dataDir, name);
        await duck.run(
          `COPY (FROM records LIMIT ${RECORDS_PER_IMPORT} OFFSET ${index * RECORDS_PER_IMPORT}) TO ${textLiteral(path)}`,
        );
        await importFiles(workspace, { files: [{ key: name, name, path }], settings, dryRun: false, userId: null });
        await rm(path);
      }
    }).finally(() => workspace.close());
  });
}

const isCompacted = ({ segments, marketFiles }: Snapshot): boolean =>
  segments.some(({ compaction }) => compaction) &&
  (marketFiles.length > 0 || recordCount(segments) < FEWEST_IN_MARKET_FILE);

async function untilCompacted(dataDir: string): Promise<void> {
  const workspace = await openWorkspace({ dataDir });
  try {
    for (let waited = 0; !isCompacted(await workspace.store.freshSnapshot()); waited++) {
      if (waited === 600) throw new Error('The server did not compact');
      await sleep(500);
    }
  } finally {
    await workspace.close();
  }
}

export async function compactionRows(): Promise<Row[]> {
  const imports = scaled(500);
  const name = `Views after ${imports} imports of ${size(RECORDS_PER_IMPORT)} records, against one import of them all`;
  if (!isWanted(name)) return [];
  await using folder = await temporaryFolder();
  await cp(await importedInPieces(imports), folder.path, { recursive: true });
  await using whole = await Session.open(await workspaceOf(imports * RECORDS_PER_IMPORT));
  await using pieces = await Session.open(folder.path);
  const { ms } = await timed(() => untilCompacted(folder.path));
  const { ratio, detail } = await inTurn({
    runs: 21,
    warmUps: 3,
    ours: (run) => viewRound(pieces.owner, run),
    baseline: (run) => viewRound(whole.owner, run),
    check: deepStrictEqual,
  });
  const row = atMost(name, ratio, TARGET, `${detail}, compacted ${duration(ms)} after the server started`);
  return [withinMemory(row, pieces.server.peakMemory())];
}
