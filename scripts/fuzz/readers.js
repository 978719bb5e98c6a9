// Usage: node scripts/fuzz/readers.js [RUNS] [SEED]
// Damages good files at random and imports them. Each must be read, or refused with a message, and none may hang.
import { mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { Worker } from 'node:worker_threads';
import { AppError } from '../../contract/catalogue.ts';
import { importFiles } from '../../server/data/imports/index.ts';
import { openWorkspace } from '../../server/storage/open-workspace.ts';
import { damagedFiles } from './damage.js';

const HANG_MS = 60_000;
const [runs = 500, seed = 1] = process.argv.slice(2).map(Number);
const dir = mkdtempSync(join(tmpdir(), 'portolan-fuzz-'));
const path = join(dir, 'input');

// A loop that never yields would also stop a timer of this thread.
const watchdog = new Worker(new URL('watchdog.js', import.meta.url), { workerData: { limit: HANG_MS, path } });
const workspace = await openWorkspace({ dataDir: join(dir, 'workspace') });
const outcomes = {};
let run = 0;
for await (const bytes of damagedFiles(seed, runs, dir)) {
  writeFileSync(path, bytes);
  watchdog.postMessage(++run);
  const request = { files: [{ key: 'input', name: 'input', path }], settings: { options: {}, overrides: {} } };
  const outcome = await importFiles(workspace, { ...request, dryRun: true, userId: null }).then(
    ({ ready }) => (ready ? 'read' : 'asked'),
    (error) => {
      if (error instanceof AppError) return error.code;
      writeFileSync(`${path}-${run}`, bytes);
      console.error(`${path}-${run} crashed the importer: ${String(error).slice(0, 300)}`);
      return 'crashed';
    },
  );
  outcomes[outcome] = (outcomes[outcome] ?? 0) + 1;
}
await watchdog.terminate();
await workspace.close();
console.table(outcomes);
if (outcomes.crashed) process.exitCode = 1;
else rmSync(dir, { recursive: true });
