import { setTimeout as delay } from 'node:timers/promises';
import { writingSchema } from '../../contract/content/news/index.ts';
import { inBatches } from '../../server/db/index.ts';
import { reasonOf } from '../../engine/runtime/errors.ts';
import { userIdOf } from '../../server/accounts/auth/index.ts';
import { columnsOf } from '../../server/content/news/writing.ts';
import { recordsOf } from '../../server/shop/products/index.ts';
import { storeRecords } from '../../server/testing/records.ts';
import { Random } from '../../engine/sample/random.ts';
import { startCluster, type Cluster } from './cluster.ts';
import { Customer, noPromises } from './customer.ts';
import { latencyOf } from './load.ts';

const [ROWS, ARTICLES, LINES, USERS] = [200_000, 10_000, 517, 12];
const THINKING_MS = 3000;
const CODES = Array.from({ length: 5100 }, (_, index) => String(100_000 + index * 97));
const LETTERS = Array.from('abcdefghijklmnop');
const ALERT_ROUNDS = 5;

export interface Beside {
  heavy: string;
  /** The others' 95th percentile, or for alerts the slowest of a few. */
  aloneMs: number;
  besideMs: number;
  ratio: number;
  samples: number;
  heavyCalls: number;
}

type Heavy = 'newcomer' | 'holder' | 'owner' | 'visitor';

/** What one user asks for again and again, with no pause. Each round differs, so that no answer is remembered. */
const HEAVY: [title: string, who: Heavy, ask: (user: Customer, round: number) => Promise<unknown>][] = [
  ...(['newcomer', 'owner'] as const).map((who): (typeof HEAVY)[number] => [
    `12 queries at once without 5,000 codes, as ${who}`,
    who,
    (user, round) =>
      Promise.all(
        Array.from({ length: 12 }, (_, at) => {
          const first = (round * 12 + at) % 100;
          return user.discard('query', {
            by: ['partner'],
            filter: { exclude: { hs: CODES.slice(first, first + 5000) } },
          });
        }),
      ),
  ]),
  [
    `Reports by a holder of ${LINES} lines`,
    'holder',
    (user, round) => user.discard('marketReport', { filter: { ranges: { valueUsd: { max: 1e12 + round } } } }),
  ],
  [
    'Searches of 10,000 articles for 16 letters',
    'visitor',
    (user, round) => user.discard('searchNews', { keyword: LETTERS.toSpliced(round % 16, 0, 'a').join(' ') }),
  ],
  [
    'Pages of 50,000 groups with growth',
    'owner',
    (user, offset) =>
      user.discard('query', { by: ['importer', 'month'], compare: 'previousYear', page: { offset, limit: 50_000 } }),
  ],
  ['Forecasts', 'owner', (user, round) => user.discard('forecastTrend', { filter: {}, horizon: 12 + (round % 6) })],
];

async function addArticles({ workspace: { db } }: Cluster): Promise<void> {
  const random = new Random(1);
  const word = (): string => Array.from({ length: 5 }, () => LETTERS[random.below(16)]).join('');
  const saying = (count: number) => ({
    type: 'doc',
    content: [{ type: 'paragraph', content: [{ type: 'text', text: Array.from({ length: count }, word).join(' ') }] }],
  });
  const rows = Array.from({ length: ARTICLES }, (_, index) => {
    const writing = {
      titleEn: `Fictional ${word()}`,
      contentEn: saying(300),
      contentZh: saying(1),
      releaseTime: index + 1,
    };
    return { ...columnsOf(writingSchema.parse(writing), 0), status: 'published' as const };
  });
  for (const batch of inBatches(rows, 200)) await db.insertInto('articles').values(batch).execute();
}

/** Years of the markets that have records, a different choice for each seed. */
async function grantLines({ workspace: { db } }: Cluster, username: string, count: number, seed: number) {
  const [random, user_id] = [new Random(seed), await userIdOf(db, username)];
  const products = await db.selectFrom('products').selectAll().execute();
  const lines = new Set<string>();
  while (lines.size < count) {
    const regionId = ['CN', 'US', 'BR', 'DE', 'IN', 'VN'][random.below(6)];
    const part = { regionId, ieType: random.below(2) ? 'import' : 'export', year: 2020 + random.below(6) };
    lines.add(JSON.stringify(recordsOf(products[random.below(products.length)], part)));
  }
  const rows = [...lines].map((filter) => ({ user_id, filter, valid_from: 0, valid_until: Date.now() + 1e10 }));
  await db.insertInto('entitlements').values(rows).execute();
}

