import { AppError, message } from '../../../contract/catalogue.ts';
import type { Message } from '../../../contract/core/messages.ts';
import { isMonth } from '../../../contract/trade/periods.ts';
import { inBatches } from '../../../engine/db/index.ts';
import { DAY } from '../../../engine/runtime/clock.ts';
import type { Workspace } from '../../workspace.ts';
import {
  halves,
  unexpected,
  valuesOf,
  type Availability,
  type Connector,
  type Line,
  type Part,
  type Row,
} from './connectors/index.ts';
import { KeptAnswers } from './line.ts';
import { keyOfPart } from './units.ts';

/** In the order in which a request that is too large is divided. */
const DIMENSIONS = ['period', 'reporter', 'hs', 'flow'] as const;
/** After so many failures in a row, nothing more is asked. */
const PATIENCE: Partial<Record<string, number>> = {
  sourceQuotaSpent: 1,
  sourceKeyRefused: 1,
  sourceNeedsKey: 1,
  sourceUnreachable: 2,
};
const MAX_FAILURES_IN_A_ROW = 10;

/** The parts of one whole answer. Its rows wait on disk, since a large fetch would not fit in memory. */
export interface Arrival {
  parts: Part[];
  rows(): Promise<{ part: Part; cells: Row['cells'] }[]>;
}

export interface Download {
  arrivals: Arrival[];
  /** By `keyOfPart`. */
  failures: Map<string, Message>;
  /** The periods in which each reporter has any row. */
  seen: Map<string, Set<string>>;
  batches: { parts: Part[]; answers: KeptAnswers }[];
}

function batchesOf(connector: Connector, hasKey: boolean, parts: Part[]): Part[][] {
  const limits = connector.limits(hasKey);
  const apart = ({ period }: Part): string => (connector.isByYear ? period.slice(0, 4) : String(isMonth(period)));
  return DIMENSIONS.reduce(
    (batches, dimension) =>
      batches.flatMap((batch) => {
        const byValue = Map.groupBy(batch, (part) => part[dimension]);
        return inBatches([...byValue.keys()].sort(), limits[dimension]).map((values) =>
          values.flatMap((value) => byValue.get(value) ?? []),
        );
      }),
    [...Map.groupBy(parts, apart).values()],
  );
}

/** A request for several periods and codes brings every pair of them, of which only some may be wanted. */
function placed(parts: Part[], rows: Row[]): Awaited<ReturnType<Arrival['rows']>> {
  const wanted = new Map(parts.map((part) => [keyOfPart(part), part]));
  const codes = valuesOf(parts, 'hs').reverse();
  return rows.flatMap(({ cells, ...row }) => {
    const hs = codes.find((code) => row.hs.startsWith(code));
    const part = hs && wanted.get(keyOfPart({ ...row, hs }));
    return part ? { part, cells } : [];
  });
}

interface Downloading {
  workspace: Workspace;
  connector: Connector;
  line: Line;
  availability: Availability;
  onProgress: (done: number) => void;
}

/** Asks for the parts, in as few requests as the source allows. Each part arrives whole, or has a failure. */
export async function download(
  { workspace, connector, line, availability, onProgress }: Downloading,
  wanted: Part[],
): Promise<Download> {
  const found: Download = { arrivals: [], failures: new Map(), seen: new Map(), batches: [] };
  let [done, failuresInARow] = [0, 0];
  let fatal: AppError | undefined;

  function whole(rows: Row[] | undefined): Row[] {
    if (!rows) throw new AppError('sourceCutOff', { source: line.name });
    return rows;
  }

  async function read(parts: Part[], keep: Line['keep']): Promise<void> {
    const answer = (): Promise<Row[] | undefined> =>
      keep(parts.map(keyOfPart).join(), async () => {
        if (fatal) throw fatal;
        const rows = await connector.read({ ...line, keep }, parts);
        const [reporters, codes] = [valuesOf(parts, 'reporter'), valuesOf(parts, 'hs')];
        if (
          rows?.length &&
          !rows.some((row) => reporters.includes(row.reporter) && codes.some((code) => row.hs.startsWith(code)))
        )
          throw unexpected(line, 'rows that were not asked for');
        failuresInARow = 0;
        return rows;
      });
    const inHalves = async (dimension: keyof Part): Promise<void> => {
      for (const values of halves(valuesOf(parts, dimension)))
        await read(
          parts.filter((part) => values.includes(part[dimension])),
          keep,
        );
    };
    const dimension = DIMENSIONS.find((own) => valuesOf(parts, own).length > 1);
    try {
      const rows = await answer();
      if (!rows && dimension) {
        await inHalves(dimension);
        return;
      }
      for (const { reporter, period } of whole(rows))
        found.seen.set(reporter, (found.seen.get(reporter) ?? new Set<string>()).add(period));
      found.arrivals.push({ parts, rows: async () => placed(parts, whole(await answer())) });
    } catch (error) {
      if (!(error instanceof AppError && error.code.startsWith('source'))) throw error;
      if (++failuresInARow >= (PATIENCE[error.code] ?? MAX_FAILURES_IN_A_ROW)) fatal ??= error;
      // The size of the request, or one of its periods, may be what the source fails on.
      const isStrain = error.code === 'sourceTimedOut' || Number(error.params.status) >= 500;
      if (!fatal && dimension && ((isStrain && dimension === 'period') || error.params.status === 414))
        return inHalves(dimension);
      for (const part of parts) found.failures.set(keyOfPart(part), message(error.code, error.params));
    }
    onProgress((done += parts.length) / wanted.length);
  }

  for (const parts of batchesOf(connector, line.hasKey, wanted)) {
    const stamps = parts.map(({ reporter, period }) => availability.stampOf?.(reporter, period) ?? '');
    // Without a stamp, nothing would tell that a kept answer was revised.
    const answers = new KeptAnswers(
      workspace,
      [line.name, parts.map(keyOfPart), stamps],
      stamps.includes('') ? DAY : undefined,
    );
    found.batches.push({ parts, answers });
    await read(parts, answers.keep);
  }
  return found;
}
