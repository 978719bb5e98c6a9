import { AppError } from '../../../contract/catalogue.ts';
import { inTransaction, PERSONAL_DATA, type Db } from '../../db/index.ts';
import type { Workspace } from '../../workspace.ts';
import { newSecret, OWNER, readAccount, refuseLosingLastAdmin } from '../auth/index.ts';

const TABLES = Object.keys(PERSONAL_DATA) as (keyof typeof PERSONAL_DATA)[];
const TIME_COLUMN = /_(at|from|until)$/;

function readable(row: object): Record<string, unknown> {
  return Object.fromEntries(
    Object.entries(row).map(([column, value]: [string, unknown]) => [
      column,
      TIME_COLUMN.test(column) && typeof value === 'number' ? new Date(value).toISOString() : value,
    ]),
  );
}

export async function copyOfPersonalData(db: Db, userId: number): Promise<Record<string, unknown>> {
  const { username, nickname, email, phone, company, department, locale, created_at, signed_in_at } = await readAccount(
    db,
    userId,
  );
  const copy: Record<string, unknown> = {
    account: readable({ username, nickname, email, phone, company, department, locale, created_at, signed_in_at }),
  };
  for (const table of TABLES) {
    const columns: string[] = PERSONAL_DATA[table].copied;
    if (columns.length === 0) continue;
    const selection = columns.map((column) => db.dynamic.ref(column));
    copy[table] = (await db.selectFrom(table).select(selection).where('user_id', '=', userId).execute()).map(readable);
  }
  return copy;
}

/** Erases the user. The row stays, without anything that names them, for the records that must be kept. */
export async function closeAccount({ db, clock, events }: Workspace, userId: number): Promise<void> {
  await inTransaction(db, async (transaction) => {
    const account = await readAccount(transaction, userId);
    if (account.username_key === OWNER) throw new AppError('ownerIsFixed');
    const roles = await transaction.selectFrom('user_roles').select('role').where('user_id', '=', userId).execute();
    await transaction
      .updateTable('users')
      .set({
        username: `#${userId}`,
        username_key: newSecret(),
        nickname: `#${userId}`,
        email: null,
        email_verified: 0,
        phone: null,
        phone_verified: 0,
        company: null,
        department: null,
        dept_id: null,
        avatar_id: null,
        password_hash: null,
        totp_secret: null,
        disabled: 1,
        closed_at: clock.now(),
      })
      .where('id', '=', userId)
      .execute();
    for (const table of TABLES.filter((name) => !PERSONAL_DATA[name].kept)) {
      await transaction.deleteFrom(table).where('user_id', '=', userId).execute();
    }
    if (roles.some(({ role }) => role === 'admin')) await refuseLosingLastAdmin(transaction);
    await events.publish('session', { userId, db: transaction });
  });
}
