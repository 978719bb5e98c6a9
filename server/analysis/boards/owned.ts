import { sql } from 'kysely';
import { AppError } from '../../../contract/catalogue.ts';
import { inTransaction, type Db } from '../../db/index.ts';
import type { Caller } from '../../http/index.ts';
import type { Workspace } from '../../workspace.ts';

const LIMITS = { saved_views: 500, boards: 50, watches: 50, routines: 20 };
type OwnedTable = keyof typeof LIMITS;

/** One user's changes take turns, so that limits and positions hold, and their windows hear of each. */
export function changeOwn<Result>(
  { db, events }: Workspace,
  { userId }: Caller,
  change: (transaction: Db) => Promise<Result>,
): Promise<Result> {
  return inTransaction(db, async (transaction) => {
    await sql`update users set locale = locale where id = ${userId}`.execute(transaction);
    const result = await change(transaction);
    await events.publish('boards', { userId, db: transaction });
    return result;
  });
}

export async function refuseOneMore(db: Db, table: OwnedTable, { userId }: Caller): Promise<void> {
  const kept = await db.selectFrom(table).select('id').where('user_id', '=', userId).execute();
  if (kept.length >= LIMITS[table]) throw new AppError('tooManyKept', { limit: LIMITS[table] });
}

/** Another user's row is one that does not exist. */
export async function refuseForeign(db: Db, table: OwnedTable, { userId }: Caller, id: number): Promise<void> {
  await db
    .selectFrom(table)
    .select('id')
    .where('user_id', '=', userId)
    .where('id', '=', id)
    .executeTakeFirstOrThrow(() => new AppError('notFound'));
}

export function removeOwn(workspace: Workspace, table: OwnedTable, caller: Caller, id: number): Promise<null> {
  return changeOwn(workspace, caller, async (db) => {
    await refuseForeign(db, table, caller, id);
    await db.deleteFrom(table).where('id', '=', id).execute();
    return null;
  });
}
