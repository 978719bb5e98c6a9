import { join } from 'node:path';
import { setTimeout as delay } from 'node:timers/promises';
import { sql } from 'kysely';
import { CURRENCIES } from '../../contract/core/money.ts';
import type { Db } from '../../server/db/index.ts';
import { checkWorkspace, restore } from '../../server/storage/index.ts';
import { EVERYTHING, Reader, runQuery } from '../../engine/query/index.ts';
import { openWorkspace } from '../../server/storage/open-workspace.ts';
import type { Workspace } from '../../server/workspace.ts';
import type { Cluster } from './cluster.ts';
import type { Promises } from './customer.ts';

const SETTLING_MS = 120_000;

/** What must never be so, at any moment: each query selects the rows at fault. */
const IMPOSSIBLE = {
  'paid orders whose payments differ from their total': `select id from orders where status = 'paid' and id in (select order_id from payment_attempts)
    and total != (select coalesce(sum(amount), 0) from payments where order_id = orders.id and status = 'applied')`,
  'applied payments of unpaid orders':
    "select id from payments where status = 'applied' and method != 'offline' and order_id in (select id from orders where status != 'paid')",
  'orders whose entitlements differ from their delivery': `select id from orders where id in (select order_id from payment_attempts)
    and (select count(*) from entitlements where order_id = orders.id) != case when delivery = 'delivered' then 1 else 0 end`,
  'orders without lines': 'select id from orders where id not in (select order_id from order_lines)',
  'downloads charged for exports that are not done':
    "select id from downloads where done = 1 and job_id not in (select id from jobs where status = 'done')",
  'exports charged twice for one line':
    'select job_id from downloads group by job_id, entitlement_id having count(*) > 1',
};

async function impossibleRows(db: Db): Promise<string[]> {
  const faults = [];
  for (const [what, query] of Object.entries(IMPOSSIBLE)) {
    const { rows } = await sql.raw(query).execute(db);
    if (rows.length > 0) faults.push(`${rows.length} ${what}`);
  }
  return faults;
}

/** An import's rows are there once if its job is done, and else not at all. */
async function importFaults({ db, engine, store }: Workspace, { imports }: Promises): Promise<string[]> {
  const { rows } = await runQuery(new Reader(engine, await store.snapshot(), EVERYTHING), { by: ['dataset'] });
  const done = new Set(
    (await db.selectFrom('jobs').select('id').where('status', '=', 'done').execute()).map(({ id }) => id),
  );
  return imports.flatMap(({ jobId, dataset, rows: sent }) => {
    const stored = rows.find(({ keys }) => keys[0] === dataset)?.figures.valueUsd ?? 0;
    return stored === (done.has(jobId) ? sent : 0) ? [] : [`${dataset} has ${stored} of its ${sent} rows`];
  });
}

/** What the nodes still owe: it goes away by itself, as they take over jobs and ask the providers. */
async function unsettled(
  { workspace: { db }, simulators }: Cluster,
  { orders, paid, exports, imports }: Promises,
): Promise<string[]> {
  const stored = new Map(
    (await db.selectFrom('orders').select(['order_no', 'delivery']).execute()).map((row) => [
      row.order_no,
      row.delivery,
    ]),
  );
  const jobs = new Map(
    (await db.selectFrom('jobs').select(['id', 'status', 'error']).execute()).map((row) => [row.id, row]),
  );
  const payments = await db.selectFrom('payments').select(['method', 'currency', 'amount']).execute();
  const books = Object.entries(simulators.payments).flatMap(
    ([method, simulator]: [string, Cluster['simulators']['payments']['card']]) =>
      CURRENCIES.flatMap((currency) => {
        const ours = payments
          .filter((row) => row.method === method && row.currency === currency)
          .reduce((sum, { amount }) => sum + amount, 0);
        return ours === simulator.balance(currency)
          ? []
          : [`${method} holds ${simulator.balance(currency)} ${currency}, and our books say ${ours}`];
      }),
  );
  // A customer may have run out of downloads, which is an answer too.
  const isAnswered = (id: string): boolean =>
    jobs.get(id)?.status === 'done' || /downloadsInsufficient/.test(jobs.get(id)?.error ?? '');
  return [
    ...orders.filter((orderNo) => !stored.has(orderNo)).map((orderNo) => `The order ${orderNo} is lost`),
    ...paid
      .filter((orderNo) => stored.get(orderNo) !== 'delivered')
      .map((orderNo) => `The paid order ${orderNo} is not delivered`),
    ...[...exports, ...imports.map(({ jobId }) => jobId)]
      .filter((id) => !isAnswered(id))
      .map((id) => `The job ${id} is ${jobs.get(id)?.status ?? 'lost'} ${jobs.get(id)?.error ?? ''}`),
    ...[...jobs.values()]
      .filter(({ status }) => status === 'queued' || status === 'running')
      .map(({ id }) => `The job ${id} has not ended`),
    ...books,
  ];
}

/** Waits for the cluster to catch up, and gives everything that is then wrong with it. */
export async function audit(cluster: Cluster, promises: Promises): Promise<string[]> {
  let owed = await unsettled(cluster, promises);
  for (
    const end = Date.now() + SETTLING_MS;
    owed.length > 0 && Date.now() < end;
    owed = await unsettled(cluster, promises)
  )
    await delay(500);
  return [
    ...owed,
    ...(await impossibleRows(cluster.workspace.db)),
    ...(await importFaults(cluster.workspace, promises)),
    ...(await checkWorkspace(cluster.config)).faults.map(({ file, problem }) => `${file} is ${problem}`),
  ];
}

/** Restores a backup, and gives everything that is wrong with it. `earlier` holds the orders from before it was begun. */
export async function auditBackup(
  { folder }: Cluster,
  path: string,
  promises: Promises,
  earlier: string[],
): Promise<string[]> {
  const config = { dataDir: join(folder, 'restored') };
  await restore(config, path);
  const workspace = await openWorkspace(config);
  try {
    const stored = new Set(
      (await workspace.db.selectFrom('orders').select('order_no').execute()).map(({ order_no }) => order_no),
    );
    const lost = earlier.filter((orderNo) => !stored.has(orderNo)).map((orderNo) => `the order ${orderNo} is lost`);
    return [...lost, ...(await impossibleRows(workspace.db)), ...(await importFaults(workspace, promises))].map(
      (fault) => `In the backup, ${fault}`,
    );
  } finally {
    await workspace.close();
  }
}
