import { mkdtemp, rm } from 'node:fs/promises';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { monitorEventLoopDelay } from 'node:perf_hooks';
import { readerOf, storeRecords } from '../server/testing/records.ts';
import { findMatches } from '../engine/names/index.ts';
import { generateSpellings, score } from '../engine/names/testing/spellings.ts';
import { openWorkspace } from '../server/storage/open-workspace.ts';
import { atLeast, atMost, note, type Row } from './row.ts';

const NAMES = 200_000;
const SEED = 2025;
const MINUTE_MS = 60_000;

/** Stores generated spellings as records, and searches them as the Names page does. */
export async function nameRows(): Promise<Row[]> {
  const spellings = generateSpellings(NAMES, SEED);
  const dataDir = await mkdtemp(join(tmpdir(), 'portolan-bench-'));
  const workspace = await openWorkspace({ dataDir });
  try {
    note(`Storing ${spellings.length} names`);
    const records = spellings.flatMap(({ name, records }) =>
      Array.from({ length: records }, () => ({ exporter: name, valueUsd: 1 })),
    );
    await storeRecords(workspace, records);
    const reader = await readerOf(workspace);

    const pauses = monitorEventLoopDelay();
    pauses.enable();
    const start = performance.now();
    const matches = await findMatches(reader, 'company');
    const took = performance.now() - start;
    pauses.disable();

    const groups = matches.map(({ members }) => members.flatMap((member) => member.spellings));
    const { precision, recall, right, suggested, wanted } = score(spellings, groups);
    const timing = `${(took / 1000).toFixed(1)} s for ${matches.length} groups; longest pause ${Math.round(pauses.max / 1e6)} ms`;
    return [
      atLeast('Name matching: precision', precision, 0.98, `${right} of ${suggested} suggested pairs are one company`),
      atLeast('Name matching: recall', recall, 0.9, `${right} of ${wanted} true pairs are suggested`),
      atMost('Suggestions for 200,000 names, in minutes', took / MINUTE_MS, 1, timing),
    ];
  } finally {
    await workspace.close();
    await rm(dataDir, { recursive: true, force: true });
  }
}
