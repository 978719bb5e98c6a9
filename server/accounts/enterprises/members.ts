import { AppError } from '../../../contract/catalogue.ts';
import { enterpriseResource, memberResource } from '../../../contract/accounts/enterprises/index.ts';
import { inTransaction, type Db } from '../../db/index.ts';
import type { AnyFeature } from '../../http/index.ts';
import type { Workspace } from '../../workspace.ts';
import {
  queryLookup,
  serveResource,
  tableLookup,
  tableSource,
  userChoices,
  type Change,
} from '../../platform/kit/index.ts';
import { refuseIfOrdered } from './ordered.ts';

export const unattachedUsers = queryLookup((db) =>
  userChoices(db)
    .where('closed_at', 'is', null)
    .where('users.id', 'not in', db.selectFrom('enterprise_members').select('user_id')),
);

/** Call it after the change, in its transaction. The write makes parallel changes to one enterprise take turns. */
async function refuseOverbooking(transaction: Db, enterpriseId: number, field: string): Promise<void> {
  const { seats } = await transaction
    .updateTable('enterprises')
    .set((row) => ({ seats: row.ref('seats') }))
    .where('id', '=', enterpriseId)
    .returning('seats')
    .executeTakeFirstOrThrow();
  const members = await transaction
    .selectFrom('enterprise_members')
    .select('id')
    .where('enterprise_id', '=', enterpriseId)
    .execute();
  if (members.length > seats) throw new AppError('noSeatLeft', { seats, field });
}

export function enterpriseHandlers(workspace: Workspace): AnyFeature['handlers'] {
  /** What a member holds depends on who else is one. */
  async function tellMembers(db: Db, enterpriseId: number): Promise<void> {
    const members = await db
      .selectFrom('enterprise_members')
      .select('user_id')
      .where('enterprise_id', '=', enterpriseId)
      .execute();
    for (const { user_id: userId } of members) {
      for (const topic of ['session', 'trade'] as const) await workspace.events.publish(topic, { userId, db });
    }
  }

  const join = (enterpriseId: number, userId: number, change: Change): Promise<number> =>
    inTransaction(change.db, async (db) => {
      const { id } = await db
        .insertInto('enterprise_members')
        .values({ enterprise_id: enterpriseId, user_id: userId, created_at: change.now })
        .returning('id')
        .executeTakeFirstOrThrow();
      await refuseOverbooking(db, enterpriseId, 'userId');
      await tellMembers(db, enterpriseId);
      return id;
    });

  const table = tableSource(enterpriseResource, 'enterprises', { unique: ['nameEn', 'nameZh'], except: ['members'] });
  const memberCount = (db: Db) =>
    db
      .selectFrom('enterprise_members')
      .select(['enterprise_id', (row) => row.fn.countAll().as('count')])
      .groupBy('enterprise_id');

  return {
    ...serveResource(workspace, enterpriseResource, {
      ...table,
      rows: (db) =>
        table
          .rows(db)
          .leftJoin(memberCount(db).as('counted'), 'counted.enterprise_id', 'enterprises.id')
          .select((row) => row.fn.coalesce('counted.count', row.lit(0)).as('members')),
      lookups: { industryId: tableLookup('industries'), userId: unattachedUsers },
      async edit(id, values, change) {
        await table.edit(id, values, change);
        await refuseOverbooking(change.db, id, 'seats');
      },
      async remove(id, change) {
        await refuseIfOrdered(change.db, 'enterpriseId', id);
        await table.remove(id, change);
      },
      actions: {
        async addMember(id, { userId }, change) {
          await join(id, userId, change);
        },
      },
    }),
    ...serveResource(workspace, memberResource, {
      rows: (db) =>
        db
          .selectFrom('enterprise_members as member')
          .innerJoin('users', 'users.id', 'member.user_id')
          .select([
            'member.id as memberId',
            'enterprise_id as enterpriseId',
            'nickname as nickName',
            'email',
            'member.created_at as createTime',
          ]),
      lookups: { enterpriseId: tableLookup('enterprises'), userId: unattachedUsers },
      add: ({ enterpriseId, userId }, change) => join(enterpriseId, userId, change),
      async remove(id, { db }) {
        const member = await db
          .selectFrom('enterprise_members')
          .select('enterprise_id')
          .where('id', '=', id)
          .executeTakeFirstOrThrow();
        await tellMembers(db, member.enterprise_id);
        await db.deleteFrom('enterprise_members').where('id', '=', id).execute();
      },
      actions: {},
    }),
  };
}
