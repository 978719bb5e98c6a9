import type { Message } from '../../../contract/core/messages.ts';
import type { ImportCounts, Overlap, OverlapChoice } from '../../../contract/data/imports/index.ts';
import { IDS_PER_IMPORT, type Snapshot } from '../../store/index.ts';
import type { Sheet } from '../plan-files.ts';
import type { Scratch } from '../scratch.ts';
import { setAside, STAGED } from '../staging.ts';
import { countRows } from '../summary.ts';
import { chooseDatasets, type DatasetChoice } from './datasets.ts';
import { findDuplicates } from './duplicates.ts';
import { likenessAmong, type StoredLayout } from './layout-match.ts';
import { findOverlap, type Replacement } from './overlap.ts';
import { applyRests, netRests, type Netting, type Rests } from './rests.ts';
import { storedNearStaged } from './stored.ts';

export interface Settlement {
  /** All three by `file_no`. */
  datasets: Map<number, DatasetChoice>;
  counts: Map<number, ImportCounts>;
  warnings?: Map<number, Message[]>;
  overlap: Overlap | null;
  isSettled: boolean;
  /** A table with the `id` of each stored record to retire. */
  retiring: string | undefined;
  /** A table of rows to store with the staged ones: what is left of the "Rest of …" records that are retired. */
  carried: string | undefined;
  dependsOn: number[];
}

/**
 * Prepares for an answer to the overlap question. Its result carries that out, leaving the rows that are to be stored,
 * and changes nothing but the scratch's tables. So it may run on trial.
 */
export type Settling = (choice: OverlapChoice | undefined) => Promise<() => Promise<Settlement>>;

interface Findings {
  netting: Netting;
  datasets: Settlement['datasets'];
  rests: Rests | undefined;
  found: Replacement | undefined;
}

async function settle(findings: Findings, choice: OverlapChoice | undefined): Promise<Settlement> {
  const { datasets, found } = findings;
  let { netting, rests } = findings;
  const { scratch, stored } = netting;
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
  const { carried, warnings } = rests ? await applyRests(netting, rests, retiring) : {};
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
    warnings,
    overlap: found?.overlap ?? null,
    isSettled: !found || choice === 'add' || replaced !== undefined,
    retiring: (await scratch.count(retiring)) > 0 ? retiring : undefined,
    carried,
    dependsOn: relied.map(({ importId }) => importId),
  };
}

/** Compares the staged rows with the workspace and with each other. */
export async function compare(
  scratch: Scratch,
  snapshot: Snapshot,
  sheets: Sheet[],
  layouts: StoredLayout[],
): Promise<Settling> {
  const stored = await storedNearStaged(scratch, snapshot);
  const likeness = likenessAmong(sheets, layouts);
  const netting: Netting = { scratch, stored, duplicates: await findDuplicates(scratch, stored) };
  const datasets = await chooseDatasets(scratch, snapshot, sheets, likeness, netting.duplicates);
  const rests = await netRests(netting);
  const overlaps = new Map<boolean, Replacement | undefined>();
  return async (choice) => {
    const evenUnchanged = choice === 'replace';
    if (!overlaps.has(evenUnchanged)) {
      const revised = [...overlaps.values()].find((other) => other?.hasRevisedRows);
      overlaps.set(
        evenUnchanged,
        revised ?? (await findOverlap({ ...netting, snapshot, sheets, likeness }, evenUnchanged)),
      );
    }
    return () => settle({ netting, datasets, rests, found: overlaps.get(evenUnchanged) }, choice);
  };
}
