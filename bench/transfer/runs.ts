import { execFile } from 'node:child_process';
import { mkdtemp, readFile, rm } from 'node:fs/promises';
import { stripTypeScriptTypes } from 'node:module';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { promisify } from 'node:util';
import { z } from 'zod';
import { textLiteral } from '../../engine/duckdb/index.ts';
import { proposeProducts } from '../../server/shop/products/proposals.ts';
import { openWorkspace } from '../../server/storage/open-workspace.ts';
import { cached, COMMAND, recordsFile, ROOT } from '../cache.ts';
import { generatedRecordsSql, withDuck } from '../records.ts';
import { atMost, withinMemory, type Row } from '../row.ts';
import { duration, median, megabytes, timed, watchMemory } from '../timing.ts';
import { Session } from './api.ts';

/** One run's time, and the peak resident memory of its process in bytes. */
export interface Run {
  ms: number;
  peak: number;
}

export const medianRun = (runs: Run[]): Run => ({
  ms: median(runs.map(({ ms }) => ms)),
  peak: median(runs.map(({ peak }) => peak)),
});

export const highestPeak = (runs: Run[]): number => Math.max(...runs.map(({ peak }) => peak));

export const describe = ({ ms, peak }: Run): string => duration(ms) + (peak ? `, ${megabytes(peak)}` : '');

export function timeRow(name: string, target: number, ours: Run, baseline: Run): Row {
  const row = atMost(name, ours.ms / baseline.ms, target, `${describe(ours)} against ${describe(baseline)}`);
  return withinMemory(row, ours.peak);
}

export async function temporaryFolder(): Promise<{ path: string } & AsyncDisposable> {
  const path = await mkdtemp(join(tmpdir(), 'portolan-bench-'));
  return { path, [Symbol.asyncDispose]: () => rm(path, { recursive: true, force: true }) };
}

async function runNode(args: string[]): Promise<Run & { output: unknown }> {
  const env = Object.fromEntries(Object.entries(process.env).filter(([name]) => !name.startsWith('PORTOLAN_')));
  const running = promisify(execFile)(process.execPath, args, { env, cwd: ROOT, maxBuffer: Infinity });
  const peak = watchMemory(running.child.pid ?? 0);
  const { ms, result } = await timed(() => running).finally(peak);
  return { ms, peak: peak(), output: JSON.parse(result.stdout) };
}

/** With default settings. The time includes starting Node. */
export const runCommand = (dataDir: string, ...args: string[]): ReturnType<typeof runNode> =>
  runNode([COMMAND, ...args, '--data', dataDir, '--json']);

const outcomeSchema = z.object({ records: z.number(), valueUsd: z.number(), ms: z.number(), peak: z.number() });

export async function runExceljs(
  task: 'read' | 'write' | 'write-shared',
  ...paths: string[]
): Promise<z.infer<typeof outcomeSchema>> {
  // Stripping the types in its own process would add 20 MB to the baseline's peak.
  const script = stripTypeScriptTypes(await readFile(join(import.meta.dirname, 'exceljs.ts'), 'utf8'));
  return outcomeSchema.parse((await runNode(['--input-type=module', '--eval', script, task, ...paths])).output);
}

export async function jsonLinesFile(count: number): Promise<string> {
  const dir = await cached(`json-${count}`, [], async (folder) => {
    const file = textLiteral(join(folder, 'records.json'));
    await withDuck((duck) => duck.run(`COPY (${generatedRecordsSql(count)}) TO ${file} (FORMAT json)`));
  });
  return join(dir, 'records.json');
}

/** With shared strings, as Excel saves one. */
export async function workbookFile(count: number): Promise<string> {
  const dir = await cached(`xlsx-${count}`, ['bench/transfer/exceljs.ts'], async (folder) => {
    await runExceljs('write-shared', await jsonLinesFile(count), join(folder, 'records.xlsx'));
  });
  return join(dir, 'records.xlsx');
}

/**
 * A workspace that holds one import of generated records. Read it, and change nothing in it.
 * It is compacted and has its shop's products, or else a server would see to both in the background of what is measured.
 */
export function workspaceOf(count: number): Promise<string> {
  return cached(`imported-${count}`, ['engine/store/*.ts', 'server/db/migrations/*.ts'], async (dir) => {
    await runCommand(dir, 'import', await recordsFile(count, 'parquet'));
    await runCommand(dir, 'compact');
    const workspace = await openWorkspace({ dataDir: dir });
    await proposeProducts(workspace).finally(() => workspace.close());
  });
}

/** Times work on a server that has just started. `check` is not timed, and comes after the peak is read. */
export async function onNewServer(
  dataDir: string,
  work: (session: Session) => Promise<void>,
  check?: (session: Session) => Promise<void>,
): Promise<Run> {
  await using session = await Session.open(dataDir);
  const { ms } = await timed(() => work(session));
  const peak = session.server.peakMemory();
  await check?.(session);
  return { ms, peak };
}
