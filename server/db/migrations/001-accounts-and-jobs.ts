import { sql } from 'kysely';
import type { Connection } from '../dialects.ts';
import { belongsTo, primary, required, startsAtZero } from './columns.ts';

export async function accountsAndJobs({ db, dialect }: Connection): Promise<void> {
  const { schema } = db;
  const tables = [
    schema.createTable('counters').addColumn('name', 'text', primary).addColumn('value', 'bigint', startsAtZero),
    schema.createTable('settings').addColumn('name', 'text', primary).addColumn('value', 'text', required),
    dialect
      .addGeneratedId(schema.createTable('users'))
      .addColumn('username', 'text', required)
      .addColumn('username_key', 'text', (column) => column.notNull().unique())
      .addColumn('nickname', 'text', required)
      .addColumn('email', 'text', (column) => column.unique())
      .addColumn('disabled', 'integer', startsAtZero)
      .addColumn('created_at', 'bigint', required),
    schema.createTable('roles').addColumn('name', 'text', primary),
    schema
      .createTable('role_permissions')
      .addColumn('role', 'text', belongsTo('roles.name'))
      .addColumn('permission', 'text', required)
      .addPrimaryKeyConstraint('role_permissions_key', ['role', 'permission']),
    schema
      .createTable('user_roles')
      .addColumn('user_id', 'bigint', belongsTo('users.id'))
      .addColumn('role', 'text', belongsTo('roles.name'))
      .addPrimaryKeyConstraint('user_roles_key', ['user_id', 'role']),
    schema
      .createTable('tokens')
      .addColumn('hash', 'text', primary)
      .addColumn('user_id', 'bigint', belongsTo('users.id'))
      .addColumn('created_at', 'bigint', required)
      .addColumn('expires_at', 'bigint', required),
    schema
      .createTable('login_codes')
      .addColumn('hash', 'text', primary)
      .addColumn('user_id', 'bigint', belongsTo('users.id'))
      .addColumn('expires_at', 'bigint', required),
    dialect
      .addGeneratedId(schema.createTable('entitlements'))
      .addColumn('user_id', 'bigint', belongsTo('users.id'))
      .addColumn('filter', 'text', required)
      .addColumn('valid_from', 'bigint', required)
      .addColumn('valid_until', 'bigint', required),
    schema
      .createTable('events')
      .addColumn('id', 'bigint', primary)
      .addColumn('topic', 'text', required)
      .addColumn('user_id', 'bigint')
      .addColumn('created_at', 'bigint', required),
    schema
      .createTable('jobs')
      .addColumn('id', 'text', primary)
      .addColumn('kind', 'text', required)
      .addColumn('title', 'text', required)
      .addColumn('user_id', 'bigint', belongsTo('users.id'))
      .addColumn('status', 'text', required)
      .addColumn('input', 'text', required)
      .addColumn('progress', 'double precision', startsAtZero)
      .addColumn('stage', 'text')
      .addColumn('result', 'text')
      .addColumn('error', 'text')
      .addColumn('cancel_requested', 'integer', startsAtZero)
      .addColumn('attempt', 'integer', startsAtZero)
      .addColumn('lease_expires_at', 'bigint')
      .addColumn('created_at', 'bigint', required)
      .addColumn('finished_at', 'bigint'),
    schema.createIndex('jobs_by_status').on('jobs').columns(['status', 'created_at']),
    schema.createIndex('entitlements_by_user').on('entitlements').column('user_id'),
  ];
  for (const table of tables) await table.execute();

  const rows = [
    sql`insert into counters (name) values ('event'), ('import'), ('manifest')`,
    sql`insert into roles (name) values ('admin'), ('owner')`,
    sql`insert into role_permissions (role, permission) values ('admin', '*:*:*'), ('owner', 'trade:*:*')`,
    sql`insert into users (username, username_key, nickname, created_at) values ('owner', 'owner', 'owner', 0)`,
    sql`insert into user_roles (user_id, role) select id, 'owner' from users`,
  ];
  for (const insert of rows) await insert.execute(db);
}
