import { sql } from 'kysely';
import { customerResource } from '../../../contract/content/leads/index.ts';
import type { AnyFeature } from '../../http/index.ts';
import type { Workspace } from '../../workspace.ts';
import { queryLookup, serveResource, userChoices } from '../../platform/kit/index.ts';

const isStaff = sql<boolean>`exists (select 1 from user_roles where user_roles.user_id = users.id)`;

/** Every open account without a staff role, with what it has done and what sales have noted. */
export function customerHandlers(workspace: Workspace): AnyFeature['handlers'] {
  const countIn = (table: string, condition = sql`true`) =>
    sql<number>`(select count(*) from ${sql.table(table)} as own where own.user_id = users.id and ${condition})`;
  return serveResource(workspace, customerResource, {
    rows: (db) =>
      db
        .selectFrom('users')
        .leftJoin('customer_notes', 'customer_notes.user_id', 'users.id')
        .where('closed_at', 'is', null)
        .where((row) => row.not(isStaff))
        .select([
          'users.id as userId',
          'nickname as fullName',
          'company as companyName',
          'email',
          'phone',
          'created_at as createTime',
          'signed_in_at as signedInAt',
          countIn('orders', sql`type = 'official' and status = 'paid' and refunded_at is null`).as('paidOrders'),
          countIn('orders', sql`type = 'trial'`).as('trials'),
          countIn('demos').as('demos'),
          countIn('page_visits').as('visits'),
          sql<number>`(select min(valid_until) from entitlements
            where entitlements.user_id = users.id and valid_until > ${workspace.clock.now()})`.as('nextExpiry'),
          sql<string>`coalesce(stage, 'new')`.as('stage'),
          'owner_id as ownerId',
          'follow_up_at as followUpAt',
          'notes',
        ]),
    lookups: { ownerId: queryLookup((db) => userChoices(db).where(isStaff)) },
    async edit(user_id, { stage, ownerId, followUpAt, notes }, { db }) {
      const changed = { user_id, stage, owner_id: ownerId, follow_up_at: followUpAt, notes };
      await db
        .insertInto('customer_notes')
        .values({ ...changed, stage: stage ?? 'new' })
        .onConflict((conflict) => conflict.column('user_id').doUpdateSet(changed))
        .execute();
    },
    actions: {},
  });
}
