import { userResource, type userCalls } from '../../../contract/accounts/users/index.ts';
import type { AnyFeature, Feature } from '../../http/index.ts';
import type { Providers } from '../../providers/index.ts';
import type { Workspace } from '../../workspace.ts';
import { findAccount, readAccount } from '../auth/index.ts';
import { ResourceReader } from '../../platform/kit/index.ts';
import { departmentHandlers, departmentTree } from './departments.ts';
import { roleHandlers } from './roles.ts';
import { rolesOf, userRows } from './user-rows.ts';
import { userHandlers } from './users.ts';

export function usersFeature(workspace: Workspace, _config: unknown, providers: Providers): AnyFeature {
  const { db } = workspace;
  const users = new ResourceReader(userResource, userRows);
  async function userWith(by: 'email' | 'username_key', value: string) {
    const account = await findAccount(db, by, value.toLowerCase());
    return account && users.one(db, account.id);
  }

  const lookUps: Feature<typeof userCalls>['handlers'] = {
    getUserByName: async ({ name }) => (await userWith('username_key', name)) ?? null,
    getUsersByEmail: async ({ email }) => [await userWith('email', email)].filter((row) => row !== undefined),
    checkActivate: async ({ userId }) => ({ activated: !(await readAccount(db, userId)).must_activate }),
    async rolesOfUser({ userId }) {
      const held = await rolesOf(db, userId);
      const roles = await db.selectFrom('roles').selectAll().orderBy('name').execute();
      return roles.map(({ name, name_en, name_zh }) => ({
        roleKey: name,
        name: { en: name_en, zh: name_zh },
        flag: held.includes(name),
      }));
    },
    deptTree: () => departmentTree(db),
  };
  return {
    handlers: {
      ...lookUps,
      ...userHandlers(workspace, providers),
      ...roleHandlers(workspace),
      ...departmentHandlers(workspace),
    },
  };
}