/** From a change of the records until a small watch has been checked. */
async function slowestAlert({ workspace }: Cluster, watchId: number): Promise<number> {
  const { db, store } = workspace;
  const times = [];
  for (let round = 0; round < ALERT_ROUNDS; round++) {
    await storeRecords(workspace, [{ dataset: 'Late', date: '2025-12-30', valueUsd: 1 + round }]);
    const [{ version }, started] = [await store.snapshot(), performance.now()];
    const due = db.selectFrom('watches').select('id').where('id', '=', watchId).where('checked_version', '<', version);
    while (await due.executeTakeFirst()) await delay(20);
    times.push(performance.now() - started);
  }
  return Math.round(Math.max(...times));
}

/** Ordinary users' waits on one node, alone and beside each kind of heavy user. */
export async function runNeighbours(seconds: number): Promise<{ rows: Beside[]; errors: string[] }> {
  await using cluster = await startCluster(ROWS, { PORTOLAN_REQUESTS_PER_MINUTE: '1000000' });
  for (const node of cluster.nodes.slice(1)) await node.kill();
  await addArticles(cluster);
  const errors: string[] = [];
  let times: number[] = [];
  const customer = (token: string, seed = 1, timed?: (name: string, milliseconds: number) => void): Customer =>
    new Customer(cluster, token, new Random(seed), noPromises(), timed);
  const others: Customer[] = [];
  for (let number = 1; number <= USERS; number++) {
    others.push(customer(await cluster.signIn(`user${number}`), number, (_name, own) => times.push(own)));
    await grantLines(cluster, `user${number}`, 5, number);
  }
  const heavies: Record<Heavy, Customer> = {
    newcomer: customer(await cluster.signIn('heavy-newcomer')),
    holder: customer(await cluster.signIn('heavy-holder')),
    owner: customer(await cluster.signIn('heavy-owner', 'admin')),
    visitor: customer(''),
  };
  await grantLines(cluster, 'heavy-holder', LINES, 0);

  async function waitsBeside(heavy?: (round: number) => Promise<unknown>) {
    times = [];
    const end = Date.now() + seconds * 1000;
    const failed = (error: unknown): void => void errors.push(reasonOf(error));
    const act = async (user: Customer, number: number): Promise<void> => {
      const random = new Random(number + 1);
      for (let pause = random.below(THINKING_MS); Date.now() + pause < end; pause = random.below(2 * THINKING_MS)) {
        await delay(pause);
        await (random.below(2) ? user.browse() : user.analyse()).catch(failed);
      }
    };
    let heavyCalls = 0;
    const press = async (): Promise<void> => {
      while (heavy && Date.now() < end) await heavy(heavyCalls++).catch(failed);
    };
    await Promise.all([press(), ...others.map(act)]);
    return { p95Ms: latencyOf('all', times).p95Ms, samples: times.length, heavyCalls };
  }

  // The first run fills the caches, and the better of the next two is the baseline.
  await waitsBeside();
  const aloneMs = Math.min((await waitsBeside()).p95Ms, (await waitsBeside()).p95Ms);
  const rows: Beside[] = [];
  const add = (heavy: string, alone: number, besideMs: number, counts: Pick<Beside, 'samples' | 'heavyCalls'>) =>
    rows.push({ heavy, aloneMs: alone, besideMs, ratio: Number((besideMs / alone).toFixed(2)), ...counts });
  for (const [title, who, ask] of HEAVY) {
    const { p95Ms, ...counts } = await waitsBeside((round) => ask(heavies[who], round));
    add(title, aloneMs, p95Ms, counts);
  }

  const watch = (name: string) => ({ name, path: '/my-database/trader', events: ['newSupplier', 'priceMove'] });
  const { watchId } = await others[0].call('addWatch', watch('Small'));
  const alertAlone = await slowestAlert(cluster, watchId);
  for (const name of ['A', 'B', 'C']) await heavies.holder.call('addWatch', watch(name));
  // A later watch, so that it does not go first by its age.
  const later = await others[1].call('addWatch', watch('Later'));
  const counts = { samples: ALERT_ROUNDS, heavyCalls: 3 };
  add(
    `An alert, beside three watches over ${LINES} lines`,
    alertAlone,
    await slowestAlert(cluster, later.watchId),
    counts,
  );
  return { rows, errors: [...errors, ...cluster.nodes.flatMap((node) => node.errors)] };
}
