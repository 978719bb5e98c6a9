import { AppError } from '../../../contract/catalogue.ts';
import type { Loss } from '../../../contract/data/imports/index.ts';
import type { Workspace } from '../../workspace.ts';

export type TermsLoss = Loss & { termIds: number[] };

const NAMED_LOSSES = 10;

export const lossesOfUndo = async (workspace: Workspace, id: number) =>
  workspace.needs.lossesWithout(workspace, [id, ...(await workspace.store.dependentsOf(id))]);

const inWords = ({ buyer, title, line, records, left }: Loss): string =>
  `${buyer}, ${title.en} · ${line.en} (${records} → ${left})`;

/** Records that someone has paid for go only `withPurchases`, and staff are then told whose they were. */
export async function undoImport(
  workspace: Workspace,
  id: number,
  { withDependents = false, withPurchases = false },
): Promise<number[]> {
  const losses = await lossesOfUndo(workspace, id);
  if (losses.length > 0 && !withPurchases) {
    const named = [...losses.slice(0, NAMED_LOSSES).map(inWords), ...(losses.length > NAMED_LOSSES ? ['…'] : [])];
    throw new AppError('undoTakesPurchases', { count: losses.length, purchases: named.join('; ') });
  }
  const undone = await workspace.store.undo(id, { withDependents });
  await workspace.needs.flagLosses(workspace, losses);
  return undone;
}

declare module '../../workspace.ts' {
  interface Needs {
    /** The running purchases that would have fewer records without these imports. */
    lossesWithout(workspace: Workspace, importIds: number[]): Promise<TermsLoss[]>;
    flagLosses(workspace: Workspace, losses: TermsLoss[]): Promise<void>;
  }
}
