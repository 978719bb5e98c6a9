import { itemKey } from '../../../contract/shop/orders/index.ts';
import type { Purchase } from '../../../contract/shop/purchases/index.ts';
import type { Workspace } from '../../workspace.ts';
import { namesOf, standingOf } from './held.ts';
import { titleOf } from './line-name.ts';
import { isPaidUp, isRunning, termsFor, type Holding } from './seating.ts';

/** One row for each item, and one more for each line of it that an enterprise shares. */
export async function purchasesOf({ db, clock }: Workspace, userId: number): Promise<Purchase[]> {
  const now = clock.now();
  const { members, holdings } = await standingOf(db, userId, now);
  const names = await namesOf(db, members);
  const isShared = (holding: Holding): boolean => holding.enterpriseId !== null && isPaidUp(holding, now);
  const own = holdings.filter((one) => one.seated.includes(userId) || (isShared(one) && one.manager === userId));
  const rows = [...Map.groupBy(own, ({ item }) => item && itemKey(item)).values()].flatMap((same) => {
    const shared = same.filter(isShared);
    const others = same.filter((one) => !isShared(one) && (shared.length === 0 || isPaidUp(one, now)));
    return [...shared.map((one) => [one]), others];
  });

  const purchases: Purchase[] = [];
  for (const row of rows) {
    const shown = row.findLast((one) => isPaidUp(one, now)) ?? row.find(({ until }) => until > now) ?? row.at(-1);
    const [term] = shown?.terms ?? [];
    if (!shown?.item || !term) continue;
    const running = row.flatMap(({ terms }) => terms).filter((one) => isRunning(one, now));
    const holders = shown.seated.slice(0, shown.seats).flatMap((id) => names.get(id ?? 0) ?? []);
    purchases.push({
      item: shown.item,
      title: await titleOf(db, shown.item),
      status: shown.until > now ? 1 : 0,
      trial: shown.trial,
      seats: shown.seats,
      seated: termsFor(shown, userId, now).length > 0,
      sharing: isShared(shown) ? { lineId: shown.id, holders, mayChoose: shown.manager === userId } : null,
      recordsLost: running.some(({ records_before }) => records_before !== null),
      validUntil: Math.max(...row.map(({ until }) => until)),
      downloadsLeft: running.reduce((sum, { downloads_left }) => sum + downloads_left, 0),
      filter: (running.find(({ trial }) => !trial) ?? term).filter,
    });
  }
  return purchases.sort((a, b) => b.status - a.status || a.validUntil - b.validUntil);
}
