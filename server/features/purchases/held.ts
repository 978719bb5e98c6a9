import type { Selectable } from 'kysely';
import { dataItemSchema, type DataItem } from '../../../contract/orders/index.ts';
import { filterSchema, type Filter } from '../../../contract/trade/query.ts';
import { fromJson, type Db, type Tables } from '../../db/index.ts';

export type HeldLine = Omit<Selectable<Tables['entitlements']>, 'filter' | 'item'> & {
  filter: Filter;
  item: DataItem | null;
};

export async function membersOf(db: Db, enterpriseId: number): Promise<number[]> {
  const members = await db
    .selectFrom('enterprise_members')
    .select('user_id')
    .where('enterprise_id', '=', enterpriseId)
    .orderBy('id')
    .execute();
  return members.map(({ user_id }) => user_id);
}

/** The buyer has the first seat while a member, and the others follow in the order in which they joined. */
export function seated(members: number[], { user_id, seats }: Pick<HeldLine, 'user_id' | 'seats'>): number[] {
  return members.toSorted((a, b) => Number(b === user_id) - Number(a === user_id)).slice(0, seats);
}

/** Every line that is the user's own or that they have a seat of: past, running and paid for in advance. */
export async function linesOf(db: Db, userId: number): Promise<HeldLine[]> {
  const seat = await db
    .selectFrom('enterprise_members')
    .select('enterprise_id')
    .where('user_id', '=', userId)
    .executeTakeFirst();
  const members = seat ? await membersOf(db, seat.enterprise_id) : [];
  const rows = await db
    .selectFrom('entitlements')
    .selectAll()
    .where((row) =>
      row.or([
        row.and({ user_id: userId, enterprise_id: null }),
        ...(seat ? [row('enterprise_id', '=', seat.enterprise_id)] : []),
      ]),
    )
    .orderBy('id')
    .execute();
  return rows
    .filter((row) => row.enterprise_id === null || seated(members, row).includes(userId))
    .map((row) => ({
      ...row,
      filter: fromJson(filterSchema, row.filter),
      item: row.item === null ? null : fromJson(dataItemSchema, row.item),
    }));
}

export const isRunning = ({ valid_from, valid_until }: HeldLine, now: number): boolean =>
  valid_from <= now && now < valid_until;

export async function runningLines(db: Db, userId: number, now: number): Promise<HeldLine[]> {
  return (await linesOf(db, userId)).filter((line) => isRunning(line, now));
}
