import { sql, type CreateTableBuilder } from 'kysely';
import type { Connection } from '../dialects.ts';
import { belongsTo, mayBelongTo, primary, refersTo, required, startsAtZero, unique } from './columns.ts';

type Builder = CreateTableBuilder<string, string>;

export async function shop({ db, dialect }: Connection): Promise<void> {
  const { schema } = db;
  const table = (name: string, texts: string[] = [], numbers: string[] = []): Builder => {
    const withTexts = texts.reduce<Builder>(
      (built, column) => built.addColumn(column, 'text'),
      dialect.addGeneratedId(schema.createTable(name)),
    );
    return numbers.reduce((built, column) => built.addColumn(column, 'bigint'), withTexts);
  };
  const names = ['name_en', 'name_zh'];
  const entitlements = schema.alterTable('entitlements');
  const index = (name: string, ...columns: string[]) =>
    schema
      .createIndex(`${name}_by_${columns.join('_')}`)
      .on(name)
      .columns(columns);

  const steps = [
    schema
      .createTable('pictures')
      .addColumn('id', 'text', primary)
      .addColumn('content_type', 'text', required)
      .addColumn('base64', 'text', required),
    table('categories', names, ['position']).addColumn('parent_id', 'bigint', refersTo('categories.id')),
    table('directories', names, ['position']),
    table(
      'products',
      [...names, 'hs', 'cas', 'datasets', 'keywords', 'description_en', 'description_zh', 'picture_id', 'status'],
      ['created_at'],
    )
      .addColumn('category_id', 'bigint', refersTo('categories.id'))
      .addColumn('directory_id', 'bigint', refersTo('directories.id'))
      .addColumn('hot', 'integer', startsAtZero),
    table('product_prices', ['tier'], ['year', 'annual', 'half_year', 'quarterly', 'monthly']).addColumn(
      'product_id',
      'bigint',
      belongsTo('products.id'),
    ),
    index('product_prices', 'product_id', 'year', 'tier').unique(),
    table('product_attributes', [...names, 'value_en', 'value_zh']).addColumn(
      'product_id',
      'bigint',
      belongsTo('products.id'),
    ),
    table('reviews', ['content'], ['rating', 'created_at'])
      .addColumn('product_id', 'bigint', belongsTo('products.id'))
      .addColumn('user_id', 'bigint', belongsTo('users.id'))
      .addColumn('hidden', 'integer', startsAtZero),
    index('reviews', 'product_id', 'user_id').unique(),
    table(
      'banners',
      ['title_en', 'title_zh', 'text_en', 'text_zh', 'link', 'picture_id', 'module'],
      ['position'],
    ).addColumn('hidden', 'integer', startsAtZero),
    table('shop_rates').addColumn('currency', 'text', unique).addColumn('rate', 'double precision', required),
    table(
      'shop_settings',
      ['transfer_en', 'transfer_zh', 'seller_en', 'seller_zh'],
      [
        'order_minutes',
        'offline_days',
        'trial_days',
        'downloads_per_line',
        'download_price',
        'card_minimum',
        'proposed_version',
      ],
    ),
    table('shared_templates', ['name', 'language', 'columns', 'summaries']),

    table('cart_lines', ['item'], ['copy', 'renew', 'buy_now', 'created_at']).addColumn(
      'user_id',
      'bigint',
      belongsTo('users.id'),
    ),
    index('cart_lines', 'user_id'),
    table(
      'orders',
      ['type', 'status', 'delivery', 'currency', 'method', 'buyer', 'coupon_ids', 'field_of_work'],
      [
        'list_total',
        'subtotal',
        'discount',
        'total',
        'created_at',
        'expires_at',
        'paid_at',
        'delivered_at',
        'received_at',
        'urged_at',
        'refunded_at',
      ],
    )
      .addColumn('order_no', 'text', unique)
      .addColumn('submit_key', 'text', unique)
      .addColumn('user_id', 'bigint', (column) => refersTo('users.id')(column).notNull())
      .addColumn('rate', 'double precision', required)
      .addColumn('timed_out', 'integer', startsAtZero),
    index('orders', 'user_id'),
    index('orders', 'status', 'delivery'),
    table('order_lines', ['item', 'title', 'detail', 'grants'], ['copy', 'list_amount', 'amount', 'discount'])
      .addColumn('order_id', 'bigint', belongsTo('orders.id'))
      .addColumn('product_id', 'bigint', refersTo('products.id')),
    index('order_lines', 'order_id'),
    index('order_lines', 'product_id'),

    ['claimed', 'exclusive', 'in_centre', 'open_receive'].reduce<Builder>(
      (built, column) => built.addColumn(column, 'integer', startsAtZero),
      table(
        'coupons',
        [...names, 'type', 'currency', 'product_ids'],
        ['amount', 'threshold', 'percent', 'circulation', 'receive_until', 'valid_from', 'valid_until'],
      ).addColumn('code', 'text', unique),
    ),
    table('user_coupons', [], ['created_at'])
      .addColumn('coupon_no', 'text', unique)
      .addColumn('coupon_id', 'bigint', (column) => refersTo('coupons.id')(column).notNull())
      .addColumn('user_id', 'bigint', belongsTo('users.id'))
      .addColumn('order_id', 'bigint', refersTo('orders.id'))
      .addColumn('used', 'integer', startsAtZero),
    index('user_coupons', 'user_id', 'coupon_id').unique(),
    table('coupon_codes', [], ['created_at'])
      .addColumn('code', 'text', unique)
      .addColumn('coupon_id', 'bigint', belongsTo('coupons.id'))
      .addColumn('used_by', 'bigint', refersTo('users.id')),

    table(
      'payment_attempts',
      ['method', 'provider_id', 'url', 'state'],
      ['created_at', 'expires_at', 'checked_at', 'next_check_at'],
    )
      .addColumn('reference', 'text', unique)
      .addColumn('order_id', 'bigint', (column) => refersTo('orders.id')(column).notNull()),
    index('payment_attempts', 'order_id'),
    index('payment_attempts', 'next_check_at'),
    table(
      'payments',
      ['method', 'transaction_id', 'reference', 'currency', 'status', 'reason', 'refund_no'],
      ['amount', 'received_at'],
    )
      .addColumn('order_id', 'bigint', refersTo('orders.id'))
      .addColumn('counts', 'integer', startsAtZero),
    index('payments', 'method', 'transaction_id').unique(),
    index('payments', 'order_id'),
    index('payments', 'status'),

    entitlements.addColumn('order_id', 'bigint', refersTo('orders.id')),
    entitlements.addColumn('product_id', 'bigint', refersTo('products.id')),
    entitlements.addColumn('enterprise_id', 'bigint', refersTo('enterprises.id')),
    entitlements.addColumn('item', 'text'),
    entitlements.addColumn('seats', 'integer', (column) => column.notNull().defaultTo(1)),
    entitlements.addColumn('downloads_left', 'integer', (column) => column.notNull().defaultTo(10)),
    entitlements.addColumn('trial', 'integer', startsAtZero),
    entitlements.addColumn('reminded', 'integer', startsAtZero),
    index('entitlements', 'enterprise_id'),
    schema.alterTable('memberships').addColumn('order_id', 'bigint', refersTo('orders.id')),
    table('download_credits', [], ['downloads_left'])
      .addColumn('user_id', 'bigint', belongsTo('users.id'))
      .addColumn('order_id', 'bigint', mayBelongTo('orders.id')),
    table('downloads', ['job_id', 'request_hash', 'source'], ['source_id', 'entitlement_id', 'created_at'])
      .addColumn('user_id', 'bigint', belongsTo('users.id'))
      .addColumn('done', 'integer', startsAtZero),
    index('downloads', 'job_id'),
    index('downloads', 'user_id', 'request_hash'),
  ];
  for (const step of steps) await step.execute();

  await sql`insert into shop_settings (order_minutes, offline_days, trial_days, downloads_per_line, download_price, card_minimum, proposed_version)
    values (30, 7, 7, 10, 2000, 500, 0)`.execute(db);
  await sql`insert into role_permissions (role, permission) values ('editor', 'file:picture:add'), ('sales', 'file:picture:add')`.execute(
    db,
  );
}
