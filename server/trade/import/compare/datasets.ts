import { posix } from 'node:path';
import { textLiteral } from '../../duckdb/index.ts';
import type { Snapshot } from '../../store/index.ts';
import type { Sheet } from '../plan-files.ts';
import type { Scratch } from '../scratch.ts';
import { STAGED } from '../staging.ts';
import type { Duplicates } from './duplicates.ts';

export interface DatasetChoice {
  name: string;
  isNew: boolean;
  others: { name: string; isNew: boolean }[];
}

/** The datasets in which each stored file has records, by `importId/fileNo`. */
function datasetsByFile({ imported }: Snapshot): Map<string, string> {
  return new Map(
    imported.flatMap(({ importId, coverage }) =>
      coverage.map(({ fileNo, dataset }) => [`${importId}/${fileNo}`, dataset]),
    ),
  );
}

function nameAfter(file: string, taken: Set<string>): string {
  const base =
    posix
      .basename(file)
      .replace(/(\.[a-z]\w{1,6})?(\.gz)?$/i, '')
      .slice(0, 190) || file;
  let name = base;
  for (let copy = 2; taken.has(name); copy++) name = `${base} (${copy})`;
  return name;
}

/** Gives each file the dataset that the user named, or that holds its rows or its layout, or else a new one. */
export async function chooseDatasets(
  scratch: Scratch,
  snapshot: Snapshot,
  sheets: Sheet[],
  { holders, twins }: Duplicates,
): Promise<Map<number, DatasetChoice>> {
  const stored = datasetsByFile(snapshot);
  const existing = new Set(snapshot.segments.flatMap(({ coverage }) => coverage.map(({ dataset }) => dataset)));
  const byLayout = new Map<string | null, string>();
  for (const { importId, fileNo, layout } of snapshot.files) {
    const dataset = stored.get(`${importId}/${fileNo}`);
    if (dataset) byLayout.set(layout, dataset);
  }
  const stated = await scratch.rows<{ fileNo: number; dataset: string }>(
    `SELECT file_no AS fileNo, mode(dataset) AS dataset FROM ${STAGED} WHERE dataset IS NOT NULL GROUP BY ALL`,
  );

  const chosen = new Map<number, DatasetChoice>();
  const bySource = new Map<number, string>();
  for (const { fileNo, sourceNo, layoutKey, plan } of sheets) {
    const ofFile = (each: { fileNo: number }): boolean => each.fileNo === fileNo;
    const name =
      plan.sources.dataset?.constant ??
      stated.find(ofFile)?.dataset ??
      holders.find(ofFile)?.dataset ??
      chosen.get(twins.find(ofFile)?.twinNo ?? 0)?.name ??
      byLayout.get(layoutKey) ??
      bySource.get(sourceNo) ??
      nameAfter(plan.table.file.name, new Set([...existing, ...bySource.values()]));
    chosen.set(fileNo, { name, isNew: !existing.has(name), others: [] });
    byLayout.set(layoutKey, name);
    bySource.set(sourceNo, name);
  }
  return chosen;
}

/** Fills in the dataset of the rows that name none. */
export async function applyDatasets(scratch: Scratch, chosen: Map<number, DatasetChoice>): Promise<void> {
  const cases = [...chosen].map(([fileNo, { name }]) => `WHEN ${fileNo} THEN ${textLiteral(name)}`);
  if (cases.length === 0) return;
  // This writes the column anew, which is many times faster than an update of every row.
  await scratch.run(
    `ALTER TABLE ${STAGED} ALTER dataset TYPE VARCHAR USING coalesce(dataset, CASE file_no ${cases.join(' ')} END)`,
  );
}
