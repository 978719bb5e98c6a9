import type { Connection } from '../dialects.ts';
import { belongsTo, primary, required } from './columns.ts';

export async function tradeStore({ db: { schema } }: Connection): Promise<void> {
  const tables = [
    schema
      .createTable('trade_imports')
      .addColumn('id', 'bigint', primary)
      .addColumn('user_id', 'bigint')
      .addColumn('report', 'text', required)
      .addColumn('covers_from', 'text')
      .addColumn('covers_to', 'text')
      .addColumn('created_at', 'bigint', required)
      .addColumn('undone_at', 'bigint'),
    schema
      .createTable('trade_import_dependencies')
      .addColumn('import_id', 'bigint', belongsTo('trade_imports.id'))
      .addColumn('depends_on', 'bigint', belongsTo('trade_imports.id'))
      .addPrimaryKeyConstraint('trade_import_dependencies_key', ['import_id', 'depends_on']),
    schema
      .createTable('trade_files')
      .addColumn('import_id', 'bigint', belongsTo('trade_imports.id'))
      .addColumn('file_no', 'integer', required)
      .addColumn('name', 'text', required)
      .addColumn('sheet', 'text')
      .addColumn('layout', 'text')
      .addColumn('other_columns', 'text', required)
      .addColumn('sole_reporter', 'text')
      .addColumn('sole_flow', 'text')
      .addColumn('goods', 'text', required)
      .addPrimaryKeyConstraint('trade_files_key', ['import_id', 'file_no']),
    schema
      .createTable('trade_segments')
      .addColumn('id', 'text', primary)
      .addColumn('import_id', 'bigint', belongsTo('trade_imports.id'))
      .addColumn('records', 'bigint', required)
      .addColumn('bytes', 'bigint', required)
      .addColumn('sha256', 'text', required)
      .addColumn('wide_amounts', 'integer', required)
      .addColumn('has_local_values', 'integer', required)
      .addColumn('coverage', 'text', required)
      .addColumn('retired_by', 'bigint')
      .addColumn('dropped_version', 'bigint')
      .addColumn('dropped_at', 'bigint'),
    schema
      .createTable('trade_holds')
      .addColumn('id', 'text', primary)
      .addColumn('version', 'bigint', required)
      .addColumn('expires_at', 'bigint', required),
    schema
      .createTable('trade_rates')
      .addColumn('currency', 'text', required)
      .addColumn('month', 'text', required)
      .addColumn('units_per_usd', 'double precision', required)
      .addPrimaryKeyConstraint('trade_rates_key', ['currency', 'month']),
    schema.createTable('trade_placeholders').addColumn('name', 'text', primary),
    schema
      .createTable('export_templates')
      .addColumn('user_id', 'bigint', belongsTo('users.id'))
      .addColumn('name', 'text', required)
      .addColumn('layout', 'text', required)
      .addPrimaryKeyConstraint('export_templates_key', ['user_id', 'name']),
  ];
  for (const table of tables) await table.execute();
}
