import { z } from 'zod';
import {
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
import { TEXTS } from '../../texts/index.ts';

const texts = TEXTS.menus.office;

export const pagePathSchema = z
  .string('pagePathFormat')
  .trim()
  .max(2000)
  .regex(/^\/(?![/\\])[^\s\0]*$/, 'pagePathFormat');
const menuForm = {
  ...nameFields,
  folder: optional(key(texts.folder, { filter: true, fixed: true })),
  path: checked(text(texts.path, { fixed: true, hint: texts.hints.path }), pagePathSchema),
  icon: optional(text(texts.icon, { detail: true, hint: texts.hints.icon })),
  position,
  roleIds: keys(texts.roleIds, { hint: texts.hints.roleIds }),
  hidden: flag(texts.hidden, { filter: true }),
};

export const menuResource = defineResource({
  name: 'menu',
  path: '/system/menu',
  permission: 'system:menu',
  title: texts.titles.menu,
  icon: 'menu',
  folder: 'System',
  id: 'menuId',
  idIsText: true,
  columns: { ...menuForm, builtIn: flag(texts.builtIn) },
  order: { by: 'position', direction: 'asc' },
  form: { ...menuForm, folder: key(menuForm.folder.label, { fixed: true }) },
  can: EVERY_ABILITY,
  actions: {},
  changes: ['session'],
});
