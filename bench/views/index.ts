import { monthsBetween } from '../../contract/trade/periods.ts';
import type { Filter } from '../../contract/trade/query.ts';
import { scaled } from '../options.ts';
import { YEARS } from '../records.ts';
import { atLeast, atMost, SERVER_MEMORY, withinMemory, type Row } from '../row.ts';
import { serve } from '../server.ts';
import { megabytes, size } from '../timing.ts';
import { storedWorkspace } from '../workspace.ts';
import type { Grouping, Page } from './asker.ts';
import { baseline } from './baseline.ts';
import { loadPostgres } from './databases.ts';
import { portolan } from './ours.ts';
import { FEW_RUNS, MANY_RUNS, openTrack, race, type Question, type Sides, type Track } from './race.ts';
import {
  dataset,
  everything,
  oneProduct,
  purchaseOf,
  PURCHASES,
  TWO_WAY_PURCHASES,
  unseenMarket,
} from './selections.ts';
import { balanceView, companyView, DATED_VIEWS, OTHER_VIEWS, VIEWS, type DatedView } from './views.ts';

const WORDS = ['perforated', 'irrigation', 'gaskets', 'bamboo', 'crates'];
const FREQUENT_WORDS = ['galvanised', 'automotive', 'steel', 'construction', 'coated'];
/** Models, each of some hundred records in ten million. */
const RARE_WORDS = ['k-4711', 'b-2093', 'w-7358', 'q-1264', 'f-5802'];
const PHRASES = ['perforated steel', 'irrigation use', 'rubber gaskets', 'bamboo pipes', 'woven cotton'];
const TYPED = ['galhor', 'pelquin', 'sunber', 'dorven', 'kelros'];
const RANKED = 300;

const ofOnePurchase =
  (view: DatedView, purchases: Filter[]): Question =>
  (ask, run) => {
    const { from = `${YEARS[0]}-01`, to = `${YEARS.at(-1)}-12` } = purchaseOf(run, purchases);
    return view(monthsBetween(from, to))(ask, oneProduct(run, purchases));
  };

async function singleQueries({ owner, measure }: Track): Promise<void> {
  const single = (work: string, runs: number, filterOf: (run: number) => Filter, grouping: Grouping) =>
    measure(`One query: ${work}`, 1, owner, runs, async (ask, run) => [await ask.groups(filterOf(run), grouping)]);
  for (const [place, by] of (['partner', 'month', 'importer'] as const).entries()) {
    const grouping: Grouping = by === 'month' ? { by: [by] } : { by: [by], top: RANKED };
    await single(`one product and country, by ${by}`, MANY_RUNS, (run) => unseenMarket(1 + place, run), grouping);
  }
  for (const by of ['partner', 'importer'] as const)
    await single(`everything by ${by}`, FEW_RUNS, everything, { by: [by], top: RANKED });
  const worded = (run: number): Filter => ({ include: { dataset }, words: { all: WORDS.at(-1 - run) } });
  await single('one word, by partner', WORDS.length, worded, { by: ['partner'], top: RANKED });
}

/** The country view of a market that nobody has opened, and then the traders of its largest partner. */
async function marketViews({ owner, measure }: Track): Promise<void> {
  await measure('Country view of an unseen product and country, as the owner', 0.7, owner, MANY_RUNS, (ask, run) =>
    VIEWS.Country(ask, unseenMarket(4, run)),
  );
  await measure('The next click in that market, on a partner', 0.3, owner, MANY_RUNS, (ask, run) =>
    VIEWS.Trader(ask, { include: { ...unseenMarket(4, run).include, partner: ['CN'] } }),
  );
}

