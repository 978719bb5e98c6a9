import type { Connection } from '../dialects.ts';
import { belongsTo, primary, required } from './columns.ts';
import { tablesOn } from './tables.ts';

export async function namesAndGoods(connection: Connection): Promise<void> {
  const { schema } = connection.db;
  const withId = tablesOn(connection);
  const tables = [
    withId('name_merges')
      .addColumn('kind', 'text', required)
      .addColumn('relation', 'text', required)
      .addColumn('target', 'text', required)
      .addColumn('names', 'text', required)
      .addColumn('step', 'bigint', required)
      .addColumn('created_at', 'bigint', required),
    schema
      .createTable('name_suggestions')
      .addColumn('kind', 'text', primary)
      .addColumn('basis', 'text', required)
      .addColumn('found', 'text', required),
    schema.createTable('name_dismissals').addColumn('suggestion', 'text', primary),
    withId('own_products')
      .addColumn('user_id', 'bigint', belongsTo('users.id'))
      .addColumn('name', 'text', required)
      .addColumn('codes', 'text', required)
      .addUniqueConstraint('own_products_name', ['user_id', 'name']),
  ];
  for (const table of tables) await table.execute();
}
