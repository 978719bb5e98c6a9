import { DAY } from '../../engine/runtime/clock.ts';
import { monthsBetween } from '../../contract/trade/periods.ts';
import type { Filter } from '../../contract/trade/query.ts';
import { openWorkspace } from '../../server/storage/open-workspace.ts';
import { isWanted, scaled } from '../options.ts';
import { headingOf, REPORTERS, YEARS } from '../records.ts';
import { atLeast, atMost, note, SERVER_MEMORY, withinMemory, type Row } from '../row.ts';
import { serve, type Client } from '../server.ts';
import { inTurn, megabytes, size, type Medians } from '../timing.ts';
import { DATASET, storedWorkspace } from '../workspace.ts';
import { checkEqual, type Asker, type Page, type Table } from './asker.ts';
import { baseline } from './baseline.ts';
import { loadPostgres, openDuckFile } from './databases.ts';
import { portolan } from './ours.ts';
import { balanceView, companyView, DATED_VIEWS, OTHER_VIEWS, VIEWS, type DatedView } from './views.ts';

const [FEW_RUNS, MANY_RUNS] = [3, 7];
const WORDS = ['perforated', 'irrigation', 'gaskets', 'bamboo', 'crates'];
const FREQUENT_WORDS = ['galvanised', 'automotive', 'steel', 'construction', 'coated'];
const PHRASES = ['perforated steel', 'irrigation use', 'rubber gaskets', 'bamboo pipes', 'woven cotton'];
const SEARCHED = ['description', 'product', 'importer', 'exporter', 'manufacturer'];
const TYPED = ['galhor', 'pelquin', 'sunber', 'dorven', 'kelros'];

const dataset = [DATASET];
/** As the shop grants them: a heading, from the second largest down, in one market. Some are for the later years only. */
export const PURCHASES = Array.from({ length: 20 }, (_, index): Filter => {
  const market = { reporter: [REPORTERS[index % 4] ?? ''], flow: [index % 3 === 2 ? 'export' : 'import'] };
  const years = [{}, { from: '2021-01', to: '2024-12' }, { from: '2022-01', to: '2024-12' }, {}, {}][index % 5];
  return { include: { dataset, hs: [headingOf(1 + 5 * index)], ...market }, ...years };
});

/** A balance needs both flows of a product, and `PURCHASES` have one of each. These are as many: ten products both ways. */
const TWO_WAY_PURCHASES = PURCHASES.slice(0, PURCHASES.length / 2).flatMap((purchase) =>
  ['import', 'export'].map((flow): Filter => ({ ...purchase, include: { ...purchase.include, flow: [flow] } })),
);

const purchaseOf = (run: number, purchases: Filter[]): Filter => purchases[(run * 3) % purchases.length] ?? {};

export function oneProduct(run: number, purchases = PURCHASES): Filter {
  const { hs, reporter } = purchaseOf(run, purchases).include ?? {};
  return { include: { dataset, hs, reporter } };
}

/** Each run leaves out one more of the first months, so that none repeats another's question. */
const everything = (run: number): Filter => ({ include: { dataset }, from: `2020-0${1 + run}` });

type Question = (ask: Asker, run: number) => Promise<Table[]>;

const ofOnePurchase =
  (view: DatedView, purchases: Filter[]): Question =>
  (ask, run) => {
    const { from = `${YEARS[0]}-01`, to = `${YEARS.at(-1)}-12` } = purchaseOf(run, purchases);
    return view(monthsBetween(from, to))(ask, oneProduct(run, purchases));
  };

