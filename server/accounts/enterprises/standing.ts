import type { MemberInfo, OwnEnterprise } from '../../../contract/accounts/enterprises/index.ts';
import { inForce, type Db } from '../../db/index.ts';

export async function enterpriseOf(db: Db, userId: number): Promise<OwnEnterprise | undefined> {
  const row = await db
    .selectFrom('enterprise_members')
    .innerJoin('enterprises', 'enterprises.id', 'enterprise_id')
    .select(['enterprises.id', 'name_en', 'name_zh', 'seats'])
    .where('user_id', '=', userId)
    .executeTakeFirst();
  return row && { enterpriseId: row.id, name: { en: row.name_en, zh: row.name_zh ?? row.name_en }, seats: row.seats };
}

/** The user's own memberships and their enterprise's that have not ended, the one that ends first at the front. */
export function membershipsOf(db: Db, userId: number, now: number) {
  const enterprise = db.selectFrom('enterprise_members').select('enterprise_id').where('user_id', '=', userId);
  return db
    .selectFrom('memberships')
    .innerJoin('member_types', 'member_types.id', 'member_type_id')
    .selectAll('memberships')
    .select(['kind', 'name_en', 'name_zh', 'benefits_en', 'benefits_zh'])
    .where((row) =>
      row.or([row('memberships.user_id', '=', userId), row('memberships.enterprise_id', 'in', enterprise)]),
    )
    .where('valid_until', '>', now)
    .where(inForce('memberships'))
    .orderBy('valid_until')
    .execute();
}

/** An institutional membership ranks above an individual one. Its end is that of the last renewal. */
export async function memberInfoOf(db: Db, userId: number, now: number): Promise<MemberInfo | null> {
  const all = await membershipsOf(db, userId, now);
  const running = all.filter(({ valid_from }) => valid_from <= now);
  const best = running.find(({ kind }) => kind === 'institutional') ?? running[0];
  if (!best) return null;
  return {
    kind: best.kind,
    name: { en: best.name_en, zh: best.name_zh },
    validUntil: Math.max(...all.filter(({ kind }) => kind === best.kind).map(({ valid_until }) => valid_until)),
    downloadsLeft: running.reduce((sum, { downloads_left }) => sum + downloads_left, 0),
    benefits: { en: best.benefits_en ?? '', zh: best.benefits_zh ?? '' },
  };
}
