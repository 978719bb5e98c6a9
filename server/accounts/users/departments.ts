import { departmentResource, type DepartmentNode } from '../../../contract/accounts/users/index.ts';
import type { Db } from '../../db/index.ts';
import type { AnyFeature } from '../../http/index.ts';
import type { Workspace } from '../../workspace.ts';
import { refuseCycle, serveResource, tableLookup, tableSource } from '../../platform/kit/index.ts';

export async function departmentTree(db: Db): Promise<DepartmentNode[]> {
  const rows = await db
    .selectFrom('departments')
    .selectAll()
    .orderBy('position', (item) => item.asc().nullsLast())
    .orderBy('id')
    .execute();
  const below = (parent: number | null): DepartmentNode[] =>
    rows
      .filter(({ parent_id }) => parent_id === parent)
      .map(({ id, name_en, name_zh }) => ({ id, label: { en: name_en, zh: name_zh }, children: below(id) }));
  return below(null);
}

export function departmentHandlers(workspace: Workspace): AnyFeature['handlers'] {
  const table = tableSource(departmentResource, 'departments', { unique: ['nameEn', 'nameZh'] });
  return serveResource(workspace, departmentResource, {
    ...table,
    lookups: { parentId: tableLookup('departments') },
    async edit(id, values, change) {
      await refuseCycle(change.db, 'departments', id, values.parentId);
      await table.edit(id, values, change);
    },
  });
}
