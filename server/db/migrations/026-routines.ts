import type { Connection } from '../dialects.ts';
import { belongsTo, mayBelongTo, primary, required, startsAtZero } from './columns.ts';
import { tablesOn } from './tables.ts';

export async function routines(connection: Connection): Promise<void> {
  const { schema } = connection.db;
  const table = tablesOn(connection);
  const steps = [
    schema
      .createTable('known_contents')
      .addColumn('sha256', 'text', primary)
      .addColumn('import_id', 'bigint', mayBelongTo('trade_imports.id')),
    table('followed_folders', ['overlap', 'fault'])
      .addColumn('user_id', 'bigint', belongsTo('users.id'))
      .addColumn('path', 'text', required)
      .addColumn('job_id', 'text', required)
      .addColumn('created_at', 'bigint', required)
      .addUniqueConstraint('followed_folders_once', ['path']),
    table('followed_files', ['reason'], ['import_id'])
      .addColumn('folder_id', 'bigint', belongsTo('followed_folders.id'))
      .addColumn('name', 'text', required)
      .addColumn('stamp', 'text', required)
      .addColumn('sha256', 'text', required)
      .addColumn('state', 'text', required)
      .addColumn('tried_version', 'bigint', required)
      .addColumn('tried_at', 'bigint', required)
      .addUniqueConstraint('followed_files_once', ['folder_id', 'name']),
    schema
      .createTable('followed_imports')
      .addColumn('folder_id', 'bigint', belongsTo('followed_folders.id'))
      .addColumn('import_id', 'bigint', belongsTo('trade_imports.id'))
      .addPrimaryKeyConstraint('followed_imports_once', ['folder_id', 'import_id']),
    table('routines', ['holdings', 'last_slot', 'obstacle'], ['retry_at'])
      .addColumn('user_id', 'bigint', belongsTo('users.id'))
      .addColumn('name', 'text', required)
      .addColumn('plan', 'text', required)
      .addColumn('last_import', 'bigint', required)
      .addColumn('is_asked', 'integer', startsAtZero)
      .addColumn('job_id', 'text', required)
      .addColumn('created_at', 'bigint', required),
    table('routine_runs', ['reason'])
      .addColumn('routine_id', 'bigint', belongsTo('routines.id'))
      .addColumn('status', 'text', required)
      .addColumn('files', 'text', required)
      .addColumn('destination', 'text', required)
      .addColumn('created_at', 'bigint', required),
    schema.createIndex('routine_runs_by_routine').on('routine_runs').column('routine_id'),
    schema.alterTable('outbox').addColumn('attachments', 'text'),
  ];
  for (const step of steps) await step.execute();
}
