import type { ImportCounts, Overlap, OverlapChoice } from '../../../contract/data/imports/index.ts';
import { IDS_PER_IMPORT, type Snapshot } from '../../store/index.ts';
import type { Sheet } from '../plan-files.ts';
import type { Scratch } from '../scratch.ts';
import { setAside, STAGED } from '../staging.ts';
import { countRows } from '../summary.ts';
import { chooseDatasets, type DatasetChoice } from './datasets.ts';
import { findDuplicates } from './duplicates.ts';
import { likenessAmong, type StoredLayout } from './layout-match.ts';
import { findOverlap } from './overlap.ts';
import { applyRests, netRests, type Netting } from './rests.ts';
import { storedNearStaged } from './stored.ts';

export interface Settlement {
  /** Both by `file_no`. */
  datasets: Map<number, DatasetChoice>;
  counts: Map<number, ImportCounts>;
  overlap: Overlap | null;
  isSettled: boolean;
  /** A table with the `id` of each stored record to retire. */
  retiring: string | undefined;
  /** A table of rows to store with the staged ones: what is left of the "Rest of …" records that are retired. */
  carried: string | undefined;
  dependsOn: number[];
}

/** Compares the staged rows with the workspace and with each other, and leaves those that are to be stored. */
export async function settle(
  scratch: Scratch,
  snapshot: Snapshot,
  sheets: Sheet[],
  layouts: StoredLayout[],
  choice: OverlapChoice | undefined,
): Promise<Settlement> {
  const stored = await storedNearStaged(scratch, snapshot);
  const likeness = likenessAmong(sheets, layouts);
  let netting: Netting = { scratch, stored, duplicates: await findDuplicates(scratch, stored) };
  const datasets = await chooseDatasets(scratch, snapshot, sheets, likeness, netting.duplicates);
  let rests = await netRests(netting);
  const found = await findOverlap({ ...netting, snapshot, sheets, likeness }, choice === 'replace');
  const replaced = choice === 'replace' && !found?.overlap.cannotReplace ? found?.replaced : undefined;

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
  const retiring = await scratch.tableOf({ id: 'BIGINT' }, []);
  if (replaced) {
    await add('replaced', replaced);
    await scratch.run(`DELETE FROM ${STAGED} WHERE row_no IN (SELECT -key FROM ${replaced})`);
    await scratch.run(`INSERT INTO ${retiring} SELECT key FROM ${replaced} WHERE key > 0`);
    const duplicates = await findDuplicates(scratch, stored && `(FROM ${stored} ANTI JOIN ${retiring} USING (id))`);
    netting = { ...netting, duplicates, replaced };
    rests = await netRests(netting);
  }
  const carried = rests && (await applyRests(netting, rests, sheets, retiring));
  const { duplicates } = netting;
  await add('duplicates', duplicates);
  await setAside(scratch, `row_no IN (SELECT row_no FROM ${duplicates})`, 'duplicate', 'duplicateRow');
  const relied = await scratch.rows<{ importId: number }>(
    `SELECT DISTINCT (key // ${IDS_PER_IMPORT})::INTEGER AS importId
     FROM (SELECT original AS key FROM ${duplicates} ${rests ? `UNION ALL SELECT key FROM ${rests.members}` : ''}) WHERE key > 0`,
  );
  return {
    datasets,
    counts,
    overlap: found?.overlap ?? null,
    isSettled: !found || choice === 'add' || replaced !== undefined,
    retiring: (await scratch.count(retiring)) > 0 ? retiring : undefined,
    carried,
    dependsOn: relied.map(({ importId }) => importId),
  };
}
