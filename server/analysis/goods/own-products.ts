import { AppError } from '../../../contract/catalogue.ts';
import { MAX_OWN_PRODUCTS, type OwnProduct } from '../../../contract/analysis/goods/index.ts';
import { isUniqueViolation, textsIn, type Db } from '../../db/index.ts';

export async function listOwnProducts(db: Db, userId: number): Promise<OwnProduct[]> {
  const rows = await db.selectFrom('own_products').selectAll().where('user_id', '=', userId).execute();
  return rows
    .map(({ id, name, codes }) => ({ id, name, codes: textsIn(codes) }))
    .sort((a, b) => a.name.localeCompare(b.name));
}

export async function saveOwnProduct(
  db: Db,
  userId: number,
  { id, name, ...given }: Omit<OwnProduct, 'id'> & { id?: number },
): Promise<OwnProduct> {
  if (id === undefined && (await listOwnProducts(db, userId)).length >= MAX_OWN_PRODUCTS) {
    throw new AppError('tooManyOwnProducts', { limit: MAX_OWN_PRODUCTS });
  }
  const codes = [...new Set(given.codes)].sort();
  const row = { user_id: userId, name, codes: JSON.stringify(codes) };
  const saving =
    id === undefined
      ? db.insertInto('own_products').values(row).returning('id')
      : db.updateTable('own_products').set(row).where('id', '=', id).where('user_id', '=', userId).returning('id');
  const saved = await saving.executeTakeFirst().catch((error: unknown) => {
    throw isUniqueViolation(error) ? new AppError('productNameTaken', { name, field: 'name' }) : error;
  });
  if (!saved) throw new AppError('notFound');
  return { id: saved.id, name, codes };
}

export async function deleteOwnProduct(db: Db, userId: number, id: number): Promise<void> {
  await db.deleteFrom('own_products').where('id', '=', id).where('user_id', '=', userId).execute();
}
