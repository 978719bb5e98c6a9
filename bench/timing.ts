import { execFileSync } from 'node:child_process';
import { readFileSync } from 'node:fs';

export function median(values: number[]): number {
  const sorted = values.toSorted((a, b) => a - b);
  const middle = (sorted.length - 1) / 2;
  return ((sorted[Math.floor(middle)] ?? NaN) + (sorted[Math.ceil(middle)] ?? NaN)) / 2;
}

export async function timed<T>(work: () => Promise<T>): Promise<{ ms: number; result: T }> {
  const start = performance.now();
  const result = await work();
  return { ms: performance.now() - start, result };
}

export const duration = (ms: number): string => (ms < 2000 ? `${ms.toFixed(0)} ms` : `${(ms / 1000).toFixed(1)} s`);
export const megabytes = (bytes: number): string => `${Math.round(bytes / 1e6)} MB`;
export const size = (count: number): string => (count % 1e6 === 0 ? `${count / 1e6}M` : count.toLocaleString('en-US'));

export interface Race<Ours, Theirs> {
  runs: number;
  /** Runs before those that count. */
  warmUps?: number;
  ours: (run: number) => Promise<Ours>;
  baseline: (run: number) => Promise<Theirs>;
  /** Throws if the answers differ. It is not timed. */
  check?: (ours: Ours, baseline: Theirs) => void | Promise<void>;
}

export interface Medians {
  oursMs: number;
  baselineMs: number;
  ratio: number;
  detail: string;
}

/** Runs ours and the baseline in turn. Each pair gets a number of its own, to vary the question by. */
export async function inTurn<Ours, Theirs>(race: Race<Ours, Theirs>): Promise<Medians> {
  const { runs, warmUps = 0 } = race;
  const times: { ours: number; baseline: number }[] = [];
  for (let run = 0; run < warmUps + runs; run++) {
    const ours = await timed(() => race.ours(run));
    const baseline = await timed(() => race.baseline(run));
    await race.check?.(ours.result, baseline.result);
    if (run >= warmUps) times.push({ ours: ours.ms, baseline: baseline.ms });
  }
  const oursMs = median(times.map(({ ours }) => ours));
  const baselineMs = median(times.map(({ baseline }) => baseline));
  const detail = `${duration(oursMs)} against ${duration(baselineMs)}`;
  return { oursMs, baselineMs, ratio: oursMs / baselineMs, detail };
}

/** In bytes, of a running process. Only Linux keeps the peak: elsewhere this is the memory in use now. */
export function peakMemory(pid: number): number {
  const kibibytes =
    process.platform === 'linux'
      ? /VmHWM:\s*(\d+)/.exec(readFileSync(`/proc/${pid}/status`, 'utf8'))?.[1]
      : execFileSync('ps', ['-o', 'rss=', '-p', String(pid)], { encoding: 'utf8' });
  return Number(kibibytes) * 1024;
}

/** Follows a process that will end by itself. The returned function stops that, and gives the peak in bytes. */
export function watchMemory(pid: number): () => number {
  let peak = 0;
  const sample = (): void => {
    try {
      peak = Math.max(peak, peakMemory(pid) || 0);
    } catch {
      // It has ended.
    }
  };
  const timer = setInterval(sample, 50);
  return () => {
    sample();
    clearInterval(timer);
    return peak;
  };
}
