import { AppError } from '../../../contract/catalogue.ts';
import { marketLabel, periodLabel } from '../../../contract/shop/orders/index.ts';
import type { Loss } from '../../../contract/shop/purchases/index.ts';
import type { Workspace } from '../../workspace.ts';
import { flagLosses, lossesWithout } from '../../shop/purchases/index.ts';

const NAMED_LOSSES = 10;

export const lossesOfUndo = async (workspace: Workspace, id: number) =>
  lossesWithout(workspace, [id, ...(await workspace.store.dependentsOf(id))]);

const inWords = ({ buyer, title, item, records, left }: Loss): string =>
  `${buyer}, ${title.en} · ${marketLabel(item, 'en')} · ${periodLabel(item)} (${records} → ${left})`;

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
  await flagLosses(workspace, losses);
  return undone;
}
