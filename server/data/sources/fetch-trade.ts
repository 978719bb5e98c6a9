import { AppError, message } from '../../../contract/catalogue.ts';
import type { Message } from '../../../contract/core/messages.ts';
import {
  SOURCE_FACTS,
  type FetchOutcome,
  type FetchSelection,
  type FetchStage,
  type TradeSource,
} from '../../../contract/data/sources/index.ts';
import { monthSpan } from '../../../contract/trade/periods.ts';
import { countsOf } from '../imports/index.ts';
import { CONNECTORS, type Availability, type Line, type Part } from './connectors/index.ts';
import { download, type Download } from './download.ts';
import { gapsOf, withoutTail, type Missing } from './gaps.ts';
import { datasetOf, heldParts } from './ledger.ts';
import { openLine, type Run } from './line.ts';
import { periodsOf } from './sizing.ts';
import { storeParts } from './storing.ts';
import { keyOfPart, periodsBearingOn, planUnits, type Unit } from './units.ts';

const MAX_ATTEMPTS = 5;
/** Where the download begins and ends on the progress bar. */
const [ASKED, DOWNLOADED] = [0.05, 0.85];

export type Fetched = Omit<FetchOutcome, 'selectionId' | 'source'>;

export const NOTHING: Fetched = {
  importId: null,
  dataset: null,
  records: 0,
  counts: { read: 0, imported: 0, totalsRows: 0, duplicates: 0, rejected: 0, replaced: 0 },
  rates: 0,
  requests: 0,
  latest: null,
  gaps: [],
  notes: [],
};

type TradeSelection = FetchSelection & { source: TradeSource };

/** A source's failure becomes a gap. Any other ends the run. */
export function reasonFor(error: unknown): Message {
  if (error instanceof AppError && error.code.startsWith('source')) return message(error.code, error.params);
  throw error;
}

/** Why a part cannot be stored. An empty answer is a zero only for a period that is known to be published. */
function obstacleTo(
  part: Part,
  { failures, seen }: Download,
  availability: Availability,
  source: TradeSource,
  name: string,
) {
  const { reporter, period } = part;
  // A national source publishes its months in order, but countries skip periods at the UN.
  const shows = (own: string): boolean => own === period || (own > period && !SOURCE_FACTS[source].hasYears);
  const isPublished = availability.has(reporter, period) ?? [...(seen.get(reporter) ?? [])].some(shows);
  return failures.get(keyOfPart(part)) ?? (isPublished ? undefined : message('gapUnconfirmed', { source: name }));
}

