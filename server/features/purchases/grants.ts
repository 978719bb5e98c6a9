import { z } from 'zod';
import { dataItemSchema, itemKey } from '../../../contract/orders/index.ts';
import { VALID_MONTHS } from '../../../contract/purchases/index.ts';
import { filterSchema } from '../../../contract/trade/query.ts';
import { DAY, monthsLater } from '../../config.ts';
import type { Db } from '../../db/index.ts';
import { grantMembership } from '../enterprises/index.ts';
import { linesOf } from './held.ts';
import { grantPass, passGrantSchema, takeBackPasses } from './passes.ts';

const enterpriseId = z.number().nullable();

/** What a line of an order gives. It is stored with the order, so a later change to the catalogue changes nothing. */
export const grantSchema = z.discriminatedUnion('kind', [
  z.object({
    kind: z.literal('records'),
    item: dataItemSchema,
    filter: filterSchema,
    enterpriseId,
    seats: z.number(),
    downloads: z.number(),
    trialDays: z.number().optional(),
  }),
  z.object({
    kind: z.literal('membership'),
    memberTypeId: z.number(),
    enterpriseId,
    months: z.number(),
    downloads: z.number(),
  }),
  z.object({ kind: z.literal('downloads'), count: z.number() }),
  passGrantSchema,
]);
export type Grant = z.infer<typeof grantSchema>;

interface Receiver {
  /** Null for what staff or the sample give without an order. */
  orderId: number | null;
  userId: number;
}

/** A line that the buyer has a seat of already starts when that one ends, so that no paid day is lost. */
async function grantRecords(
  db: Db,
  now: number,
  { orderId, userId }: Receiver,
  grant: Extract<Grant, { kind: 'records' }>,
): Promise<void> {
  const { enterpriseId: enterprise_id, trialDays, seats } = grant;
  // Two colleagues who renew at once must not both start at the same end.
  if (enterprise_id !== null)
    await db
      .updateTable('enterprises')
      .set((row) => ({ seats: row.ref('seats') }))
      .where('id', '=', enterprise_id)
      .execute();
  const ends = (await linesOf(db, userId))
    .filter((term) => term.item && itemKey(term.item) === itemKey(grant.item) && term.enterprise_id === enterprise_id)
    // More seats than before are wanted now, not when the old ones end.
    .filter((term) => !term.trial && term.seats >= seats)
    .map(({ valid_until }) => valid_until);
  const valid_from = trialDays ? now : Math.max(now, ...ends);
  await db
    .insertInto('entitlements')
    .values({
      user_id: userId,
      enterprise_id,
      order_id: orderId,
      product_id: grant.item.productId,
      item: JSON.stringify(grant.item),
      filter: JSON.stringify(grant.filter),
      seats,
      downloads_left: grant.downloads,
      trial: Number(trialDays !== undefined),
      valid_from,
      valid_until: trialDays ? now + trialDays * DAY : monthsLater(valid_from, VALID_MONTHS),
    })
    .execute();
}

export async function give(transaction: Db, now: number, receiver: Receiver, grant: Grant): Promise<void> {
  const { orderId, userId } = receiver;
  if (grant.kind === 'records') {
    await grantRecords(transaction, now, receiver, grant);
  } else if (grant.kind === 'pass') {
    await grantPass(transaction, now, receiver, grant);
  } else if (grant.kind === 'downloads') {
    await transaction
      .insertInto('download_credits')
      .values({ user_id: userId, order_id: orderId, downloads_left: grant.count })
      .execute();
  } else {
    const holder = grant.enterpriseId === null ? { user_id: userId } : { enterprise_id: grant.enterpriseId };
    const id = await grantMembership(transaction, now, { ...grant, holder });
    await transaction.updateTable('memberships').set({ order_id: orderId }).where('id', '=', id).execute();
  }
}

/** Ends all that an order gave. Renewals that waited for its end move up. */
export async function takeBack(transaction: Db, now: number, orderId: number): Promise<void> {
  await transaction
    .updateTable('download_credits')
    .set({ downloads_left: 0 })
    .where('order_id', '=', orderId)
    .execute();
  await takeBackPasses(transaction, now, orderId);
  for (const table of ['entitlements', 'memberships'] as const) {
    for (const term of await transaction.selectFrom(table).selectAll().where('order_id', '=', orderId).execute()) {
      await transaction.deleteFrom(table).where('id', '=', term.id).execute();
      const unused = term.valid_until - Math.max(now, term.valid_from);
      if (unused <= 0) continue;
      const holder =
        term.enterprise_id === null
          ? { user_id: term.user_id, enterprise_id: null }
          : { enterprise_id: term.enterprise_id };
      await transaction
        .updateTable(table)
        .set((row) => ({ valid_from: row('valid_from', '-', unused), valid_until: row('valid_until', '-', unused) }))
        .where((row) => row.and({ ...holder, ...(table === 'entitlements' && { item: term.item }) }))
        .where('valid_from', '>=', term.valid_until)
        .execute();
    }
  }
}
