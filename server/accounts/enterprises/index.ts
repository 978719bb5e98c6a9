import { industryResource, type enterpriseCalls } from '../../../contract/accounts/enterprises/index.ts';
import type { AnyFeature, Feature } from '../../http/index.ts';
import type { Workspace } from '../../workspace.ts';
import { serveResource, tableSource } from '../../platform/kit/index.ts';
import { enterpriseHandlers, unattachedUsers } from './members.ts';
import { membershipHandlers } from './memberships.ts';
import { regions } from './regions.ts';

export { grantMembership } from './memberships.ts';
export { countryOptions } from './regions.ts';
export { enterpriseOf, memberInfoOf, membershipsOf } from './standing.ts';

export function enterprisesFeature(workspace: Workspace): AnyFeature {
  const { db } = workspace;
  const own: Feature<typeof enterpriseCalls>['handlers'] = {
    myColleagues: (_input, { caller }) =>
      db
        .selectFrom('enterprise_members as me')
        .innerJoin('enterprise_members as member', 'member.enterprise_id', 'me.enterprise_id')
        .innerJoin('users', 'users.id', 'member.user_id')
        .select(['nickname as nickName', 'email'])
        .where('me.user_id', '=', caller.userId)
        .orderBy('member.id')
        .execute(),
    usersWithoutEnterprise: (wanted) => unattachedUsers(db, wanted),
    async industries() {
      const rows = await db
        .selectFrom('industries')
        .selectAll()
        .orderBy('position', (item) => item.asc().nullsLast())
        .orderBy('id')
        .execute();
      return rows.map(({ id, name_en, name_zh }) => ({ industryId: id, name: { en: name_en, zh: name_zh } }));
    },
    regions,
  };
  return {
    handlers: {
      ...own,
      ...enterpriseHandlers(workspace),
      ...membershipHandlers(workspace),
      ...serveResource(
        workspace,
        industryResource,
        tableSource(industryResource, 'industries', { unique: ['nameEn', 'nameZh'] }),
      ),
    },
  };
}
