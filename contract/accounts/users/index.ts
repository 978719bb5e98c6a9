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
import { translatedSchema, type Translated } from '../../core/messages.ts';
import { idSchema } from '../../core/paging.ts';
import {
  both,
  checked,
  choice,
  createTime,
  nameFields,
  position,
  defineResource,
  EVERY_ABILITY,
  flag,
  integer,
  key,
  keys,
  longText,
  optional,
  password,
  ref,
  rowSchemaOf,
  text,
  time,
} from '../../platform/kit/index.ts';

const status = choice(
  both('Status', '状态'),
  { 0: both('Active', '正常'), 1: both('Disabled', '停用') },
  { filter: true },
);
const downloadStatus = choice(
  both('Downloads', '下载权限'),
  { 0: both('Allowed', '允许'), 1: both('Barred', '禁止') },
  { filter: true },
);
const roleIds = keys(both('Roles', '角色'), { computed: true });
const person = {
  nickName: checked(text(both('Full name', '姓名')), fullNameSchema),
  email: optional(checked(text(both('E-mail address', '邮箱')), emailSchema)),
  phone: optional(
    checked(
      text(both('Phone', '手机号'), { detail: true, hint: both('With its dial code.', '请包含国际区号。') }),
      phoneSchema,
    ),
  ),
  companyName: optional(checked(text(both('Company', '公司')), companySchema)),
  department: optional(checked(text(both("Company's department", '所在公司部门'), { detail: true }), departmentSchema)),
  deptId: optional(ref(both('Our department', '本平台部门'), { detail: true, filter: true })),
};
const userName = checked(text(both('User name', '用户名'), { fixed: true }), userNameSchema);

export const userResource = defineResource({
  name: 'user',
  path: '/system/user',
  permission: 'system:user',
  title: both('Users', '用户'),
  icon: 'user',
  folder: 'People',
  id: 'userId',
  columns: {
    userName,
    ...person,
    roleIds,
    status,
    downloadStatus,
    activated: flag(both('Activated', '已激活'), { filter: true, detail: true }),
    totpEnabled: flag(both('Two-step sign-in', '两步验证'), { detail: true }),
    createTime,
    loginDate: time(both('Last sign-in', '最近登录'), { detail: true, live: true }),
  },
  form: {
    userName,
    ...person,
    roleIds,
    password: optional(
      password(both('Password', '密码'), passwordSchema, {
        fixed: true,
        hint: both('Without one, the user activates the account by mail.', '留空则由用户通过邮件激活账户。'),
      }),
    ),
  },
  can: EVERY_ABILITY,
  actions: {
    changeStatus: {
      label: both('Enable or disable', '启用或停用'),
      explanation: both(
        'A disabled account is signed out at once, and cannot sign in.',
        '账户停用后立即退出，且无法登录。',
      ),
      method: 'PUT',
      fields: { status },
    },
    changeDownloadStatus: {
      label: both('Download permission', '下载权限'),
      explanation: both(
        'A user who is barred still sees the data, and cannot export it.',
        '被禁止的用户仍可查看数据，但无法导出。',
      ),
      method: 'PUT',
      fields: { downloadStatus },
    },
    authRole: {
      label: both('Assign roles', '分配角色'),
      explanation: both(
        "Replaces the user's roles. You can give only permissions that you hold.",
        '替换该用户的角色。只能授予您自己拥有的权限。',
      ),
      method: 'PUT',
      fields: { roleIds },
    },
    resetPwd: {
      label: both('Set a password', '重置密码'),
      explanation: both(
        'Sets a new password, ends a lock, and signs the user out everywhere.',
        '设置新密码，解除锁定，并使该用户在所有设备上退出。',
      ),
      method: 'PUT',
      verb: 'resetPwd',
      fields: { password: password(both('New password', '新密码'), passwordSchema) },
    },
    resetTotp: {
      label: both('Turn two-step sign-in off', '关闭两步验证'),
      explanation: both(
        'For a user who lost the authenticator app. Make sure first that it is they who ask.',
        '适用于无法使用身份验证器的用户。请先核实其身份。',
      ),
      verb: 'resetPwd',
      fields: {},
      when: (row) => row.totpEnabled === true,
    },
    sendActivation: {
      label: both('Mail the activation link', '发送激活链接'),
      explanation: both('Mails a link with which the user sets a password.', '通过邮件发送链接，供用户设置密码。'),
      fields: {},
      when: (row) => row.activated === false,
    },
    activatedByUserId: {
      label: both('Activate', '激活'),
      explanation: both(
        'Activates the account without the link. Its e-mail address then opens it, so make sure that it is the holder’s.',
        '无需激活链接，直接激活账户。此后可凭其邮箱登录，请先确认邮箱确属该用户。',
      ),
      fields: {},
      when: (row) => row.activated === false,
    },
  },
});

const roleKey = checked(
  text(both('Key', '标识'), { fixed: true }),
  z.string('roleKeyFormat').regex(/^[a-z][a-z\d_]{1,39}$/, 'roleKeyFormat'),
);
const permissions = keys(both('Permissions', '权限'), { computed: true });

export const roleResource = defineResource({
  name: 'role',
  path: '/system/role',
  permission: 'system:role',
  title: both('Roles', '角色'),
  icon: 'shield',
  folder: 'System',
  id: 'roleKey',
  idIsText: true,
  columns: { roleKey, ...nameFields, users: integer(both('Users', '用户数'), { live: true }), permissions },
  order: { by: 'roleKey', direction: 'asc' },
  form: { roleKey, ...nameFields, permissions },
  can: EVERY_ABILITY,
  actions: {},
  changes: ['session', 'trade'],
});

const departmentForm = {
  ...nameFields,
  parentId: optional(ref(both('Part of', '上级部门'), { filter: true })),
  position,
};

export const departmentResource = defineResource({
  name: 'dept',
  path: '/system/dept',
  permission: 'system:dept',
  title: both('Departments', '部门'),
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
