import { z } from 'zod';
import { PASS_KINDS, type PassKind } from '../../../contract/shop/orders/index.ts';
import { monthsLater } from '../../../engine/runtime/clock.ts';
import { inForce, type Db } from '../../db/index.ts';

const NEVER = Date.UTC(9999, 0);

export const passGrantSchema = z.object({
  kind: z.literal('pass'),
  of: z.enum(PASS_KINDS),
  targetId: z.number(),
  /** Without them it never ends. */
  months: z.number().optional(),
});

/** By webinar or forecast, the end of the user's term. */
export async function heldPasses(
  db: Db,
  kind: PassKind,
  userId: number | undefined,
  now: number,
): Promise<Map<number, number>> {
  if (userId === undefined) return new Map();
  const terms = await db
    .selectFrom('passes')
    .select(['target_id', 'valid_until'])
    .where((row) => row.and({ kind, user_id: userId }))
    .where('valid_until', '>', now)
    .where(inForce('passes'))
    .orderBy('valid_until')
    .execute();
  return new Map(terms.map(({ target_id, valid_until }) => [target_id, valid_until]));
}

export const passesOf = (db: Db, kind: PassKind, targetId: number) =>
  db
    .selectFrom('passes')
    .select('user_id')
    .distinct()
    .where((row) => row.and({ kind, target_id: targetId }));

/** Whether any order names it, paid or not. */
export async function wasOrdered(db: Db, kind: PassKind, targetId: number): Promise<boolean> {
  const item = JSON.stringify({ kind, [`${kind}Id`]: targetId });
  return (await db.selectFrom('order_lines').select('id').where('item', '=', item).executeTakeFirst()) !== undefined;
}

/** A renewal starts where the last term ends. */
export async function grantPass(
  db: Db,
  now: number,
  { orderId, userId }: { orderId: number | null; userId: number },
  { of, targetId, months }: z.infer<typeof passGrantSchema>,
): Promise<void> {
  const valid_from = (months && (await heldPasses(db, of, userId, now)).get(targetId)) ?? now;
  const valid_until = months ? monthsLater(valid_from, months) : NEVER;
  await db
    .insertInto('passes')
    .values({ user_id: userId, order_id: orderId, kind: of, target_id: targetId, valid_from, valid_until })
    .execute();
}

/** Renewals that waited for their end move up. */
export async function takeBackPasses(db: Db, now: number, orderId: number): Promise<void> {
  const terms = await db.deleteFrom('passes').where('order_id', '=', orderId).returningAll().execute();
  for (const { user_id, kind, target_id, valid_from, valid_until } of terms) {
    const unused = Math.max(0, valid_until - Math.max(now, valid_from));
    await db
      .updateTable('passes')
      .set((row) => ({ valid_from: row('valid_from', '-', unused), valid_until: row('valid_until', '-', unused) }))
      .where((row) => row.and({ user_id, kind, target_id }))
      .where('valid_from', '>=', valid_until)
      .execute();
  }
}
