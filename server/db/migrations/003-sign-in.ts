import type { Connection } from '../dialects.ts';
import { belongsTo, primary, required, startsAtZero } from './columns.ts';

export async function signIn({ db, dialect }: Connection): Promise<void> {
  const { schema } = db;
  const users = schema.alterTable('users');
  const tokens = schema.alterTable('tokens');
  const steps = [
    ...['password_hash', 'phone', 'company', 'department', 'avatar_id', 'totp_secret'].map((name) =>
      users.addColumn(name, 'text'),
    ),
    ...['totp_step', 'signed_in_at', 'closed_at'].map((name) => users.addColumn(name, 'bigint')),
    users.addColumn('locale', 'text', (column) => column.notNull().defaultTo('en')),
    users.addColumn('email_verified', 'integer', startsAtZero),
    users.addColumn('must_activate', 'integer', startsAtZero),
    schema.createIndex('users_by_phone').unique().on('users').column('phone'),

    tokens.addColumn('kind', 'text', (column) => column.notNull().defaultTo('device')),
    tokens.addColumn('label', 'text'),
    tokens.addColumn('address', 'text'),
    tokens.addColumn('by_sso', 'integer', startsAtZero),
    tokens.addColumn('used_at', 'bigint'),
    schema.createIndex('tokens_by_user').on('tokens').column('user_id'),

    schema
      .createTable('challenges')
      .addColumn('key', 'text', primary)
      .addColumn('user_id', 'bigint', (column) => column.references('users.id').onDelete('cascade'))
      .addColumn('answer_hash', 'text', required)
      .addColumn('data', 'text', required)
      .addColumn('tries', 'integer', startsAtZero)
      .addColumn('expires_at', 'bigint', required),
    schema
      .createTable('rate_counters')
      .addColumn('key', 'text', primary)
      .addColumn('count', 'bigint', required)
      .addColumn('expires_at', 'bigint', required),
    schema
      .createTable('identities')
      .addColumn('issuer', 'text', required)
      .addColumn('subject', 'text', required)
      .addColumn('user_id', 'bigint', belongsTo('users.id'))
      .addColumn('created_at', 'bigint', required)
      .addPrimaryKeyConstraint('identities_key', ['issuer', 'subject']),
    dialect
      .addGeneratedId(schema.createTable('outbox'))
      .addColumn('recipient', 'text', required)
      .addColumn('subject', 'text', required)
      .addColumn('body', 'text', required)
      .addColumn('attempts', 'integer', startsAtZero)
      .addColumn('next_attempt_at', 'bigint', required)
      .addColumn('expires_at', 'bigint', required),
    schema
      .createTable('attachments')
      .addColumn('id', 'text', primary)
      .addColumn('user_id', 'bigint', belongsTo('users.id'))
      .addColumn('name', 'text', required)
      .addColumn('content_type', 'text', required)
      .addColumn('bytes', 'bigint', required)
      .addColumn('created_at', 'bigint', required),
  ];
  for (const step of steps) await step.execute();
}
