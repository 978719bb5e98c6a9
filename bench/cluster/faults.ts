import { join } from 'node:path';
import { setTimeout as delay } from 'node:timers/promises';
import { AppError } from '../../contract/catalogue.ts';
import { backUp } from '../../server/storage/index.ts';
import { Random } from '../../engine/sample/random.ts';
import { audit, auditBackup } from './audit.ts';
import { startCluster } from './cluster.ts';
import { Corruption, Customer, noPromises } from './customer.ts';

const BUYERS = 4;
/** A user may start only 60 payments an hour, so a new one takes over. */
const TURNS_PER_BUYER = 40;
const ROWS = 3000;
const KILLS_PER_RESTART = 10;
/** What a caller may hear from a node that lives while its database does not. */
const EXCUSED = ['databaseUnreachable'];

export interface FaultReport {
  kills: number;
  restarts: number;
  acknowledged: Record<'orders' | 'paid' | 'exports' | 'imports', number>;
  takenOver: number;
  faults: string[];
}

/** Kills nodes and PostgreSQL while people order, pay, import and export, and takes a backup in the middle. */
export async function runFaults(kills: number, seed: number): Promise<FaultReport> {
  await using cluster = await startCluster(ROWS, { PORTOLAN_JOB_LEASE_SECONDS: '3' });
  const { nodes, postgres, workspace } = cluster;
  const [random, promises, stop] = [new Random(seed), noPromises(), new AbortController()];
  const faults = new Set<string>();
  const customer = async (number: number, ...roles: string[]) =>
    new Customer(cluster, await cluster.signIn(`user${number}`, ...roles), new Random(seed + number), promises);
  async function keepDoing(step: (turn: number) => Promise<void>): Promise<void> {
    for (let turn = 0; !stop.signal.aborted; turn++) {
      await step(turn).catch((error: unknown) => {
        if (error instanceof Corruption || (error instanceof AppError && !EXCUSED.includes(error.code)))
          faults.add(error.message);
      });
      await delay(300);
    }
  }
  const buyers = await Promise.all(Array.from({ length: BUYERS }, (_, index) => customer(index + 1)));
  const importer = await customer(0, 'owner');
  const working = [
    keepDoing((turn) => importer.import(turn)),
    ...buyers.map((first, index) => {
      let buyer = first;
      return keepDoing(async (turn) => {
        if (turn > 0 && turn % TURNS_PER_BUYER === 0) buyer = await customer(turn + index + 1);
        await (buyer.holdsData && turn % 2 === 1 ? buyer.export() : buyer.buy());
      });
    }),
  ];

  const backupFile = join(cluster.folder, 'backup.zip');
  let [restarts, beforeBackup] = [0, promises.orders];
  try {
    for (let kill = 1; kill <= kills; kill++) {
      await delay(1000 + random.below(2000));
      const node = nodes[random.below(nodes.length)];
      if (!nodes.every(({ isUp }) => isUp))
        throw new Error(`A node ended by itself: ${nodes.flatMap(({ errors }) => errors.slice(-8)).join('\n')}`);
      await node?.kill();
      await node?.start();
      if (kill === Math.ceil(kills / 2)) {
        beforeBackup = [...promises.orders];
        await backUp(cluster.config, backupFile);
      }
      if (kill % KILLS_PER_RESTART === 2) {
        postgres.kill();
        await delay(1000);
        postgres.start();
        restarts++;
      }
    }
  } finally {
    stop.abort();
    await Promise.all(working);
  }

  const found = [
    ...faults,
    ...(await audit(cluster, promises)),
    ...(await auditBackup(cluster, backupFile, promises, beforeBackup)),
  ];
  const { orders, paid, exports, imports } = promises;
  return {
    ...{ kills, restarts },
    acknowledged: { orders: orders.length, paid: paid.length, exports: exports.length, imports: imports.length },
    takenOver: (await workspace.db.selectFrom('jobs').select('id').where('attempt', '>', 1).execute()).length,
    faults:
      found.length > 0
        ? [...found, ...new Set(nodes.flatMap(({ errors }) => errors.filter((line) => line.includes('answering'))))]
        : [],
  };
}
