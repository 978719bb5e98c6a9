import { sql } from 'kysely';
import { AppError } from '../../../contract/catalogue.ts';
import { membershipResource, memberTypeResource } from '../../../contract/accounts/enterprises/index.ts';
import { monthsLater } from '../../../engine/runtime/clock.ts';
import { inForce, type Db } from '../../db/index.ts';
import type { AnyFeature } from '../../http/index.ts';
import type { Workspace } from '../../workspace.ts';
import { openUserLookup, serveResource, tableLookup, tableSource } from '../../platform/kit/index.ts';
import { refuseIfOrdered } from './ordered.ts';

export interface MembershipGrant {
  memberTypeId: number;
  holder: { user_id: number } | { enterprise_id: number };
  months: number;
  downloads: number;
  /** Instead of the months. */
  until?: number | null;
}

/** A holder who is a member already gets the new term after the old one. Call it in a transaction. */
export async function grantMembership(
  db: Db,
  now: number,
  { memberTypeId, holder, months, downloads, until }: MembershipGrant,
): Promise<number> {
  // The write makes parallel grants to one holder take turns, so that their terms do not overlap.
  const [table, holderId] = 'user_id' in holder ? ['users', holder.user_id] : ['enterprises', holder.enterprise_id];
  await sql`update ${sql.table(table)} set created_at = created_at where id = ${holderId}`.execute(db);
  const last = await db
    .selectFrom('memberships')
    .select((row) => row.fn.max('valid_until').as('end'))
    .where((row) => row.and(holder))
    .where(inForce('memberships'))
    .executeTakeFirst();
  const valid_from = until ? now : Math.max(now, last?.end ?? 0);
  const { id } = await db
    .insertInto('memberships')
    .values({
      ...holder,
      member_type_id: memberTypeId,
      valid_from,
      valid_until: until ?? monthsLater(valid_from, months),
      downloads_left: downloads,
    })
    .returning('id')
    .executeTakeFirstOrThrow();
  return id;
}

export function membershipHandlers(workspace: Workspace): AnyFeature['handlers'] {
  const table = tableSource(membershipResource, 'memberships');
  const types = tableSource(memberTypeResource, 'member_types', { unique: ['nameEn', 'nameZh'] });
  return {
    ...serveResource(workspace, memberTypeResource, {
      ...types,
      async remove(id, change) {
        await refuseIfOrdered(change.db, 'memberTypeId', id);
        await types.remove(id, change);
      },
    }),
    ...serveResource(workspace, membershipResource, {
      ...table,
      lookups: {
        memberTypeId: tableLookup('member_types'),
        userId: openUserLookup,
        enterpriseId: tableLookup('enterprises'),
      },
      async add({ memberTypeId, userId, enterpriseId, validUntil }, { db, now }) {
        const type = await db
          .selectFrom('member_types')
          .selectAll()
          .where('id', '=', memberTypeId)
          .executeTakeFirstOrThrow();
        const isIndividual = type.kind === 'individual';
        const holderId = isIndividual ? userId : enterpriseId;
        if (!holderId) throw new AppError('valueRequired', { field: isIndividual ? 'userId' : 'enterpriseId' });
        if (typeof validUntil === 'number' && validUntil <= now)
          throw new AppError('endsBeforeStart', { field: 'validUntil' });
        const holder = isIndividual ? { user_id: holderId } : { enterprise_id: holderId };
        return grantMembership(db, now, {
          memberTypeId,
          holder,
          months: type.months,
          downloads: type.downloads,
          until: validUntil,
        });
      },
      async edit(id, { validUntil }, change) {
        if (validUntil === undefined) return;
        if (validUntil === null) throw new AppError('timeRequired', { field: 'validUntil' });
        const { valid_from } = await change.db
          .selectFrom('memberships')
          .select('valid_from')
          .where('id', '=', id)
          .executeTakeFirstOrThrow();
        if (validUntil < valid_from) throw new AppError('endsBeforeStart', { field: 'validUntil' });
        await table.edit(id, { validUntil }, change);
      },
    }),
  };
}
