import type { Filter } from '../../contract/trade/query.ts';
import { DAY } from '../../engine/runtime/clock.ts';
import { openWorkspace } from '../../server/storage/open-workspace.ts';
import { isWanted } from '../options.ts';
import { atMost, note, type Row } from '../row.ts';
import { serve, type Client, type Server } from '../server.ts';
import { inTurn, size, type Medians } from '../timing.ts';
import { baselineFile, DATASET, storedWorkspace } from '../workspace.ts';
import { checkEqual, type Asker, type Table } from './asker.ts';
import { baseline } from './baseline.ts';
import { openDuckFile } from './databases.ts';
import { portolan } from './ours.ts';
import { VIEWS } from './views.ts';

export const [FEW_RUNS, MANY_RUNS] = [3, 7];

export type Question = (ask: Asker, run: number) => Promise<Table[]>;
/** Portolan, and the baseline. */
export type Sides = [Asker, Asker];

export async function race(
  name: string,
  [ours, theirs]: Sides,
  runs: number,
  question: Question,
): Promise<Medians | undefined> {
  if (!isWanted(name)) return undefined;
  const medians = await inTurn({
    runs,
    ours: (run) => question(ours, run),
    baseline: (run) => question(theirs, run),
    check: checkEqual,
  });
  note(`${name}: ${medians.detail}`);
  return medians;
}

async function grantPurchases(dataDir: string, { userId }: Client, purchases: Filter[]): Promise<void> {
  const workspace = await openWorkspace({ dataDir });
  const term = { user_id: userId, valid_from: 0, valid_until: Date.now() + DAY, trial: 0, reminded: 1 };
  const lines = purchases.map((filter) => ({ ...term, filter: JSON.stringify(filter) }));
  await workspace.db.insertInto('entitlements').values(lines).execute();
  await workspace.close();
}

export interface Track extends AsyncDisposable {
  server: Server;
  owner: Sides;
  buyerOf(held: Filter[]): Promise<Sides>;
  /** Adds to `rows`, unless `--only` leaves the row out. */
  measure(work: string, target: number, sides: Sides, runs: number, question: Question): Promise<void>;
  rows: Row[];
}

/** A server and DuckDB's own file, each with `count` generated records. These are the usual ones, unless `made`. */
export async function openTrack(count: number, made?: Record<'dataDir' | 'duckFile', string>): Promise<Track> {
  await using opened = new AsyncDisposableStack();
  const dataDir = made?.dataDir ?? (await storedWorkspace(count));
  const duck = opened.use(await openDuckFile(made?.duckFile ?? (await baselineFile(count))));
  const server = opened.use(await serve(dataDir));
  const owner: Sides = [portolan(await server.signIn('owner')), baseline(duck.run)];
  // A new process checks each file once and makes its dictionary of names, and the baseline fills its buffers.
  for (const ask of owner) await VIEWS.Trader(ask, { include: { dataset: [DATASET] }, to: '2025-01' });
  const rows: Row[] = [];
  const owned = opened.move();
  return {
    server,
    owner,
    rows,
    async buyerOf(held) {
      const purchaser = await server.signIn();
      await grantPurchases(dataDir, purchaser, held);
      return [portolan(purchaser), baseline(duck.run, { held })];
    },
    async measure(work, target, sides, runs, question) {
      const name = `${work}, ${size(count)} records`;
      const medians = await race(name, sides, runs, question);
      if (medians) rows.push(atMost(name, medians.ratio, target, medians.detail));
    },
    [Symbol.asyncDispose]: () => owned.disposeAsync(),
  };
}
