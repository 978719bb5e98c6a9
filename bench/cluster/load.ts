import { join } from 'node:path';
import { setTimeout as delay } from 'node:timers/promises';
import { reasonOf } from '../../engine/runtime/errors.ts';
import { backUp } from '../../server/storage/index.ts';
import { Random } from '../../engine/sample/random.ts';
import { audit, auditBackup } from './audit.ts';
import { startCluster } from './cluster.ts';
import { Customer, noPromises } from './customer.ts';

const ROWS = 200_000;
/** Between two things that a user does, on average. */
const THINKING_MS = 8000;

export interface Latency {
  call: string;
  count: number;
  medianMs: number;
  p95Ms: number;
  p99Ms: number;
}

export interface LoadReport {
  users: number;
  seconds: number;
  requests: number;
  requestsPerSecond: number;
  purchases: number;
  latencies: Latency[];
  errors: string[];
}

export function latencyOf(call: string, times: number[]): Latency {
  const sorted = times.toSorted((a, b) => a - b);
  const at = (share: number): number => Math.round(sorted[Math.ceil(share * sorted.length) - 1] ?? NaN);
  return { call, count: times.length, medianMs: at(0.5), p95Ms: at(0.95), p99Ms: at(0.99) };
}

/** Signed-in users browse, buy and analyse on two nodes. A backup is taken half way, and restored afterwards. */
export async function runLoad(users: number, seconds: number): Promise<LoadReport> {
  await using cluster = await startCluster(ROWS);
  const promises = noPromises();
  const times = new Map<string, number[]>();
  const errors: string[] = [];
  const timed = (name: string, milliseconds: number): void =>
    void times
      .set(name, times.get(name) ?? [])
      .get(name)
      ?.push(milliseconds);
  const tokens = [];
  for (let number = 0; number < users; number++) tokens.push(await cluster.signIn(`user${number}`));

  const started = Date.now();
  const end = started + seconds * 1000;
  async function act(token: string, number: number): Promise<void> {
    const random = new Random(number + 1);
    const customer = new Customer(cluster, token, random, promises, timed);
    for (let pause = random.below(2 * THINKING_MS); Date.now() + pause < end; pause = random.below(2 * THINKING_MS)) {
      await delay(pause);
      const wish = random.below(10);
      const step = wish < 5 ? customer.browse() : wish < 9 && customer.holdsData ? customer.analyse() : customer.buy();
      await step.catch((error: unknown) => errors.push(reasonOf(error)));
    }
  }
  const acting = Promise.all(tokens.map(act));
  await delay(seconds * 500);
  const [backupFile, beforeBackup] = [join(cluster.folder, 'backup.zip'), [...promises.orders]];
  await backUp(cluster.config, backupFile).finally(() => acting);

  const all = [...times.values()].flat();
  const requestsPerSecond = Math.round((1000 * all.length) / (Date.now() - started));
  errors.push(
    ...cluster.nodes.flatMap((node) => node.errors),
    ...(await audit(cluster, promises)),
    ...(await auditBackup(cluster, backupFile, promises, beforeBackup)),
  );
  return {
    ...{ users, seconds, requestsPerSecond, errors },
    requests: all.length,
    purchases: promises.paid.length,
    latencies: [latencyOf('all', all), ...[...times].map(([name, own]) => latencyOf(name, own))],
  };
}
