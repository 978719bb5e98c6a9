import { randomUUID } from 'node:crypto';
import type { Selectable } from 'kysely';
import { z } from 'zod';
import { AppError } from '../../../contract/catalogue.ts';
import { permits } from '../../../contract/core/call.ts';
import type { Locale } from '../../../contract/core/messages.ts';
import { permissionOf } from '../../../contract/platform/kit/index.ts';
import { menuResource } from '../../../contract/platform/menus/index.ts';
import type { MenuRoute, systemCalls } from '../../../contract/platform/system/index.ts';
import { hasAccounts, type HttpConfig } from '../../config.ts';
import { inTransaction, type Db, type Tables } from '../../db/index.ts';
import type { AnyFeature, Caller, Handler } from '../../http/index.ts';
import type { Workspace } from '../../workspace.ts';
import { queryLookup, serveResource, tableLookup, tableSource } from '../kit/index.ts';
import { BUILT_IN_MENU } from './built-in.ts';

type MenuRow = Selectable<Tables['menus']>;

/** Leaves room for staff to put entries between ours. */
const STEP = 10;

const BUILT_IN = BUILT_IN_MENU.flatMap((folder) => [
  { ...folder, folder: null },
  ...folder.pages.map((entry) => ({ ...entry, folder: folder.name, needsAccounts: folder.needsAccounts })),
]);
const builtInById = new Map(BUILT_IN.map((entry) => [entry.name, entry]));
const MENUS_ENTRY = `admin-${menuResource.name}`;
/** The page on which entries are hidden, and its folder. Whoever may use it always sees it. */
const WAY_BACK = [MENUS_ENTRY, menuResource.folder];

/** Brings the table up to this release's menu, and keeps what staff changed. */
function storeBuiltIn(db: Db): Promise<void> {
  return inTransaction(db, async (transaction) => {
    const rows = BUILT_IN.map(({ name, folder, title, path, icon }, index) => ({
      id: name,
      folder,
      path,
      icon,
      name_en: title.en,
      name_zh: title.zh,
      position: STEP * (index + 1),
      built_in: 1,
    }));
    const outdated = transaction.deleteFrom('menus').where('built_in', '=', 1);
    await outdated
      .where((row) => row.or([row('edited', '=', 0), row('id', 'not in', [...builtInById.keys()])]))
      .execute();
    await transaction
      .insertInto('menus')
      .values(rows)
      .onConflict((conflict) => conflict.doNothing())
      .execute();
  });
}

function menuOf(rows: MenuRow[], caller: Caller, locale: Locale, config: HttpConfig): MenuRoute[] {
  const mayEditMenus = permits(caller.permissions, permissionOf(menuResource, 'edit'));
  const isOffered = ({ hidden, role_ids }: MenuRow): boolean => {
    const roles = z.array(z.string()).parse(JSON.parse(role_ids ?? '[]'));
    return !hidden && (roles.length === 0 || roles.some((role) => caller.roles.includes(role)));
  };
  const shown = rows.filter((row) => {
    const { permission, needsAccounts, needsLocal } = builtInById.get(row.id) ?? {};
    const isOfUse = (!needsAccounts || hasAccounts(config)) && (!needsLocal || config.mode === 'local');
    const isAllowed = isOfUse && (!permission || permits(caller.permissions, permission));
    return isAllowed && (isOffered(row) || (mayEditMenus && WAY_BACK.includes(row.id)));
  });
  const route = (row: MenuRow, component: string): MenuRoute => ({
    name: row.id,
    path: builtInById.get(row.id)?.path ?? row.path,
    component,
    hidden: false,
    meta: { title: row[`name_${locale}`], icon: row.icon ?? 'link', noCache: false },
  });
  return shown.flatMap((folder) => {
    const children = shown
      .filter((row) => row.folder === folder.id && (isOffered(folder) || WAY_BACK.includes(row.id)))
      .map((row) => route(row, (row.path.startsWith('/') ? row.path : `${folder.path}/${row.path}`).slice(1)));
    return children.length > 0
      ? [
          {
            ...route(folder, 'Layout'),
            redirect: 'noRedirect',
            alwaysShow: !builtInById.get(folder.id)?.needsAccounts,
            children,
          },
        ]
      : [];
  });
}

export function menusFeature(workspace: Workspace, config: HttpConfig): AnyFeature {
  const { db } = workspace;
  const table = tableSource(menuResource, 'menus');
  const getRouters: Handler<typeof systemCalls.getRouters> = async ({ locale }, { caller }) => {
    const rows = await db
      .selectFrom('menus')
      .selectAll()
      .orderBy('position', (item) => item.asc().nullsLast())
      .orderBy('id')
      .execute();
    return menuOf(rows, caller, locale, config);
  };
  const office = serveResource<typeof menuResource.form, typeof menuResource.actions, string>(workspace, menuResource, {
    ...table,
    lookups: {
      folder: queryLookup((on) =>
        on.selectFrom('menus').select(['id as value', 'name_en as en', 'name_zh as zh']).where('folder', 'is', null),
      ),
      roleIds: tableLookup('roles', 'name'),
    },
    async add(values, change) {
      const id = randomUUID();
      await table.add({ ...values, id }, change);
      return id;
    },
    edit(id, values, change) {
      if (id === MENUS_ENTRY && values.hidden) throw new AppError('menusEntryStays', { field: 'hidden' });
      return table.edit(id, { ...values, edited: true }, change);
    },
    async remove(id, change) {
      if (builtInById.has(id)) throw new AppError('builtInIsFixed');
      await table.remove(id, change);
    },
  });
  return { handlers: { ...office, getRouters }, prepare: () => storeBuiltIn(db) };
}
