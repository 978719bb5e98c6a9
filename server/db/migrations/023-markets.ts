import type { Connection } from '../dialects.ts';
import { belongsTo, required } from './columns.ts';
import { tablesOn } from './tables.ts';

export async function markets(connection: Connection): Promise<void> {
  await tablesOn(connection)('country_groups', ['name', 'name_key', 'countries'])
    .addColumn('user_id', 'bigint', belongsTo('users.id'))
    .addUniqueConstraint('country_groups_by_name', ['user_id', 'name_key'])
    .execute();
  await connection.db.schema
    .createTable('tariffs')
    .addColumn('country', 'text', required)
    .addColumn('goods', 'text', required)
    .addColumn('tariff', 'text', required)
    .addPrimaryKeyConstraint('tariffs_key', ['country', 'goods'])
    .execute();
}
