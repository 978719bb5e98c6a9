import { message } from '../../../contract/catalogue.ts';
import {
  SOURCE_FACTS,
  type FetchedSelection,
  type FetchOutcome,
  type FetchSelection,
  type Schedule,
} from '../../../contract/data/sources/index.ts';
import { monthSpan } from '../../../contract/trade/periods.ts';
import { DAY } from '../../../engine/runtime/clock.ts';
import type { Db } from '../../db/index.ts';
import { SERVICES } from '../../providers/sources/index.ts';
import { fetchRates } from './fetch-rates.ts';
import { fetchTrade, type Fetched } from './fetch-trade.ts';
import type { Run } from './line.ts';
import { listSelections, recordRun, rememberSelection } from './selections.ts';
import { periodsOf, planFetch } from './sizing.ts';

/** Fetches the rates that the selection's records lack, if the user has asked for that, and says what is still lacking. */
async function withRates(run: Run, selection: FetchSelection, fetched: Fetched): Promise<Fetched> {
  const { currency } = SOURCE_FACTS[selection.source];
  if (currency === 'USD' || fetched.latest === null) return fetched;
  const { to } = monthSpan(fetched.latest);
  const lacking = async (): Promise<string[]> => {
    const known = new Set((await run.workspace.store.snapshot()).rates.map((rate) => rate.currency + rate.month));
    return periodsOf(selection, run.workspace.clock.now()).filter(
      (month) => month <= to && !known.has(currency + month),
    );
  };
  const [from] = await lacking();
  const {
    rates = 0,
    requests = 0,
    gaps = [],
  } = from && selection.withRates
    ? await fetchRates({ ...run, report: undefined }, { ...selection, source: 'ecb', from, to, yearly: false })
    : {};
  const notes = [
    ...fetched.notes,
    ...gaps.flatMap(({ kind, reason }) => (kind === 'failed' ? reason : [])),
    ...((await lacking()).length > 0 ? [message('fetchLacksRates', { currency })] : []),
  ];
  return { ...fetched, rates, requests: fetched.requests + requests, notes };
}

async function runSelection(
  run: Run,
  id: number,
  selection: FetchSelection,
  freshSince: number,
): Promise<FetchOutcome> {
  const { source } = selection;
  const fetched =
    source === 'ecb'
      ? await fetchRates(run, selection)
      : await withRates(run, selection, await fetchTrade(run, { ...selection, source }, freshSince));
  await recordRun(run.workspace, id, fetched);
  const own = (await run.workspace.store.snapshot()).fetched.find(({ credit }) => credit.source === source);
  const isOnSale = await run.workspace.needs.hasProductsOnSale(run.workspace.db);
  const withheld =
    fetched.importId !== null && own?.isWithheld && isOnSale
      ? [message('fetchNotForSale', { source: SERVICES[source].name })]
      : [];
  return { ...fetched, selectionId: id, source, dataset: own?.dataset ?? null, notes: [...fetched.notes, ...withheld] };
}

/** Downloads and imports a selection, and remembers it for `refreshSelections`. */
export async function fetchSelection(run: Run, given: FetchSelection, schedule?: Schedule): Promise<FetchOutcome> {
  const now = run.workspace.clock.now();
  const { selection } = await planFetch(run.sources, given, now);
  return runSelection(run, await rememberSelection(run.workspace, selection, schedule), selection, now - DAY);
}

/** Brings these selections, or all, up to date, oldest first. A source that fails holds up no other. */
export async function refreshSelections(run: Run, ids?: number[]): Promise<FetchOutcome[]> {
  const all = (await listSelections(run.workspace)).filter(({ id }) => ids?.includes(id) ?? true).reverse();
  const began = run.workspace.clock.now() - 1;
  // One that was cut short goes on where it stopped.
  const isUnfinished = ({ gaps }: FetchedSelection): boolean => gaps.some(({ kind }) => kind === 'failed');
  const outcomes: FetchOutcome[] = [];
  for (const [index, own] of all.entries()) {
    const report: Run['report'] = (done, stage) => run.report?.((index + done) / all.length, stage);
    outcomes.push(
      await runSelection({ ...run, report }, own.id, own.selection, isUnfinished(own) ? began - DAY : began),
    );
  }
  return outcomes;
}

declare module '../../workspace.ts' {
  interface Needs {
    hasProductsOnSale(db: Db): Promise<boolean>;
  }
}
