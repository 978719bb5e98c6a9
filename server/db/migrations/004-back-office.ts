import { sql } from 'kysely';
import type { Connection } from '../dialects.ts';
import { belongsTo, mayBelongTo, primary, refersTo, required, startsAtZero, unique } from './columns.ts';

const STAFF_ROLES = [
  ['editor', 'Editor', '编辑', ['content:*:*', 'service:*:*', 'system:industry:*']],
  [
    'sales',
    'Sales',
    '销售',
    [
      'crm:*:*',
      'service:*:*',
      'system:enterprise:*',
      'system:user:list',
      'system:user:query',
      'catalogue:*:*',
      'shop:coupon:*',
      'shop:order:*',
      'shop:trial:*',
      'shop:overview:list',
    ],
  ],
  [
    'finance',
    'Finance',
    '财务',
    ['finance:*:*', 'shop:order:list', 'shop:order:query', 'shop:order:export', 'shop:overview:list'],
  ],
] as const;

export async function backOffice({ db, dialect }: Connection): Promise<void> {
  const { schema } = db;
  const table = (name: string) => dialect.addGeneratedId(schema.createTable(name));
  const named = (name: string) => table(name).addColumn('name_en', 'text', unique).addColumn('name_zh', 'text', unique);
  const texts = (builder: ReturnType<typeof table>, ...names: string[]) =>
    names.reduce((built, name) => built.addColumn(name, 'text'), builder);

  const steps = [
    named('departments').addColumn('parent_id', 'bigint', refersTo('departments.id')).addColumn('position', 'integer'),
    named('industries').addColumn('position', 'integer'),
    schema.alterTable('users').addColumn('dept_id', 'bigint', refersTo('departments.id')),
    schema.alterTable('users').addColumn('downloads_barred', 'integer', startsAtZero),
    schema.alterTable('roles').addColumn('name_en', 'text'),
    schema.alterTable('roles').addColumn('name_zh', 'text'),
    schema
      .createTable('menus')
      .addColumn('id', 'text', primary)
      .addColumn('folder', 'text')
      .addColumn('name_en', 'text', required)
      .addColumn('name_zh', 'text', required)
      .addColumn('path', 'text', required)
      .addColumn('icon', 'text')
      .addColumn('position', 'integer')
      .addColumn('role_ids', 'text')
      .addColumn('hidden', 'integer', startsAtZero)
      .addColumn('built_in', 'integer', startsAtZero)
      .addColumn('edited', 'integer', startsAtZero),
    texts(table('audit_log'), 'operation', 'input', 'outcome', 'address')
      .addColumn('user_id', 'bigint', belongsTo('users.id'))
      .addColumn('created_at', 'bigint', required),

    texts(
      named('enterprises'),
      'address_en',
      'address_zh',
      'postal_code',
      'website',
      'email',
      'phone',
      'fax',
      'profile',
    )
      .addColumn('industry_id', 'bigint', refersTo('industries.id'))
      .addColumn('seats', 'integer', required)
      .addColumn('created_at', 'bigint', required),
    table('enterprise_members')
      .addColumn('user_id', 'bigint', (column) => belongsTo('users.id')(column).unique())
      .addColumn('enterprise_id', 'bigint', (column) => refersTo('enterprises.id')(column).notNull())
      .addColumn('created_at', 'bigint', required),
    texts(named('member_types'), 'kind', 'benefits_en', 'benefits_zh')
      .addColumn('months', 'integer', required)
      .addColumn('price', 'bigint', required)
      .addColumn('downloads', 'integer', required)
      .addColumn('on_sale', 'integer', startsAtZero),
    table('memberships')
      .addColumn('member_type_id', 'bigint', (column) => refersTo('member_types.id')(column).notNull())
      .addColumn('user_id', 'bigint', mayBelongTo('users.id'))
      .addColumn('enterprise_id', 'bigint', refersTo('enterprises.id'))
      .addColumn('valid_from', 'bigint', required)
      .addColumn('valid_until', 'bigint', required)
      .addColumn('downloads_left', 'integer', required),

    texts(table('messages'), 'title_en', 'title_zh', 'content_en', 'content_zh', 'link')
      .addColumn('user_id', 'bigint', belongsTo('users.id'))
      .addColumn('from_staff', 'integer', startsAtZero)
      .addColumn('read', 'integer', startsAtZero)
      .addColumn('created_at', 'bigint', required),
    texts(table('left_messages'), 'full_name', 'email', 'phone', 'company_name', 'content', 'locale', 'status', 'reply')
      .addColumn('user_id', 'bigint', mayBelongTo('users.id'))
      .addColumn('created_at', 'bigint', required),
    texts(table('feedback'), 'type', 'description', 'status', 'remarks')
      .addColumn('user_id', 'bigint', belongsTo('users.id'))
      .addColumn('created_at', 'bigint', required),
    schema
      .createTable('feedback_files')
      .addColumn('attachment_id', 'text', (column) => belongsTo('attachments.id')(column).primaryKey())
      .addColumn('feedback_id', 'bigint', mayBelongTo('feedback.id')),

    schema.createIndex('members_by_enterprise').on('enterprise_members').column('enterprise_id'),
    schema.createIndex('memberships_by_user').on('memberships').column('user_id'),
    schema.createIndex('memberships_by_enterprise').on('memberships').column('enterprise_id'),
    schema.createIndex('messages_by_user').on('messages').columns(['user_id', 'read']),
  ];
  for (const step of steps) await step.execute();

  await sql`update roles set name_en = 'Admin', name_zh = '管理员' where name = 'admin'`.execute(db);
  await sql`update roles set name_en = 'Data owner', name_zh = '数据所有者' where name = 'owner'`.execute(db);
  for (const [role, english, chinese, permissions] of STAFF_ROLES) {
    await sql`insert into roles (name, name_en, name_zh) values (${role}, ${english}, ${chinese})`.execute(db);
    for (const permission of permissions) {
      await sql`insert into role_permissions (role, permission) values (${role}, ${permission})`.execute(db);
    }
  }
}