async function buyersViews({ buyerOf, measure }: Track, buyer: Sides): Promise<void> {
  const ofMarket = (title: string, question: Question, sides = buyer, who = 'a buyer') =>
    measure(`${title} view of one product and country, as ${who}`, 0.7, sides, MANY_RUNS, question);
  for (const [title, view] of Object.entries({ ...VIEWS, ...OTHER_VIEWS }))
    await ofMarket(title, (ask, run) => view(ask, oneProduct(run)));
  const largestBuyers: string[] = [];
  for (let run = 0; run < MANY_RUNS; run++)
    largestBuyers.push(String((await buyer[1].groups(oneProduct(run), { by: ['importer'], top: 1 }))[0]?.[0]));
  await ofMarket('Company', (ask, run) => companyView(largestBuyers[run] ?? '')(ask, oneProduct(run)));
  for (const [title, view] of Object.entries(DATED_VIEWS)) await ofMarket(title, ofOnePurchase(view, PURCHASES));
  const balance = ofOnePurchase(balanceView, TWO_WAY_PURCHASES);
  await ofMarket('Balance', balance, await buyerOf(TWO_WAY_PURCHASES), 'a buyer of both flows');
}

async function pagesAndSearches({ owner, measure }: Track, count: number): Promise<void> {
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
  const search = (work: string, mode: 'all' | 'phrase', texts: string[]) =>
    measure(work, 1, owner, texts.length, async (ask, run) => [
      await ask.page(
        { include: { dataset }, words: { [mode]: texts[run] } },
        { by: 'date', direction: 'desc', offset: 0 },
      ),
    ]);
  await search('Word search', 'all', WORDS);
  await search('Word search for frequent words', 'all', FREQUENT_WORDS);
  await search('Word search for rare words', 'all', RARE_WORDS);
  await search('Word search for a phrase', 'phrase', PHRASES);
  await measure('Company type-ahead', 0.2, owner, TYPED.length, async (ask, run) => [
    await ask.companies({ include: { dataset } }, TYPED[run] ?? ''),
  ]);
}

/** Queries, views, pages and searches against one table in DuckDB's own file. */
export async function viewRows(): Promise<Row[]> {
  const count = scaled(10_000_000);
  await using track = await openTrack(count);
  const { owner, measure } = track;
  const buyer = await track.buyerOf(PURCHASES);
  await singleQueries(track);
  await marketViews(track);
  await buyersViews(track, buyer);
  for (const [title, view] of Object.entries(VIEWS)) {
    const question: Question = (ask, run) => view(ask, everything(run));
    await measure(`${title} view of all records, as the owner`, 0.5, owner, FEW_RUNS, question);
    await measure(`${title} view of all that the buyer holds`, 1, buyer, FEW_RUNS, question);
  }
  await pagesAndSearches(track, count);

  const peak = track.server.peakMemory();
  return [
    ...track.rows.map((row) => withinMemory(row, peak)),
    atMost(`The server's peak memory in all this, over 2 GB`, peak / SERVER_MEMORY, 1, megabytes(peak)),
  ];
}

/** With so few records, planning a statement takes as long as running it. */
export async function smallRows(): Promise<Row[]> {
  await using track = await openTrack(scaled(200_000));
  for (const [title, view] of Object.entries(VIEWS)) {
    const question: Question = (ask, run) => view(ask, everything(run));
    await track.measure(`${title} view of all records, as the owner`, 1, track.owner, MANY_RUNS, question);
  }
  return track.rows;
}

/** The owner's views against PostgreSQL. */
export async function postgresRows(): Promise<Row[]> {
  const count = scaled(1_000_000);
  await using server = await serve(await storedWorkspace(count));
  await using postgres = await loadPostgres(count);
  const sides: Sides = [portolan(await server.signIn('owner')), baseline(postgres.run)];
  const rows: Row[] = [];
  for (const [title, view] of Object.entries(VIEWS)) {
    const name = `${title} view of all ${size(count)} records, times faster than PostgreSQL`;
    const medians = await race(name, sides, FEW_RUNS, (ask, run) => view(ask, everything(run)));
    if (medians) rows.push(atLeast(name, 1 / medians.ratio, 5, medians.detail));
  }
  return rows.map((row) => withinMemory(row, server.peakMemory()));
}
