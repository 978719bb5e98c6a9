import type { Connection } from '../dialects.ts';
import { belongsTo, primary, refersTo, required } from './columns.ts';
import { inBoth, tablesOn } from './tables.ts';

export async function webinarsAndForecasts(connection: Connection): Promise<void> {
  const { schema } = connection.db;
  const table = tablesOn(connection);
  const listed = (name: string, texts: string[], numbers: string[]) =>
    table(
      name,
      [...inBoth('name', 'description'), 'picture_id', ...texts],
      ['price', 'member_price', 'position', ...numbers],
    ).addColumn('status', 'text', (column) => column.notNull().defaultTo('draft'));

  const steps = [
    table('passes', ['kind'], ['target_id', 'valid_from', 'valid_until'])
      .addColumn('user_id', 'bigint', belongsTo('users.id'))
      .addColumn('order_id', 'bigint', refersTo('orders.id')),
    schema.createIndex('passes_by_user').on('passes').columns(['user_id', 'kind']),

    listed('webinars', [...inBoth('speaker'), 'join_url'], ['meeting_time', 'minutes', 'unlock_price']).addColumn(
      'industry_id',
      'bigint',
      refersTo('industries.id'),
    ),
    schema
      .createTable('webinar_files')
      .addColumn('id', 'text', primary)
      .addColumn('webinar_id', 'bigint', belongsTo('webinars.id'))
      .addColumn('kind', 'text', required)
      .addColumn('name', 'text', required)
      .addColumn('content_type', 'text', required)
      .addColumn('bytes', 'bigint', required),

    listed('forecasts', [...inBoth('commentary'), 'region_id', 'ie_type'], ['horizon']).addColumn(
      'product_id',
      'bigint',
      refersTo('products.id'),
    ),
    table('forecast_issues', ['forecast'], ['created_at']).addColumn('forecast_id', 'bigint', refersTo('forecasts.id')),
    table('forecast_figures', ['month'])
      .addColumn('forecast_id', 'bigint', belongsTo('forecasts.id'))
      .addColumn('value', 'double precision', required),
  ];
  for (const step of steps) await step.execute();
}
