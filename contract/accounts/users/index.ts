import { z } from 'zod';
import {
  companySchema,
  departmentSchema,
  emailSchema,
  fullNameSchema,
  line,
  passwordSchema,
  phoneSchema,
  userNameSchema,
} from '../auth/index.ts';
import { defineCall } from '../../core/call.ts';
import { translatedSchema } from '../../core/messages.ts';
import { idSchema } from '../../core/paging.ts';
import {
  checked,
  choice,
  createTime,
  nameFields,
  position,
  defineResource,
  EVERY_ABILITY,
  flag,
  integer,
  keys,
  optional,
  password,
  ref,
  rowSchemaOf,
  text,
  time,
} from '../../platform/kit/index.ts';
import { TEXTS } from '../../texts/index.ts';

const texts = TEXTS.users.office;

const status = choice(texts.status, texts.choices.status, { filter: true });
const downloadStatus = choice(texts.downloadStatus, texts.choices.downloadStatus, { filter: true });
const roleIds = keys(texts.roleIds, { computed: true });
const person = {
  nickName: checked(text(texts.nickName), fullNameSchema),
  email: optional(checked(text(texts.email), emailSchema)),
  phone: optional(checked(text(texts.phone, { detail: true, hint: texts.hints.phone }), phoneSchema)),
  companyName: optional(checked(text(texts.companyName), companySchema)),
  department: optional(checked(text(texts.department, { detail: true }), departmentSchema)),
  deptId: optional(ref(texts.deptId, { detail: true, filter: true })),
};
const userName = checked(text(texts.userName, { fixed: true }), userNameSchema);

export const userResource = defineResource({
  name: 'user',
  path: '/system/user',
  permission: 'system:user',
  title: texts.titles.user,
  icon: 'user',
  folder: 'People',
  id: 'userId',
  columns: {
    userName,
    ...person,
    roleIds,
    status,
    downloadStatus,
    activated: flag(texts.activated, { filter: true, detail: true }),
    totpEnabled: flag(texts.totpEnabled, { detail: true }),
    createTime,
    loginDate: time(texts.loginDate, { detail: true, live: true }),
  },
  form: {
    userName,
    ...person,
    roleIds,
    password: optional(password(texts.password, passwordSchema, { fixed: true, hint: texts.hints.password })),
  },
  can: EVERY_ABILITY,
  actions: {
    changeStatus: { ...texts.actions.changeStatus, method: 'PUT', fields: { status } },
    changeDownloadStatus: { ...texts.actions.changeDownloadStatus, method: 'PUT', fields: { downloadStatus } },
    authRole: { ...texts.actions.authRole, method: 'PUT', fields: { roleIds } },
    resetPwd: {
      ...texts.actions.resetPwd,
      method: 'PUT',
      verb: 'resetPwd',
      fields: { password: password(texts.resetPwdPassword, passwordSchema) },
    },
    resetTotp: { ...texts.actions.resetTotp, verb: 'resetPwd', fields: {}, when: (row) => row.totpEnabled === true },
    sendActivation: { ...texts.actions.sendActivation, fields: {}, when: (row) => row.activated === false },
    activatedByUserId: { ...texts.actions.activatedByUserId, fields: {}, when: (row) => row.activated === false },
  },
});

const roleKey = checked(
  text(texts.roleKey, { fixed: true }),
  z.string('roleKeyFormat').regex(/^[a-z][a-z\d_]{1,39}$/, 'roleKeyFormat'),
);
const permissions = keys(texts.permissions, { computed: true });

export const roleResource = defineResource({
  name: 'role',
  path: '/system/role',
  permission: 'system:role',
  title: texts.titles.role,
  icon: 'shield',
  folder: 'System',
  id: 'roleKey',
  idIsText: true,
  columns: { roleKey, ...nameFields, users: integer(texts.users, { live: true }), permissions },
  order: { by: 'roleKey', direction: 'asc' },
  form: { roleKey, ...nameFields, permissions },
  can: EVERY_ABILITY,
  actions: {},
  changes: ['session', 'trade'],
});

const departmentForm = { ...nameFields, parentId: optional(ref(texts.parentId, { filter: true })), position };

export const departmentResource = defineResource({
  name: 'dept',
  path: '/system/dept',
  permission: 'system:dept',
  title: texts.titles.department,
  icon: 'diagram-tree',
  folder: 'System',
  id: 'deptId',
  columns: departmentForm,
  order: { by: 'position', direction: 'asc' },
  form: departmentForm,
  can: EVERY_ABILITY,
  actions: {},
});

const userRow = rowSchemaOf(userResource.id, userResource.columns);
const departmentNodeSchema = z.object({
  id: z.number(),
  label: translatedSchema,
  get children() {
    return z.array(departmentNodeSchema);
  },
});
export type DepartmentNode = z.infer<typeof departmentNodeSchema>;

const lookUpUsers = { method: 'GET', access: 'system:user:query', reads: ['office'] } as const;

export const userCalls = {
  getUserByName: defineCall({
    ...lookUpUsers,
    path: '/system/user/getUserByName/:name',
    summary: 'The user with this user name, or null',
    input: z.object({ name: line(1, 300, 'userNameRequired') }),
    output: userRow.nullable(),
  }),
  getUsersByEmail: defineCall({
    ...lookUpUsers,
    path: '/system/user/getUsersByEmail/:email',
    summary: 'The users with this e-mail address: one at most',
    input: z.object({ email: emailSchema }),
    output: z.array(userRow),
  }),
  checkActivate: defineCall({
    ...lookUpUsers,
    path: '/system/user/checkActivate',
    summary: "Whether a user's account is activated",
    input: z.object({ userId: idSchema }),
    output: z.object({ activated: z.boolean() }),
  }),
  rolesOfUser: defineCall({
    ...lookUpUsers,
    path: '/system/user/authRole/:userId',
    summary: 'Every role, with a flag on those that the user has',
    input: z.object({ userId: idSchema }),
    output: z.array(z.object({ roleKey: z.string(), name: translatedSchema, flag: z.boolean() })),
  }),
  deptTree: defineCall({
    ...lookUpUsers,
    access: 'system:user:list',
    path: '/system/user/deptTree',
    summary: 'The departments, nested',
    input: z.object({}),
    output: z.array(departmentNodeSchema),
  }),
};
