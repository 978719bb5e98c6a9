import type { Connection } from '../dialects.ts';
import { belongsTo, startsAtZero } from './columns.ts';
import { tablesOn } from './tables.ts';

export async function boards(connection: Connection): Promise<void> {
  const { schema } = connection.db;
  const table = tablesOn(connection);
  const owned = (name: string, texts: string[], numbers: string[] = []) => [
    table(name, ['name', ...texts], ['created_at', ...numbers]).addColumn('user_id', 'bigint', belongsTo('users.id')),
    schema.createIndex(`${name}_by_user`).on(name).column('user_id'),
  ];

  const steps = [
    ...owned('saved_views', ['path']),
    ...owned('boards', ['filter']),
    table('board_tiles', ['path', 'title', 'locale'], ['place', 'panels', 'position', 'wide']).addColumn(
      'board_id',
      'bigint',
      belongsTo('boards.id'),
    ),
    schema.createIndex('board_tiles_by_board').on('board_tiles').column('board_id'),
    ...owned('watches', ['path', 'watched', 'rules'], ['checked_version', 'revision']),
    schema
      .createTable('watch_memories')
      .addColumn('watch_id', 'bigint', (column) => belongsTo('watches.id')(column).primaryKey())
      .addColumn('imports', 'text')
      .addColumn('facts', 'text'),
    schema
      .createTable('alerts')
      .addColumn('message_id', 'bigint', (column) => belongsTo('messages.id')(column).primaryKey())
      .addColumn('announced', 'integer', startsAtZero),
  ];
  for (const step of steps) await step.execute();
}
