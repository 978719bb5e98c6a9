import { sql } from 'kysely';
import type { Row } from '../../../contract/platform/kit/index.ts';
import { inBatches, type Db } from '../../db/index.ts';
import { tableLookup } from '../../platform/kit/index.ts';

export const userRows = {
  rows: (db: Db) =>
    db
      .selectFrom('users')
      .where('closed_at', 'is', null)
      .select([
        'id as userId',
        'username as userName',
        'nickname as nickName',
        'email',
        'phone',
        'company as companyName',
        'department',
        'dept_id as deptId',
        'disabled as status',
        'downloads_barred as downloadStatus',
        'signed_in_at as loginDate',
        sql`nullif(created_at, 0)`.as('createTime'),
        sql`1 - must_activate`.as('activated'),
        sql`case when totp_secret is null then 0 else 1 end`.as('totpEnabled'),
      ]),
  async complete(db: Db, rows: Row[]): Promise<void> {
    for (const batch of inBatches(rows)) {
      const ids = batch.map(({ userId }) => Number(userId));
      const held = await db.selectFrom('user_roles').selectAll().where('user_id', 'in', ids).orderBy('role').execute();
      for (const row of batch)
        row.roleIds = held.filter(({ user_id }) => user_id === row.userId).map(({ role }) => role);
    }
  },
  lookups: { deptId: tableLookup('departments'), roleIds: tableLookup('roles', 'name') },
};

export async function rolesOf(db: Db, userId: number): Promise<string[]> {
  return (await db.selectFrom('user_roles').select('role').where('user_id', '=', userId).execute()).map(
    ({ role }) => role,
  );
}
