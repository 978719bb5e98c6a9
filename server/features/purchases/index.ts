import { dataItemSchema, itemKey, marketLabel, periodLabel, sameMarket } from '../../../contract/orders/index.ts';
import {
  entitlementResource,
  lockedIn,
  type Locked,
  type Purchase,
  type purchaseCalls,
} from '../../../contract/purchases/index.ts';
import { fromJson, nameOf, textsIn } from '../../db/index.ts';
import type { AnyFeature, Feature } from '../../http/index.ts';
import type { Providers } from '../../providers/index.ts';
import type { Workspace } from '../../workspace.ts';
import { serveResource, tableLookup, tableSource, userLookup } from '../kit/index.ts';
import { pricesOf, stockOf } from '../products/index.ts';
import { refundAbandoned, sparePools } from './downloads.ts';
import { announceEndings } from './endings.ts';
import { isRunning, linesOf, runningLines } from './held.ts';
import { remindOfExpiry } from './reminders.ts';

export { chargeDownload, confirmDownload, refundDownload } from './downloads.ts';
export { heldPasses, passesOf, wasOrdered } from './passes.ts';
export { give, grantSchema, takeBack, type Grant } from './grants.ts';
export { linesOf, membersOf, runningLines, type HeldLine } from './held.ts';

async function purchasesOf({ db, clock }: Workspace, userId: number): Promise<Purchase[]> {
  const now = clock.now();
  const lines = (await linesOf(db, userId)).flatMap(({ item, ...line }) => (item ? [{ ...line, item }] : []));
  const purchases: Purchase[] = [];
  for (const terms of Map.groupBy(lines, ({ item }) => itemKey(item)).values()) {
    const running = terms.filter((term) => isRunning(term, now));
    const shown = running.find(({ trial }) => !trial) ?? running[0] ?? terms.at(-1);
    if (!shown) continue;
    purchases.push({
      item: shown.item,
      title: nameOf(
        await db.selectFrom('products').selectAll().where('id', '=', shown.item.productId).executeTakeFirstOrThrow(),
      ),
      status: running.length > 0 ? 1 : 0,
      trial: shown.trial === 1,
      seats: shown.seats,
      validUntil: Math.max(...terms.map(({ valid_until }) => valid_until)),
      downloadsLeft: running.reduce((sum, { downloads_left }) => sum + downloads_left, 0),
      filter: shown.filter,
    });
  }
  return purchases.sort((a, b) => b.status - a.status || a.validUntil - b.validUntil);
}

async function lockedPeriodsOf(workspace: Workspace, userId: number): Promise<Locked[]> {
  const { db, clock } = workspace;
  const held = (await runningLines(db, userId, clock.now())).flatMap(({ item }) => item ?? []);
  const locked: Locked[] = [];
  for (const [productId, items] of Map.groupBy(held, (item) => item.productId)) {
    const product = await db
      .selectFrom('products')
      .selectAll()
      .where('id', '=', productId)
      .where('status', '=', 'onSale')
      .executeTakeFirst();
    if (!product) continue;
    const pricedYears = (await pricesOf(db, productId)).filter(({ tier }) => tier === 'list').map(({ year }) => year);
    for (const { counts, ...market } of await stockOf(workspace, product)) {
      const own = items.filter((item) => sameMarket(item, market));
      if (own.length === 0) continue;
      const periods = pricedYears.flatMap((year) => lockedIn({ year, freqType: 'year', part: 1 }, own, counts));
      const years = [...new Set(periods.map(({ year }) => year))];
      if (years.length > 0)
        locked.push({ productId, title: nameOf(product), hs: textsIn(product.hs), ...market, years, periods });
    }
  }
  return locked;
}

function officeHandlers(workspace: Workspace): AnyFeature['handlers'] {
  const table = tableSource(entitlementResource, 'entitlements');
  return serveResource(workspace, entitlementResource, {
    ...table,
    async edit(id, values, change) {
      // A later end needs a reminder of its own.
      await change.db
        .updateTable('entitlements')
        .set({ reminded: 0 })
        .where('id', '=', id)
        .where('valid_until', '<', values.validUntil ?? 0)
        .execute();
      await table.edit(id, values, change);
    },
    async complete(db, rows) {
      for (const row of rows) {
        const stored = await db
          .selectFrom('entitlements')
          .select('item')
          .where('id', '=', Number(row.entitlementId))
          .executeTakeFirst();
        const item = stored?.item ? fromJson(dataItemSchema, stored.item) : undefined;
        row.line = item ? `${marketLabel(item, 'en')} · ${periodLabel(item)}` : null;
      }
    },
    lookups: { userId: userLookup, productId: tableLookup('products'), enterpriseId: tableLookup('enterprises') },
  });
}

export function purchasesFeature(workspace: Workspace, _config: unknown, providers: Providers): AnyFeature {
  const { db, clock } = workspace;
  const own: Feature<typeof purchaseCalls>['handlers'] = {
    myPurchases: async (_input, { caller: { userId } }) => ({
      lines: await purchasesOf(workspace, userId),
      extraDownloads: (await sparePools(db, userId, clock.now())).reduce(
        (sum, { downloads_left }) => sum + downloads_left,
        0,
      ),
    }),
    lockedPeriods: (_input, { caller }) => lockedPeriodsOf(workspace, caller.userId),
  };
  let announcedUntil = clock.now();
  return {
    handlers: { ...own, ...officeHandlers(workspace) },
    async tidy() {
      await refundAbandoned(db);
      await remindOfExpiry(workspace, providers);
      const now = clock.now();
      await announceEndings(workspace, announcedUntil, now);
      announcedUntil = now;
    },
  };
}
