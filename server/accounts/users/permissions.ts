import { calls } from '../../../contract/calls.ts';
import { AppError } from '../../../contract/catalogue.ts';
import { permits, type Call, type Permission } from '../../../contract/core/call.ts';
import type { Translated } from '../../../contract/core/messages.ts';
import { both, type Option } from '../../../contract/platform/kit/index.ts';
import { RESOURCES } from '../../../contract/resources.ts';
import type { Db } from '../../db/index.ts';
import type { Caller } from '../../http/index.ts';

/** Checked inside handlers, so no call names them. */
const INNER = ['trade:records:all'];

const PARTS: Record<string, Translated | undefined> = {
  '*:*': both('Everything', '全部'),
  'trade:*': both('Trade data', '贸易数据'),
  'trade:records': both('All records, bought or not', '全部记录（无论是否购买）'),
  'trade:import': both('Imports', '导入'),
  'trade:rates': both('Exchange rates of records', '记录汇率'),
  'trade:names': both('Company names', '公司名称'),
  'trade:source': both("Records' source files", '记录来源文件'),
  'system:*': both('System', '系统'),
  'system:config': both('Settings', '设置'),
  'service:*': both('Customer service', '客户服务'),
  'crm:*': both('Customers', '客户管理'),
  'content:*': both('Content', '内容'),
  'catalogue:*': both('Catalogue', '商品目录'),
  'shop:*': both('Sales', '销售'),
  'shop:overview': both('Sales overview', '销售概览'),
  'file:*': both('Files', '文件'),
  'file:picture': both('Pictures', '图片'),
  'finance:*': both('Finance', '财务'),
  ...Object.fromEntries(RESOURCES.toReversed().map(({ permission, title }) => [permission, title])),
};
const VERBS: Record<string, Translated | undefined> = {
  '*': both('all', '全部'),
  all: both('see', '查看'),
  read: both('see', '查看'),
  list: both('list', '列表'),
  query: both('look up', '查询'),
  export: both('export', '导出'),
  add: both('add', '新增'),
  edit: both('change', '修改'),
  remove: both('delete', '删除'),
  refund: both('refund', '退款'),
  run: both('run', '执行'),
  resetPwd: both('reset sign-in', '重置登录方式'),
};

/** Every permission that the contract asks for, and the wildcards over them. */
export function knownPermissions(): Option[] {
  const asked = [...INNER, ...Object.values<Call>(calls).map(({ access }) => access)].filter((access) =>
    access.includes(':'),
  );
  const wider = asked.flatMap((one) => [one.replace(/:.*/, ':*:*'), one.replace(/[^:]*$/, '*'), one]);
  return [...new Set(['*:*:*', ...wider])].sort().map((value) => {
    const [part, verb] = [value.replace(/:[^:]*$/, ''), value.replace(/.*:/, '')];
    const [what, how] = [PARTS[part] ?? both(part, part), VERBS[verb] ?? both(verb, verb)];
    return { value, label: both(`${what.en}: ${how.en}`, `${what.zh}：${how.zh}`) };
  });
}

export async function permissionsOfRoles(db: Db, roles: string[]): Promise<string[]> {
  if (roles.length === 0) return [];
  const rows = await db.selectFrom('role_permissions').select('permission').where('role', 'in', roles).execute();
  return rows.map(({ permission }) => permission);
}

/** Nobody hands out, or takes over an account with, more than they hold themselves. */
export function refuseBeyond(caller: Caller, permissions: string[]): void {
  const beyond = permissions.find((permission) => !permits(caller.permissions, permission as Permission));
  if (beyond) throw new AppError('beyondYourPermissions', { permission: beyond });
}
