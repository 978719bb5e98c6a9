import { execFile } from 'node:child_process';
import { join } from 'node:path';
import { promisify } from 'node:util';
import { atMost, type Row } from '../row.ts';
import { duration, median, megabytes } from '../timing.ts';
import { CHART, commandOf, type App } from './apps.ts';

const STARTS = 7;
/** Chromium keeps a script's compiled code only from its third run. */
const WARM_UPS = 3;
const FURTHER_WINDOWS = 3;
const SETTLE_MS = 15_000;

type Memory = Record<'workingSet' | 'proportional', number>;

async function probe(app: App, selector: string, furtherWindows = 0) {
  const { executablePath, args, env } = commandOf(app);
  const task = JSON.stringify({ selector, furtherWindows, settleMs: furtherWindows ? SETTLE_MS : 1000 });
  const startedAt = Date.now();
  const { stdout, stderr } = await promisify(execFile)(
    executablePath,
    ['-r', join(import.meta.dirname, 'probe.cjs'), ...args],
    { env: { ...env, BENCH_PROBE: task }, timeout: 300_000 },
  );
  const report = /^probe (.*)$/m.exec(stdout)?.[1];
  if (!report) throw new Error(`The window did not appear: ${stderr}`);
  const { paintedAt, before, after } = JSON.parse(report) as { paintedAt: number; before: Memory; after: Memory };
  return {
    ms: paintedAt - startedAt,
    perWindow: (kind: keyof Memory) => (after[kind] - before[kind]) / furtherWindows,
  };
}

/** From the process's start to the first frame that has a chart, or the empty page. */
export async function startRow(name: string, ours: App, empty: App): Promise<Row> {
  const runs: { ours: number; empty: number }[] = [];
  for (let run = 0; run < WARM_UPS + STARTS; run++) {
    runs.push({ ours: (await probe(ours, CHART)).ms, empty: (await probe(empty, 'body')).ms });
  }
  const usual = (app: 'ours' | 'empty'): number => median(runs.slice(WARM_UPS).map((run) => run[app]));
  const detail = `${duration(usual('ours'))} against ${duration(usual('empty'))}; the very first start ${duration(runs[0]?.ours ?? NaN)}`;
  return atMost(name, usual('ours') / usual('empty'), 3, detail);
}

/** What a window adds to all the app's processes. Working sets count the pages that these share again for each. */
export async function memoryRows(name: string, ours: App, empty: App): Promise<Row[]> {
  const [full, bare] = [await probe(ours, CHART, FURTHER_WINDOWS), await probe(empty, 'body', FURTHER_WINDOWS)];
  const rowOf = (kind: keyof Memory, how: string): Row => {
    const [own, baseline] = [full.perWindow(kind), bare.perWindow(kind)];
    return atMost(`${name}, ${how}`, own / baseline, 3, `${megabytes(own)} against ${megabytes(baseline)}`);
  };
  return [
    rowOf('workingSet', 'as working sets'),
    ...(process.platform === 'linux' ? [rowOf('proportional', 'with shared pages counted once')] : []),
  ];
}
