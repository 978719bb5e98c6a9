import type { Connection } from '../dialects.ts';
import { belongsTo } from './columns.ts';
import { tablesOn } from './tables.ts';

export async function shortlists(connection: Connection): Promise<void> {
  const table = tablesOn(connection);
  const steps = [
    table('shortlists', ['name', 'role', 'filter'])
      .addColumn('user_id', 'bigint', belongsTo('users.id'))
      .addUniqueConstraint('shortlists_by_name', ['user_id', 'name']),
    table('shortlisted_companies', ['company', 'note'])
      .addColumn('user_id', 'bigint', belongsTo('users.id'))
      .addColumn('shortlist_id', 'bigint', belongsTo('shortlists.id'))
      .addUniqueConstraint('shortlisted_once', ['shortlist_id', 'company']),
  ];
  for (const step of steps) await step.execute();
}
