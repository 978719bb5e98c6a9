import { dataItemSchema } from '../../../contract/shop/orders/index.ts';
import { filterSchema } from '../../../contract/trade/query.ts';
import { fromJson, inForce, type Db } from '../../db/index.ts';
import { holdingsOf, isRunning, termsFor, type HeldLine, type Holding } from './seating.ts';

export type { HeldLine };

export async function membersOf(db: Db, enterpriseId: number): Promise<number[]> {
  const members = await db
    .selectFrom('enterprise_members')
    .select('user_id')
    .where('enterprise_id', '=', enterpriseId)
    .orderBy('id')
    .execute();
  return members.map(({ user_id }) => user_id);
}

/** The lines of a user and of their enterprise, with its members in the order in which they joined. */
export interface Standing {
  members: number[];
  holdings: Holding[];
}

/** Colleagues' own lines decide who needs a seat. They are read for the enterprise's products, or for `every` product. */
export async function standingOf(db: Db, userId: number, now: number, products?: 'every'): Promise<Standing> {
  const seat = await db
    .selectFrom('enterprise_members')
    .select('enterprise_id')
    .where('user_id', '=', userId)
    .executeTakeFirst();
  const members = seat ? await membersOf(db, seat.enterprise_id) : [];
  const rows = await db
    .selectFrom('entitlements')
    .selectAll()
    .where(inForce('entitlements'))
    .where((row) => {
      const own = row.and({ user_id: userId, enterprise_id: null });
      if (!seat) return own;
      const shared = db.selectFrom('entitlements').select('product_id').where('enterprise_id', '=', seat.enterprise_id);
      const ofColleagues = row.and([
        row('enterprise_id', 'is', null),
        row('user_id', 'in', members),
        row('valid_until', '>', now),
        ...(products ? [] : [row('product_id', 'in', shared)]),
      ]);
      return row.or([own, row('enterprise_id', '=', seat.enterprise_id), ofColleagues]);
    })
    .orderBy('id')
    .execute();
  const terms = rows.map((row) => ({
    ...row,
    filter: fromJson(filterSchema, row.filter),
    item: row.item === null ? null : fromJson(dataItemSchema, row.item),
  }));
  return { members, holdings: holdingsOf(terms, members, now) };
}

/** Every term that is the user's own or that they have a seat of: past, running and paid for in advance. */
export async function linesOf(db: Db, userId: number, now: number): Promise<HeldLine[]> {
  return (await standingOf(db, userId, now)).holdings.flatMap((holding) => termsFor(holding, userId, now));
}

export async function runningLines(db: Db, userId: number, now: number): Promise<HeldLine[]> {
  return (await linesOf(db, userId, now)).filter((line) => isRunning(line, now));
}

export async function namesOf(db: Db, userIds: number[]): Promise<Map<number, string>> {
  const users = await db
    .selectFrom('users')
    .select(['id', 'nickname'])
    .where('id', 'in', [0, ...userIds])
    .execute();
  return new Map(users.map(({ id, nickname }) => [id, nickname]));
}
