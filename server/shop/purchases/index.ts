import { sql } from 'kysely';
import { dataItemSchema, marketLabel, periodLabel, sameMarket } from '../../../contract/shop/orders/index.ts';
import {
  entitlementResource,
  lockedIn,
  type Locked,
  type purchaseCalls,
} from '../../../contract/shop/purchases/index.ts';
import { hasAccounts, type HttpConfig } from '../../config.ts';
import { fromJson, nameOf, textsIn } from '../../db/index.ts';
import type { AnyFeature, Feature } from '../../http/index.ts';
import type { Providers } from '../../providers/index.ts';
import type { Workspace } from '../../workspace.ts';
import { serveResource, tableLookup, tableSource, userLookup } from '../../platform/kit/index.ts';
import { pricesOf, stockOf } from '../products/index.ts';
import { refundAbandoned, sparePools } from './downloads.ts';
import { announceEndings } from './endings.ts';
import { runningLines } from './held.ts';
import { watchLosses } from './losses.ts';
import { purchasesOf } from './own-purchases.ts';
import { remindOfExpiry } from './reminders.ts';
import { chooseSeats, seatsOf } from './seats.ts';

export { chargeDownload, confirmDownload, refundDownload } from './downloads.ts';
export { heldPasses, passesOf, wasOrdered } from './passes.ts';
export { give, grantSchema, shorten, takeBack, type Grant } from './grants.ts';
export { linesOf, membersOf, namesOf, runningLines, standingOf, type HeldLine, type Standing } from './held.ts';
export { flagLosses, lossesWithout, noteRecords } from './losses.ts';
export { holdersOf, holdingToExtend, isPaidUp, termsPayingFor, type Holding } from './seating.ts';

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
  const table = tableSource(entitlementResource, 'entitlements', { except: ['recordsLost'] });
  return serveResource(workspace, entitlementResource, {
    ...table,
    rows: (db) => table.rows(db).select(sql`case when records_before is null then 0 else 1 end`.as('recordsLost')),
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

export function purchasesFeature(workspace: Workspace, config: HttpConfig, providers: Providers): AnyFeature {
  const { db, clock } = workspace;
  const own: Feature<typeof purchaseCalls>['handlers'] = {
    myPurchases: async (_input, { caller: { userId } }) => ({
      lines: await purchasesOf(workspace, userId),
      extraDownloads: (await sparePools(db, userId, clock.now())).reduce(
        (sum, { downloads_left }) => sum + downloads_left,
        0,
      ),
    }),
    lineSeats: ({ lineId }, { caller }) => seatsOf(workspace, caller.userId, lineId),
    async chooseSeats({ lineId, userIds }, { caller }) {
      await chooseSeats(workspace, caller.userId, lineId, userIds);
      return null;
    },
    lockedPeriods: (_input, { caller }) => lockedPeriodsOf(workspace, caller.userId),
  };
  let announcedUntil = clock.now();
  return {
    handlers: { ...own, ...officeHandlers(workspace) },
    background: hasAccounts(config) ? () => watchLosses(workspace) : undefined,
    async tidy() {
      await refundAbandoned(db);
      await remindOfExpiry(workspace, providers);
      const now = clock.now();
      await announceEndings(workspace, announcedUntil, now);
      announcedUntil = now;
    },
  };
}