async function attempt(run: Run, line: Line, selection: TradeSelection, freshSince: number): Promise<Fetched> {
  const { workspace, sources, report } = run;
  const { source, hs: codes, flows } = selection;
  const [connector, now] = [CONNECTORS[source], workspace.clock.now()];
  const countries = selection.reporters.length > 0 ? selection.reporters : (SOURCE_FACTS[source].reporters ?? []);
  const named = countries.map((country) => connector.reporterKey?.(country) ?? country);
  const periods = periodsOf(selection, now);
  const basis = await heldParts(workspace.db, source);
  const near = basis.filter(
    ({ reporter, hs }) =>
      (named.length === 0 || named.includes(reporter)) && codes.some((code) => code.startsWith(hs.slice(0, 2))),
  );

  report?.(0, 'asking');
  let availability: Availability;
  try {
    availability = await connector.availability(line, named, periodsBearingOn(periods, near));
  } catch (error) {
    const reason = reasonFor(error);
    return { ...NOTHING, gaps: [{ kind: 'failed', periods, reporters: named, reason }] };
  }
  const reporters = named.length > 0 ? named : (availability.reporters ?? []);
  const wanted = reporters.flatMap((reporter) =>
    flows.flatMap((flow) => periods.flatMap((period) => codes.map((hs) => ({ reporter, flow, period, hs })))),
  );
  const stampOf = ({ reporter, period }: Part): string => availability.stampOf?.(reporter, period) ?? '';
  const planned = planUnits(wanted, near, {
    isDetailed: connector.isDetailed,
    isUnpublished: ({ reporter, period }) => availability.has(reporter, period) === false,
    isFresh: (part) => (stampOf(part) ? stampOf(part) === part.stamp : part.checkedAt > freshSince),
  });

  const between = (from: number, to: number, stage: FetchStage) => (done: number) =>
    report?.(from + done * (to - from), stage);
  const onProgress = between(ASKED, DOWNLOADED, 'downloading');
  onProgress(0);
  const arrived = await download(
    { workspace, connector, line, availability, onProgress },
    planned.units.flatMap(({ parts }) => parts),
  );

  const unpublished = message('gapUnpublished', { source: line.name });
  const absent = reporters.length > 0 ? planned.unpublished : periods.map((period) => ({ reporter: null, period }));
  const missing: Missing[] = absent.map(({ reporter, period }) => ({ reporter, period, reason: unpublished }));
  const whole: Unit[] = [];
  const held = [...planned.held];
  for (const unit of planned.units) {
    const obstacles = unit.parts.flatMap((part) => {
      const reason = obstacleTo(part, arrived, availability, source, line.name);
      return reason ? { ...part, reason } : [];
    });
    if (obstacles.length === 0) whole.push(unit);
    held.push(...(obstacles.length === 0 ? unit.parts : unit.superseded));
    missing.push(...obstacles.filter(({ reason }) => reason.code !== 'gapUnconfirmed' || unit.superseded.length === 0));
  }

  const parts = whole.flatMap((unit) => unit.parts).map((part) => ({ ...part, stamp: stampOf(part) }));
  const dataset = await datasetOf(workspace, source, sources.isFictional);
  const entry = {
    source,
    dataset,
    isFictional: sources.isFictional,
    basis,
    parts,
    superseded: whole.flatMap((unit) => unit.superseded),
    now,
  };
  let stored;
  try {
    stored =
      whole.length > 0
        ? await storeParts(run, arrived.arrivals, entry, between(DOWNLOADED, 1, 'importing'))
        : undefined;
  } catch (error) {
    const reason = reasonFor(error);
    for (const { answers } of arrived.batches) await answers.discard();
    return { ...NOTHING, gaps: gapsOf([...missing, ...parts.map((part) => ({ ...part, reason }))]) };
  }
  const waiting = new Set(
    planned.units
      .filter((unit) => unit.parts.some((part) => arrived.failures.has(keyOfPart(part))))
      .flatMap((unit) => unit.parts.map(keyOfPart)),
  );
  for (const batch of arrived.batches)
    if (!batch.parts.some((part) => waiting.has(keyOfPart(part)))) await batch.answers.discard();

  const latest =
    held
      .map(({ period }) => period)
      .sort((a, b) => monthSpan(a).to.localeCompare(monthSpan(b).to))
      .at(-1) ?? null;
  const counts = stored ? countsOf(stored) : NOTHING.counts;
  const yearsNote = (code: 'fetchKeptAsMonths' | 'fetchKeptAsYear', years: Set<string>): Message[] =>
    years.size > 0 ? [message(code, { years: [...years].sort().join(', ') })] : [];
  return {
    ...NOTHING,
    importId: stored?.importId ?? null,
    records: counts.imported,
    counts,
    latest,
    gaps: gapsOf(selection.to ? missing : withoutTail(missing, latest)),
    notes: [...yearsNote('fetchKeptAsMonths', planned.asMonths), ...yearsNote('fetchKeptAsYear', planned.asYear)],
  };
}

/** Brings the selection's records up to date. Where a source stamps no revisions, what was asked after `freshSince` is not asked again. */
export async function fetchTrade(run: Run, selection: TradeSelection, freshSince: number): Promise<Fetched> {
  let progress = 0;
  const report: Run['report'] = (done, stage) => run.report?.((progress = done), stage);
  const line = await openLine(run.sources, selection.source, {
    signal: run.signal,
    onWait: () => report(progress, 'waiting'),
  });
  for (let count = 1; ; count++) {
    try {
      return { ...(await attempt({ ...run, report }, line, selection, freshSince)), requests: line.sent.requests };
    } catch (error) {
      // Another import came first. What has arrived is kept, so planning again costs little.
      if (!(error instanceof AppError && error.code === 'workspaceChanged') || count === MAX_ATTEMPTS) throw error;
    }
  }
}
