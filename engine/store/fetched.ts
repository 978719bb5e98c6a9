import { creditSchema, type Credit } from '../../contract/trade/credits.ts';
import { fromJson, type Db } from '../db/index.ts';

/** One country's trade in one direction and period, under one HS code. */
export interface Part {
  reporter: string;
  flow: string;
  period: string;
  hs: string;
}

/** A dataset that holds one official source's records. */
export interface FetchedDataset {
  dataset: string;
  credit: Credit;
  /** A part has the longest codes under its own. Otherwise it has only that code's total. */
  isDetailed: boolean;
  /** Its terms forbid selling it, and no licence is stated. */
  isWithheld: boolean;
  /** What the source has answered for, by `marketKey`. A part without records is a zero. */
  parts: Map<string, Part[]>;
}

export const marketKey = ({ reporter, flow }: { reporter: string | null; flow: string }): string =>
  `${reporter ?? ''}/${flow}`;

/** The parts that count: undoing an import takes its own away, and brings back those that it replaced. */
export const standingParts = (db: Db, source: string) =>
  db
    .selectFrom('trade_parts')
    .innerJoin('trade_imports as own', 'own.id', 'trade_parts.import_id')
    .leftJoin('trade_imports as later', 'later.id', 'trade_parts.replaced_by')
    .where('source', '=', source)
    .where('own.undone_at', 'is', null)
    .where((row) => row.or([row('replaced_by', 'is', null), row('later.undone_at', 'is not', null)]));

export async function readFetched(db: Db): Promise<FetchedDataset[]> {
  const fetched: FetchedDataset[] = [];
  for (const row of await db.selectFrom('trade_sources').selectAll().orderBy('source').execute()) {
    const parts = await standingParts(db, row.source)
      .select(['reporter', 'flow', 'period', 'hs', 'needs_licence'])
      .execute();
    if (!row.dataset || !row.credit || parts.length === 0) continue;
    fetched.push({
      dataset: row.dataset,
      credit: fromJson(creditSchema, row.credit),
      isDetailed: row.is_detailed === 1,
      isWithheld: row.licence === null && parts.some((part) => part.needs_licence === 1),
      parts: Map.groupBy(parts, marketKey),
    });
  }
  return fetched;
}

export const creditsOf = ({ fetched }: { fetched: FetchedDataset[] }, datasets: string[]): Credit[] =>
  fetched.flatMap(({ dataset, credit }) => (datasets.includes(dataset) ? credit : []));

/** A source's dataset holds only what was fetched, since a refresh drops all else. Files that name it go here instead. */
export const filesBeside = (dataset: string): string => `${dataset} (files)`;

/** The files beside a source's dataset may be exports of it. */
export const withheldDatasets = ({ fetched }: { fetched: FetchedDataset[] }): string[] =>
  fetched.flatMap(({ dataset, isWithheld }) => (isWithheld ? [dataset, filesBeside(dataset)] : []));

export const officialDatasets = ({ fetched }: { fetched: FetchedDataset[] }): Set<string> =>
  new Set(fetched.map(({ dataset }) => dataset));
