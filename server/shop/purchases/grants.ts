import { sql, type Selectable } from 'kysely';
import { z } from 'zod';
import { dataItemSchema } from '../../../contract/shop/orders/index.ts';
import { VALID_MONTHS } from '../../../contract/shop/purchases/index.ts';
import { filterSchema } from '../../../contract/trade/query.ts';
import { DAY, monthsLater } from '../../../engine/runtime/clock.ts';
import type { Db, Tables } from '../../db/index.ts';
import { grantMembership } from '../../accounts/enterprises/index.ts';
import { standingOf } from './held.ts';
import { grantPass, passGrantSchema, takeBackPasses } from './passes.ts';
import { holdersOf, holdingToExtend } from './seating.ts';
import { lockEnterprise, termsOf } from './seats.ts';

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
    /** It starts at once even if the line is held, since the days in common were taken off its price. */
    startsNow: z.boolean().optional(),
    /** The held terms that lowered its price, each with the time of this one that it so paid for. */
    credits: z.array(z.object({ termId: z.number(), ms: z.number() })).optional(),
    /** Its seats join this holding, until its end. `days` of them were paid for. */
    joins: z.object({ holdingId: z.number(), until: z.number(), days: z.number() }).optional(),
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

/** A renewal starts when the line ends, so that no paid day is lost. */
async function grantRecords(
  db: Db,
  now: number,
  { orderId, userId }: Receiver,
  grant: Extract<Grant, { kind: 'records' }>,
): Promise<void> {
  const { enterpriseId: enterprise_id, item, trialDays, seats, startsNow, joins } = grant;
  // Two colleagues who renew at once must not both start at the same end.
  if (enterprise_id !== null) await lockEnterprise(db, enterprise_id);
  const { holdings } = await standingOf(db, userId, now, 'every');
  const renewed = startsNow || trialDays ? undefined : holdingToExtend(holdings, { userId, item, seats }, now);
  const joined = joins && holdings.find(({ id }) => id === joins.holdingId);
  const extended = joined ?? (renewed?.enterpriseId === enterprise_id ? renewed : undefined);
  // A buyer's own line becomes the enterprise's with its second seat.
  if (joined) await termsOf(db, joined.id).set({ enterprise_id }).execute();

  const valid_from = renewed?.until ?? now;
  // A transfer may arrive days after its order, and those days are not lost.
  const joinedUntil = joins && Math.max(joins.until, now + (joins.days - 1) * DAY);
  const needsSeat = renewed !== undefined || !holdersOf(holdings, item, now).has(userId);
  const { id } = await db
    .insertInto('entitlements')
    .values({
      user_id: userId,
      enterprise_id,
      order_id: orderId,
      product_id: item.productId,
      item: JSON.stringify(item),
      filter: JSON.stringify(grant.filter),
      seats,
      downloads_left: grant.downloads,
      trial: Number(trialDays !== undefined),
      valid_from,
      valid_until: joinedUntil ?? (trialDays ? now + trialDays * DAY : monthsLater(valid_from, VALID_MONTHS)),
      first_id: extended?.id,
      added: Number(joined !== undefined),
      reminded: Number(joined !== undefined),
      seated: enterprise_id === null ? null : JSON.stringify(extended?.seated ?? (needsSeat ? [userId] : [])),
    })
    .returning('id')
    .executeTakeFirstOrThrow();
  if (enterprise_id === null) return;
  // Written down, so that nobody's seat moves when a colleague's line ends.
  const holding = (await standingOf(db, userId, now, 'every')).holdings.find((one) => one.id === (extended?.id ?? id));
  if (holding)
    await termsOf(db, holding.id)
      .set({ seated: JSON.stringify(holding.seated) })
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

type Term = Selectable<Tables['entitlements']>;

const unusedOf = (term: { valid_from: number; valid_until: number }, now: number): number =>
  Math.max(0, term.valid_until - Math.max(now, term.valid_from));

const earlier = (ms: number) => ({
  valid_from: sql<number>`valid_from - ${ms}`,
  valid_until: sql<number>`valid_until - ${ms}`,
});

async function moveRenewalsUp(transaction: Db, term: Term, ms: number): Promise<void> {
  if (term.added) return;
  await termsOf(transaction, term.first_id ?? term.id)
    .set(earlier(ms))
    .where('valid_from', '>=', term.valid_until)
    .execute();
}

/** Takes time off a term's end, as far as it has any left. Gives how much that was. */
export async function shorten(transaction: Db, now: number, term: Term, ms: number): Promise<number> {
  const taken = Math.min(Math.round(ms), unusedOf(term, now));
  await moveRenewalsUp(transaction, term, taken);
  await transaction
    .updateTable('entitlements')
    .set({ valid_until: term.valid_until - taken })
    .where('id', '=', term.id)
    .execute();
  return taken;
}

/** Ends all that an order gave, and gives the ids of its terms. Renewals that waited for its end move up. */
export async function takeBack(transaction: Db, now: number, orderId: number): Promise<number[]> {
  await transaction
    .updateTable('download_credits')
    .set({ downloads_left: 0 })
    .where('order_id', '=', orderId)
    .execute();
  await takeBackPasses(transaction, now, orderId);
  const terms = await transaction.deleteFrom('entitlements').where('order_id', '=', orderId).returningAll().execute();
  for (const term of terms) await moveRenewalsUp(transaction, term, unusedOf(term, now));
  for (const term of await transaction
    .deleteFrom('memberships')
    .where('order_id', '=', orderId)
    .returningAll()
    .execute()) {
    await transaction
      .updateTable('memberships')
      .set(earlier(unusedOf(term, now)))
      .where((row) => row.and({ user_id: term.user_id, enterprise_id: term.enterprise_id }))
      .where('valid_from', '>=', term.valid_until)
      .execute();
  }
  return terms.map(({ id }) => id);
}
