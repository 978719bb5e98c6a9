import type { Connection } from '../dialects.ts';
import { required } from './columns.ts';

export async function codeTables({ db }: Connection): Promise<void> {
  await db.schema
    .createTable('code_tables')
    .addColumn('kind', 'text', required)
    .addColumn('revision', 'bigint', required)
    .addColumn('pairs', 'text', required)
    .addColumn('entries', 'bigint', required)
    .addColumn('origin', 'text', required)
    .addColumn('loaded_at', 'bigint', required)
    .addPrimaryKeyConstraint('code_tables_kind', ['kind', 'revision'])
    .execute();
}