async function race(
  name: string,
  sides: [Asker, Asker],
  runs: number,
  question: Question,
): Promise<Medians | undefined> {
  if (!isWanted(name)) return undefined;
  const [ours, theirs] = sides;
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

/** Views, pages and searches against one table in DuckDB's own file. */
export async function viewRows(): Promise<Row[]> {
  const count = scaled(10_000_000);
  const dataDir = await storedWorkspace(count);
  await using duck = await openDuckFile(count);
  await using server = await serve(dataDir);
  const buyerOf = async (held: Filter[]): Promise<[Asker, Asker]> => {
    const purchaser = await server.signIn();
    await grantPurchases(dataDir, purchaser, held);
    return [portolan(purchaser), baseline(duck.run, { held })];
  };
  const buyer = await buyerOf(PURCHASES);
  const twoWayBuyer = await buyerOf(TWO_WAY_PURCHASES);
  const owner: [Asker, Asker] = [portolan(await server.signIn('owner')), baseline(duck.run)];

  const rows: Row[] = [];
  const measure = async (work: string, target: number, sides: [Asker, Asker], runs: number, question: Question) => {
    const name = `${work}, ${size(count)} records`;
    const medians = await race(name, sides, runs, question);
    if (medians) rows.push(atMost(name, medians.ratio, target, medians.detail));
  };

  // A new process checks each file once and makes its dictionary of names, and the baseline fills its buffers.
  for (const ask of owner) await VIEWS.Trader(ask, { include: { dataset }, to: '2025-01' });

  const largestBuyers: string[] = [];
  for (let run = 0; run < MANY_RUNS; run++)
    largestBuyers.push(String((await buyer[1].groups(oneProduct(run), { by: ['importer'], top: 1 }))[0]?.[0]));
  for (const [title, view] of Object.entries({ ...VIEWS, ...OTHER_VIEWS })) {
    await measure(`${title} view of one product and country, as a buyer`, 0.7, buyer, MANY_RUNS, (ask, run) =>
      view(ask, oneProduct(run)),
    );
  }
  await measure('Company view of one product and country, as a buyer', 0.7, buyer, MANY_RUNS, (ask, run) =>
    companyView(largestBuyers[run] ?? '')(ask, oneProduct(run)),
  );
  for (const [title, view] of Object.entries(DATED_VIEWS)) {
    const question = ofOnePurchase(view, PURCHASES);
    await measure(`${title} view of one product and country, as a buyer`, 0.7, buyer, MANY_RUNS, question);
  }
  const balance = ofOnePurchase(balanceView, TWO_WAY_PURCHASES);
  await measure(
    'Balance view of one product and country, as a buyer of both flows',
    0.7,
    twoWayBuyer,
    MANY_RUNS,
    balance,
  );
  for (const [title, view] of Object.entries(VIEWS)) {
    const question: Question = (ask, run) => view(ask, everything(run));
    await measure(`${title} view of all records, as the owner`, 0.5, owner, FEW_RUNS, question);
    await measure(`${title} view of all that the buyer holds`, 1, buyer, FEW_RUNS, question);
  }

  const orders = {
    value: { by: 'valueUsd', direction: 'desc' },
    company: { by: 'importer', direction: 'asc' },
  } as const;
  const page =
    (order: Omit<Page, 'offset'>, offset: number): Question =>
    async (ask, run) => [await ask.page(everything(run), { ...order, offset })];
  for (const [title, order] of Object.entries(orders)) {
    await measure(`First page by ${title}`, 1, owner, FEW_RUNS, page(order, 0));
    await measure(`Middle page by ${title}`, 0.25, owner, FEW_RUNS, page(order, count / 2));
  }
  const search = (work: string, sides: [Asker, Asker], mode: 'all' | 'phrase', texts: string[]) =>
    measure(work, 1, sides, texts.length, async (ask, run) => [
      await ask.page(
        { include: { dataset }, words: { [mode]: texts[run] } },
        { by: 'date', direction: 'desc', offset: 0 },
      ),
    ]);
  const inAllTexts: [Asker, Asker] = [owner[0], baseline(duck.run, { searched: SEARCHED })];
  await search('Word search, against ILIKE on the description alone', owner, 'all', WORDS);
  await search('Word search, against ILIKE on all five searched columns', inAllTexts, 'all', WORDS);
  await search('Word search for frequent words, against ILIKE on the description', owner, 'all', FREQUENT_WORDS);
  await search('Word search for a phrase, against ILIKE on the description', owner, 'phrase', PHRASES);
  await measure('Company type-ahead', 0.2, owner, TYPED.length, async (ask, run) => [
    await ask.companies({ include: { dataset } }, TYPED[run] ?? ''),
  ]);

  const peak = server.peakMemory();
  return [
    ...rows.map((row) => withinMemory(row, peak)),
    atMost(`The server's peak memory in all this, over 2 GB`, peak / SERVER_MEMORY, 1, megabytes(peak)),
  ];
}

/** The owner's views against PostgreSQL. */
export async function postgresRows(): Promise<Row[]> {
  const count = scaled(1_000_000);
  await using server = await serve(await storedWorkspace(count));
  await using postgres = await loadPostgres(count);
  const sides: [Asker, Asker] = [portolan(await server.signIn('owner')), baseline(postgres.run)];
  const rows: Row[] = [];
  for (const [title, view] of Object.entries(VIEWS)) {
    const name = `${title} view of all ${size(count)} records, times faster than PostgreSQL`;
    const medians = await race(name, sides, FEW_RUNS, (ask, run) => view(ask, everything(run)));
    if (medians) rows.push(atLeast(name, 1 / medians.ratio, 5, medians.detail));
  }
  return rows.map((row) => withinMemory(row, server.peakMemory()));
}
