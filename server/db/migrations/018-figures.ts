import type { Connection } from '../dialects.ts';
import { belongsTo, required } from './columns.ts';
import { tablesOn } from './tables.ts';

export async function figures(connection: Connection): Promise<void> {
  const { schema } = connection.db;
  const steps = [
    tablesOn(connection)('rate_loads', ['file', 'summary'], ['created_at', 'undone_at']),
    schema
      .createTable('replaced_rates')
      .addColumn('load_id', 'bigint', belongsTo('rate_loads.id'))
      .addColumn('currency', 'text', required)
      .addColumn('month', 'text', required)
      .addColumn('previous', 'double precision')
      .addPrimaryKeyConstraint('replaced_rates_key', ['load_id', 'currency', 'month']),
    schema.alterTable('watch_memories').addColumn('state', 'text'),
    // Each watch notes the figures as they are, before any of them changes.
    connection.db.updateTable('watches').set({ checked_version: 0 }),
  ];
  for (const step of steps) await step.execute();
}
