import { AppError } from '../../../contract/catalogue.ts';
import { MAX_SHORTLISTED, MAX_SHORTLISTS, type Shortlist } from '../../../contract/analysis/sourcing/index.ts';
import { filterSchema } from '../../../contract/trade/query.ts';
import { isUniqueViolation, type Db } from '../../db/index.ts';

/** One user's shortlist. Every statement names both, so that nobody reaches another's. */
export interface Owned {
  id: number;
  userId: number;
}

export async function listShortlists(db: Db, userId: number): Promise<Shortlist[]> {
  const lists = await db
    .selectFrom('shortlists')
    .selectAll()
    .where('user_id', '=', userId)
    .orderBy('id', 'desc')
    .execute();
  const entries = await db
    .selectFrom('shortlisted_companies')
    .selectAll()
    .where('user_id', '=', userId)
    .orderBy('id')
    .execute();
  const byList = Map.groupBy(entries, ({ shortlist_id }) => shortlist_id);
  return lists.map(({ id, name, role, filter }) => ({
    id,
    name,
    role,
    filter: filterSchema.parse(JSON.parse(filter)),
    companies: (byList.get(id) ?? []).map(({ company, note }) => ({ name: company, note })),
  }));
}

const refuseTaken = (name: string) => (error: unknown) => {
  throw isUniqueViolation(error) ? new AppError('shortlistNameTaken', { name, field: 'name' }) : error;
};

export async function createShortlist(
  db: Db,
  userId: number,
  { name, role, filter }: Pick<Shortlist, 'name' | 'role' | 'filter'>,
): Promise<number> {
  const held = await db.selectFrom('shortlists').select('id').where('user_id', '=', userId).execute();
  if (held.length >= MAX_SHORTLISTS) throw new AppError('tooManyShortlists', { limit: MAX_SHORTLISTS });
  const { id } = await db
    .insertInto('shortlists')
    .values({ user_id: userId, name, role, filter: JSON.stringify(filter) })
    .returning('id')
    .executeTakeFirstOrThrow()
    .catch(refuseTaken(name));
  return id;
}

export async function renameShortlist(db: Db, { id, userId }: Owned, name: string): Promise<void> {
  const { numUpdatedRows } = await db
    .updateTable('shortlists')
    .set({ name })
    .where((row) => row.and({ id, user_id: userId }))
    .executeTakeFirst()
    .catch(refuseTaken(name));
  if (numUpdatedRows === 0n) throw new AppError('shortlistGone');
}

export async function deleteShortlist(db: Db, { id, userId }: Owned): Promise<void> {
  await db
    .deleteFrom('shortlists')
    .where((row) => row.and({ id, user_id: userId }))
    .execute();
}

/** Within a transaction, which a full list takes back. */
export async function addCompanies(db: Db, { id, userId }: Owned, companies: string[]): Promise<void> {
  // Writing the list's row makes two additions take turns.
  const { numUpdatedRows } = await db
    .updateTable('shortlists')
    .set({ user_id: userId })
    .where((row) => row.and({ id, user_id: userId }))
    .executeTakeFirst();
  if (numUpdatedRows === 0n) throw new AppError('shortlistGone');
  if (companies.length === 0) return;
  await db
    .insertInto('shortlisted_companies')
    .values(companies.map((company) => ({ user_id: userId, shortlist_id: id, company, note: '' })))
    .onConflict((conflict) => conflict.columns(['shortlist_id', 'company']).doNothing())
    .execute();
  const listed = await db.selectFrom('shortlisted_companies').select('id').where('shortlist_id', '=', id).execute();
  if (listed.length > MAX_SHORTLISTED) throw new AppError('shortlistFull', { limit: MAX_SHORTLISTED });
}

export async function saveNote(db: Db, { id, userId }: Owned, company: string, note: string): Promise<void> {
  const { numUpdatedRows } = await db
    .updateTable('shortlisted_companies')
    .set({ note })
    .where((row) => row.and({ shortlist_id: id, user_id: userId, company }))
    .executeTakeFirst();
  if (numUpdatedRows === 0n) throw new AppError('shortlistGone');
}

export async function removeCompany(db: Db, { id, userId }: Owned, company: string): Promise<void> {
  await db
    .deleteFrom('shortlisted_companies')
    .where((row) => row.and({ shortlist_id: id, user_id: userId, company }))
    .execute();
}
