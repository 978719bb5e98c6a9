import { sql } from 'kysely';
import type { Connection } from '../dialects.ts';
import { belongsTo, mayBelongTo, refersTo, required, startsAtZero, unique } from './columns.ts';
import { inBoth, tablesOn } from './tables.ts';

const CONTACT = ['full_name', 'email', 'phone', 'company_name', 'locale'];

const COOKIES_EN =
  '\n\n# The page access log\nIf you agree, we note which pages you open, when, and under which account, and keep that for 90 days. One more cookie remembers your answer. You can change it under Cookie choices, at the foot of the shop.';
const COOKIES_ZH =
  '\n\n# 页面访问日志\n经您同意，我们会记录您打开的页面、时间和所用账户，并保存 90 天。另有一个 Cookie 用于记住您的选择，您可以随时在商城页脚的“Cookie 设置”中更改。';

export async function leads(connection: Connection): Promise<void> {
  const { db } = connection;
  const { schema } = db;
  const table = tablesOn(connection);
  /** What a visitor sent, or a user. */
  const sent = (name: string, texts: string[], numbers: string[] = []) =>
    table(name, [...CONTACT, ...texts], ['created_at', ...numbers]).addColumn(
      'user_id',
      'bigint',
      mayBelongTo('users.id'),
    );

  const steps = [
    sent(
      'demos',
      ['designation', 'description', 'time_zone', 'status', 'meeting_url', 'remarks'],
      ['appointment_at'],
    ).addColumn('reference', 'text', unique),
    schema.createIndex('demos_by_user').on('demos').column('user_id'),

    table(
      'activities',
      [...inBoth('title', 'place', 'description'), 'picture_id'],
      ['start_time', 'end_time', 'deadline', 'capacity'],
    ).addColumn('published', 'integer', startsAtZero),
    sent('activity_entries', ['designation'])
      .addColumn('activity_id', 'bigint', refersTo('activities.id'))
      .addColumn('attended', 'integer', startsAtZero)
      .addUniqueConstraint('activity_entries_once', ['activity_id', 'email']),

    sent('data_requests', ['product', 'countries', 'ie_type', 'period', 'description', 'status', 'reply']),
    table('help_topics', inBoth('title', 'content'), ['position']).addColumn('hidden', 'integer', startsAtZero),

    table('favourites', ['kind', 'target', 'name'], ['created_at'])
      .addColumn('user_id', 'bigint', belongsTo('users.id'))
      .addUniqueConstraint('favourites_once', ['user_id', 'kind', 'target']),

    table(
      'company_contacts',
      ['company', 'company_key', 'contact_name', 'designation', 'email', 'phone'],
      ['created_at'],
    ),
    schema.createIndex('company_contacts_by_key').on('company_contacts').column('company_key'),

    schema
      .createTable('customer_notes')
      .addColumn('user_id', 'bigint', (column) => belongsTo('users.id')(column).primaryKey())
      .addColumn('stage', 'text', required)
      .addColumn('owner_id', 'bigint', refersTo('users.id'))
      .addColumn('follow_up_at', 'bigint')
      .addColumn('notes', 'text'),

    table('page_visits', ['path', 'locale'], ['created_at']).addColumn('user_id', 'bigint', mayBelongTo('users.id')),
    schema.createIndex('page_visits_by_user').on('page_visits').column('user_id'),
    schema.createIndex('page_visits_by_time').on('page_visits').column('created_at'),
  ];
  for (const step of steps) await step.execute();

  await sql`update legal_pages set content_en = content_en || ${COOKIES_EN}, content_zh = content_zh || ${COOKIES_ZH}
    where slug = 'cookie-terms-of-use' and updated_at is null`.execute(db);
}
