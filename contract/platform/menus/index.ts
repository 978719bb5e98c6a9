import { z } from 'zod';
import {
  both,
  checked,
  defineResource,
  EVERY_ABILITY,
  flag,
  key,
  keys,
  nameFields,
  optional,
  position,
  text,
} from '../kit/index.ts';

export const pagePathSchema = z
  .string('pagePathFormat')
  .trim()
  .max(2000)
  .regex(/^\/(?![/\\])[^\s\0]*$/, 'pagePathFormat');
const menuForm = {
  ...nameFields,
  folder: optional(key(both('Folder', '所属目录'), { filter: true, fixed: true })),
  path: checked(
    text(both('Page', '页面路径'), {
      fixed: true,
      hint: both('A page of the app, such as a view with its filter.', '应用内的页面，例如带筛选条件的视图。'),
    }),
    pagePathSchema,
  ),
  icon: optional(
    text(both('Icon', '图标'), { detail: true, hint: both('The name of a Blueprint icon.', 'Blueprint 图标名称。') }),
  ),
  position,
  roleIds: keys(both('Only for roles', '仅限角色'), {
    hint: both('Hiding an entry takes no permission away.', '隐藏菜单不会收回权限。'),
  }),
  hidden: flag(both('Hidden', '隐藏'), { filter: true }),
};

export const menuResource = defineResource({
  name: 'menu',
  path: '/system/menu',
  permission: 'system:menu',
  title: both('Menus', '菜单'),
  icon: 'menu',
  folder: 'System',
  id: 'menuId',
  idIsText: true,
  columns: { ...menuForm, builtIn: flag(both('Built in', '内置')) },
  order: { by: 'position', direction: 'asc' },
  form: { ...menuForm, folder: key(menuForm.folder.label, { fixed: true }) },
  can: EVERY_ABILITY,
  actions: {},
  changes: ['session'],
});
