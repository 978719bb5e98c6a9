import type { ImportCounts, Overlap, OverlapChoice } from '../../../../contract/imports/index.ts';
import type { Snapshot } from '../../store/index.ts';
import type { Sheet } from '../plan-files.ts';
import type { Scratch } from '../scratch.ts';
import { setAside, STAGED } from '../staging.ts';
import { countRows } from '../summary.ts';
import { applyDatasets, chooseDatasets, type DatasetChoice } from './datasets.ts';
import { findDuplicates } from './duplicates.ts';
import { findOverlap } from './overlap.ts';
import { storedNearStaged } from './stored.ts';

export interface Settlement {
  /** Both by `file_no`. */
  datasets: Map<number, DatasetChoice>;
  counts: Map<number, ImportCounts>;
  overlap: Overlap | null;
  isSettled: boolean;
  /** A table with the `id` of each stored record to retire. */
  retiring: string | undefined;
  dependsOn: number[];
}

/** Compares the staged rows with the workspace and with each other, and leaves those that are to be stored. */
export async function settle(
  scratch: Scratch,
  snapshot: Snapshot,
  sheets: Sheet[],
  choice: OverlapChoice | undefined,
): Promise<Settlement> {
  const stored = await storedNearStaged(scratch, snapshot);
  let duplicates = await findDuplicates(scratch, stored);
  const datasets = await chooseDatasets(scratch, snapshot, sheets, duplicates);
  await applyDatasets(scratch, datasets);
  const found = await findOverlap(
    { scratch, snapshot, stored, sheets, duplicates: duplicates.table },
    choice === 'replace',
  );
  const replacing = choice === 'replace' && !found?.overlap.cannotReplace ? found?.retiring : undefined;

  // Rows that a later file of the same import replaces count as imported and then as replaced.
  const counts = await countRows(scratch);
  const add = async (key: 'duplicates' | 'replaced', from: string): Promise<void> => {
    const rows = await scratch.rows<{ fileNo: number; count: number }>(
      `SELECT file_no AS fileNo, count(*)::DOUBLE AS count FROM ${from} GROUP BY ALL`,
    );
    for (const { fileNo, count } of rows) {
      const own = counts.get(fileNo);
      if (own)
        counts.set(fileNo, { ...own, [key]: count, imported: own.imported - (key === 'duplicates' ? count : 0) });
    }
  };
  let retiring: string | undefined;
  if (replacing) {
    await add('replaced', replacing);
    await scratch.run(`DELETE FROM ${STAGED} WHERE row_no IN (SELECT row_no FROM ${replacing})`);
    retiring = scratch.newName('retiring');
    await scratch.run(`CREATE TABLE ${retiring} AS SELECT id FROM ${replacing} WHERE id IS NOT NULL`);
    duplicates = await findDuplicates(scratch, stored && `(FROM ${stored} ANTI JOIN ${retiring} USING (id))`);
  }
  const isDuplicate = `row_no IN (FROM ${duplicates.table})`;
  await add('duplicates', `${STAGED} WHERE ${isDuplicate}`);
  await setAside(scratch, isDuplicate, 'duplicate', 'duplicateRow');
  return {
    datasets,
    counts,
    overlap: found?.overlap ?? null,
    isSettled: !found || choice === 'add' || replacing !== undefined,
    retiring,
    dependsOn: duplicates.holders.map(({ importId }) => importId),
  };
}
