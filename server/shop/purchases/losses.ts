import { both } from '../../../contract/platform/kit/index.ts';
import { dataItemSchema, marketLabel, periodLabel } from '../../../contract/shop/orders/index.ts';
import { filterSchema, type Filter } from '../../../contract/trade/query.ts';
import { SECOND } from '../../../engine/runtime/clock.ts';
import { fromJson, inBatches, inTransaction, type Db } from '../../db/index.ts';
import { repeat, type Repeater } from '../../../engine/runtime/repeat.ts';
import { countEach, countRecords, Engine, Reader } from '../../../engine/query/index.ts';
import type { Snapshot } from '../../../engine/store/index.ts';
import type { Workspace } from '../../workspace.ts';
import { notifyStaff } from '../../platform/messages/index.ts';
import { forSale, askStore } from '../products/index.ts';
import { titleOf } from './line-name.ts';
import type { TermsLoss } from '../../data/imports/index.ts';
import type { Locale } from '../../../contract/core/messages.ts';
import { fill, TEXTS } from '../../../contract/texts/index.ts';

const FILTERS_AT_ONCE = 100;
const WATCH_MS = 2 * SECOND;

/** By stored filter. It has an engine of its own, since the shared ones know a snapshot by its version alone. */
async function countsIn({ tempDir }: Workspace, snapshot: Snapshot, filters: string[]): Promise<Map<string, number>> {
  const engine = new Engine({ tempDir });
  const counts = new Map<string, number>();
  try {
    for (const batch of inBatches(filters, FILTERS_AT_ONCE)) {
      const reader = new Reader(engine, snapshot, forSale(snapshot)).unmerged();
      const found = await countEach(
        reader,
        {},
        batch.map((filter) => fromJson(filterSchema, filter)),
      );
      for (const [index, filter] of batch.entries()) counts.set(filter, found[index] ?? 0);
    }
  } finally {
    await engine.close();
  }
  return counts;
}

/** The purchases that have not ended, and would have fewer records without these imports. The emptiest come first. */
export async function lossesWithout(workspace: Workspace, importIds: number[]): Promise<TermsLoss[]> {
  const { db, clock, store } = workspace;
  const terms = await db
    .selectFrom('entitlements')
    .innerJoin('users', 'users.id', 'user_id')
    .select(['entitlements.id', 'first_id', 'item', 'filter', 'nickname'])
    .where('valid_until', '>', clock.now())
    .execute();
  if (terms.length === 0) return [];
  const filters = [...new Set(terms.map(({ filter }) => filter))];
  const before = await countsIn(workspace, await store.snapshot(), filters);
  const after = await countsIn(workspace, await store.snapshotWithout(importIds), filters);

  const losses: TermsLoss[] = [];
  const losing = terms.filter(({ filter }) => (after.get(filter) ?? 0) < (before.get(filter) ?? 0));
  for (const [first, ...later] of Map.groupBy(losing, ({ id, first_id }) => first_id ?? id).values()) {
    if (!first?.item) continue;
    const item = fromJson(dataItemSchema, first.item);
    const lineIn = (locale: Locale): string => `${marketLabel(item, locale)} · ${periodLabel(item)}`;
    losses.push({
      termIds: [first, ...later].map(({ id }) => id),
      buyer: first.nickname,
      title: await titleOf(db, item),
      line: both(lineIn('en'), lineIn('zh')),
      records: before.get(first.filter) ?? 0,
      left: after.get(first.filter) ?? 0,
    });
  }
  return losses.sort((a, b) => a.left / a.records - b.left / b.records);
}

export async function flagLosses(
  workspace: Workspace,
  losses: Pick<TermsLoss, 'termIds' | 'records'>[],
): Promise<void> {
  if (losses.length === 0) return;
  await inTransaction(workspace.db, async (db) => {
    for (const { termIds, records } of losses)
      await db
        .updateTable('entitlements')
        .set({ records_before: records })
        .where('id', 'in', termIds)
        .where((row) => row.or([row('records_before', 'is', null), row('records_before', '<', records)]))
        .execute();
    await notifyStaff({ ...workspace, db }, 'crm:entitlement:list', {
      title: fill(TEXTS.purchases.notices.losses.title, { lines: losses.length }),
      content: TEXTS.purchases.notices.losses.content,
      link: '/admin/entitlement?recordsLost=true',
    });
    for (const topic of ['office', 'orders'] as const) await workspace.events.publish(topic, { db });
  });
}

/** Notes how many records an order's lines were delivered with, by their filters. */
export async function noteRecords(db: Db, orderId: number, counts: Map<Filter, number>): Promise<void> {
  for (const [filter, most_records] of counts)
    await db
      .updateTable('entitlements')
      .set({ most_records })
      .where((row) => row.and({ order_id: orderId, filter: JSON.stringify(filter) }))
      .execute();
}

/** Flags the running purchases that any other change has taken records from, and clears those whose records are back. */
export async function reviewLosses(workspace: Workspace): Promise<void> {
  const { db, clock, events } = workspace;
  const now = clock.now();
  const terms = await db
    .selectFrom('entitlements')
    .select(['id', 'filter', 'records_before', 'most_records', 'valid_until'])
    .where((row) => row.or([row('valid_until', '>', now), row('records_before', 'is not', null)]))
    .where('item', 'is not', null)
    .execute();
  const losses: Pick<TermsLoss, 'termIds' | 'records'>[] = [];
  const mended: number[] = [];
  for (const { id, filter: stored, records_before, most_records, valid_until } of terms) {
    const filter = fromJson(filterSchema, stored);
    const records = await askStore(workspace, ['count', filter], (reader) => countRecords(reader, filter));
    const expected = Math.max(most_records ?? 0, 1);
    if (records > (most_records ?? 0))
      await db.updateTable('entitlements').set({ most_records: records }).where('id', '=', id).execute();
    if (records_before === null && records < expected) losses.push({ termIds: [id], records: expected });
    if (records_before !== null && (valid_until <= now || records >= Math.max(records_before, expected)))
      mended.push(id);
  }
  await flagLosses(workspace, losses);
  for (const ids of inBatches(mended)) {
    await db.updateTable('entitlements').set({ records_before: null }).where('id', 'in', ids).execute();
    for (const topic of ['office', 'orders'] as const) await events.publish(topic);
  }
}

/** Reviews once for each set of segments. It waits a round after a change, in which an undo flags what it took itself. */
export function watchLosses(workspace: Workspace): Repeater {
  let [seen, reviewed] = ['', ''];
  async function look(): Promise<void> {
    const segments = (await workspace.store.snapshot()).imported.map(({ id }) => id).join();
    if (segments === seen && segments !== reviewed) {
      await reviewLosses(workspace);
      reviewed = segments;
    }
    seen = segments;
  }
  return repeat(WATCH_MS, look, (error) => workspace.log(error, 'counting the records of purchases'));
}
