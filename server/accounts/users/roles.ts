import { AppError } from '../../../contract/catalogue.ts';
import { roleResource } from '../../../contract/accounts/users/index.ts';
import type { AnyFeature } from '../../http/index.ts';
import type { Workspace } from '../../workspace.ts';
import { listLookup, serveResource, type Change } from '../../platform/kit/index.ts';
import { knownPermissions, permissionsOfRoles, refuseBeyond } from './permissions.ts';

/** The platform and the desktop app would lock their last user out without these. */
const FIXED_ROLES = ['admin', 'owner'];
/** `getInfo` gives these from memberships. */
const RESERVED = ['individual_member', 'institutional_member'];

async function refuseOutOfReach(role: string, { db, context }: Change): Promise<void> {
  if (FIXED_ROLES.includes(role)) throw new AppError('builtInIsFixed');
  refuseBeyond(context.caller, await permissionsOfRoles(db, [role]));
}

async function grant(role: string, permissions: string[], { db, context }: Change): Promise<void> {
  refuseBeyond(context.caller, permissions);
  await db.deleteFrom('role_permissions').where('role', '=', role).execute();
  for (const permission of new Set(permissions))
    await db.insertInto('role_permissions').values({ role, permission }).execute();
}

export function roleHandlers(workspace: Workspace): AnyFeature['handlers'] {
  return serveResource<typeof roleResource.form, typeof roleResource.actions, string>(workspace, roleResource, {
    rows: (db) =>
      db
        .selectFrom('roles')
        .select(['name as roleKey', 'name_en as nameEn', 'name_zh as nameZh'])
        .select((row) =>
          row
            .selectFrom('user_roles')
            .select(row.fn.countAll().as('count'))
            .whereRef('role', '=', 'roles.name')
            .as('users'),
        ),
    async complete(db, rows) {
      for (const row of rows) row.permissions = (await permissionsOfRoles(db, [row.roleKey as string])).sort();
    },
    lookups: { permissions: listLookup(knownPermissions) },
    async add({ roleKey, nameEn, nameZh, permissions = [] }, change) {
      const made = await change.db
        .insertInto('roles')
        .values({ name: roleKey, name_en: nameEn, name_zh: nameZh })
        .onConflict((conflict) => conflict.doNothing())
        .returning('name')
        .executeTakeFirst();
      if (!made || RESERVED.includes(roleKey))
        throw new AppError('alreadyExists', { value: roleKey, field: 'roleKey' });
      await grant(roleKey, permissions, change);
      return roleKey;
    },
    async edit(role, { nameEn, nameZh, permissions }, change) {
      await refuseOutOfReach(role, change);
      await change.db
        .updateTable('roles')
        .set({ name: role, name_en: nameEn, name_zh: nameZh })
        .where('name', '=', role)
        .execute();
      if (permissions) await grant(role, permissions, change);
    },
    async remove(role, change) {
      await refuseOutOfReach(role, change);
      const holder = await change.db
        .selectFrom('user_roles')
        .select('user_id')
        .where('role', '=', role)
        .executeTakeFirst();
      if (holder) throw new AppError('stillInUse');
      await change.db.deleteFrom('roles').where('name', '=', role).execute();
    },
    actions: {},
  });
}
