import type { Connection } from '../dialects.ts';
import { belongsTo, primary, required, startsAtZero } from './columns.ts';
import { tablesOn } from './tables.ts';

export async function sources(connection: Connection): Promise<void> {
  const { schema } = connection.db;
  await schema
    .createTable('trade_sources')
    .addColumn('source', 'text', primary)
    .addColumn('dataset', 'text')
    .addColumn('credit', 'text')
    .addColumn('is_detailed', 'integer', startsAtZero)
    .addColumn('licence', 'text')
    .addColumn('licensed_at', 'bigint')
    .execute();
  await tablesOn(connection)('trade_parts', [], ['replaced_by'])
    .addColumn('import_id', 'bigint', belongsTo('trade_imports.id'))
    .addColumn('source', 'text', required)
    .addColumn('reporter', 'text', required)
    .addColumn('flow', 'text', required)
    .addColumn('period', 'text', required)
    .addColumn('hs', 'text', required)
    .addColumn('stamp', 'text', required)
    .addColumn('checked_at', 'bigint', required)
    .addColumn('needs_licence', 'integer', startsAtZero)
    .execute();
  await schema.alterTable('trade_files').addColumn('asked_code', 'text').execute();
  await tablesOn(connection)('fetched_selections', ['latest'], ['first_import', 'checked_at', 'due_at'])
    .addColumn('selection', 'text', required)
    .addColumn('fingerprint', 'text', required)
    .addColumn('schedule', 'text', required)
    .addColumn('gaps', 'text', required)
    .addUniqueConstraint('fetched_selections_once', ['fingerprint'])
    .execute();
}
