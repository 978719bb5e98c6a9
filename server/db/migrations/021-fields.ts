import type { Kysely } from 'kysely';
import type { Connection } from '../dialects.ts';
import { belongsTo, primary, required } from './columns.ts';
import { tablesOn } from './tables.ts';

interface Tables {
  own_products: { id: number; user_id: number; name: string; codes: string };
  own_fields: { user_id: number; name: string; former_names: string; definition: string };
}

/** Each user's own products become the rules of one field. Those with the longer codes go first, as the narrower. */
async function moveOwnProducts(db: Kysely<Tables>): Promise<void> {
  const products = await db.selectFrom('own_products').selectAll().orderBy('id').execute();
  for (const [user_id, own] of Map.groupBy(products, (product) => product.user_id)) {
    const shortest = (codes: string[]): number => Math.min(...codes.map(({ length }) => length));
    const rules = own
      .map(({ id, name, codes }) => ({
        id,
        label: name,
        words: '',
        filter: { include: { hs: JSON.parse(codes) as string[] } },
      }))
      .sort((a, b) => shortest(b.filter.include.hs) - shortest(a.filter.include.hs));
    const definition = JSON.stringify({ kind: 'rules', rules });
    await db
      .insertInto('own_fields')
      .values({ user_id, name: 'Own product', former_names: '[]', definition })
      .execute();
  }
}

export async function fields(connection: Connection): Promise<void> {
  const { schema } = connection.db;
  await tablesOn(connection)('own_fields')
    .addColumn('user_id', 'bigint', belongsTo('users.id'))
    .addColumn('name', 'text', required)
    .addColumn('former_names', 'text', required)
    .addColumn('definition', 'text', required)
    .addColumn('rows', 'text')
    .addColumn('checksum', 'text')
    .addUniqueConstraint('own_fields_name', ['user_id', 'name'])
    .execute();
  await schema.createTable('shared_columns').addColumn('name', 'text', primary).execute();
  await schema
    .createTable('saved_statements')
    .addColumn('user_id', 'bigint', belongsTo('users.id'))
    .addColumn('name', 'text', required)
    .addColumn('text', 'text', required)
    .addPrimaryKeyConstraint('saved_statements_name', ['user_id', 'name'])
    .execute();
  await schema
    .createTable('company_notes')
    .addColumn('user_id', 'bigint', belongsTo('users.id'))
    .addColumn('company_key', 'text', required)
    .addColumn('company', 'text', required)
    .addColumn('note', 'text', required)
    .addPrimaryKeyConstraint('company_notes_company', ['user_id', 'company_key'])
    .execute();
  await schema.alterTable('trade_imports').addColumn('cell_profiles', 'text').execute();
  await moveOwnProducts(connection.db as unknown as Kysely<Tables>);
  await schema.dropTable('own_products').execute();
}
