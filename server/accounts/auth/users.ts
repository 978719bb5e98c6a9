import type { Selectable, Updateable } from 'kysely';
import { AppError } from '../../../contract/catalogue.ts';
import { inTransaction, isUniqueViolation, type Db, type Tables } from '../../db/index.ts';
import type { Caller } from '../../http/index.ts';
import { readSignInSettings } from './settings.ts';

/** The user of a local workspace, present in every one. Only the desktop app and the command line sign it in. */
export const OWNER = 'owner';

export type Account = Selectable<Tables['users']>;
export type AccountChange = Omit<Updateable<Tables['users']>, 'id' | 'username' | 'username_key' | 'created_at'>;

export interface Recipient {
  channel: 'email' | 'phone';
  address: string;
}

export interface NewUser extends AccountChange {
  username: string;
  email: string | null;
  roles: string[];
}

const keyOf = (username: string): string => username.trim().toLowerCase();

export function findAccount(db: Db, by: 'email' | 'username_key', value: string): Promise<Account | undefined> {
  return db.selectFrom('users').selectAll().where(by, '=', value).where('closed_at', 'is', null).executeTakeFirst();
}

/**
 * The account that a code to this address or number may open: its holder proved it, or staff invited them there and
 * the account still waits. Anything else that an account names is only what somebody typed.
 */
export function accountReachedAt(db: Db, { channel, address }: Recipient): Promise<Account | undefined> {
  return db
    .selectFrom('users')
    .selectAll()
    .where(channel, '=', address)
    .where((row) =>
      channel === 'phone' ? row('phone_verified', '=', 1) : row.or({ email_verified: 1, must_activate: 1 }),
    )
    .executeTakeFirst();
}

/** By e-mail address, or else by user name. */
export async function findAccountNamed(db: Db, name: string): Promise<Account | undefined> {
  return (await findAccount(db, 'email', keyOf(name))) ?? findAccount(db, 'username_key', keyOf(name));
}

/** An account whose user name is an address that another has since proved, and which has no other name to go by. */
export async function findFormerHolder(db: Db, name: string): Promise<Account | undefined> {
  const named = await findAccount(db, 'username_key', keyOf(name));
  return named?.email === null && (await findAccount(db, 'email', keyOf(name))) ? named : undefined;
}

export async function userIdOf(db: Db, username: string): Promise<number> {
  const account = (await findFormerHolder(db, username)) ?? (await findAccountNamed(db, username));
  if (!account) throw new AppError('userNotFound', { username });
  return account.id;
}

export function readAccount(db: Db, userId: number): Promise<Account> {
  return db
    .selectFrom('users')
    .selectAll()
    .where('id', '=', userId)
    .where('closed_at', 'is', null)
    .executeTakeFirstOrThrow(() => new AppError('notFound'));
}

/** Throws if the address or the number reaches another account than `userId`. */
export async function refuseTaken(db: Db, { email, phone }: AccountChange, userId?: number): Promise<void> {
  const isOthers = (account?: Account): boolean => account !== undefined && account.id !== userId;
  if (email && isOthers(await accountReachedAt(db, { channel: 'email', address: email })))
    throw new AppError('emailTaken', { email, field: 'email' });
  if (phone && isOthers(await accountReachedAt(db, { channel: 'phone', address: phone })))
    throw new AppError('phoneTaken', { phone, field: 'phone' });
}

/** An address is also a name to sign in with, so one account has it. Whoever proves it takes it from one that did not. */
async function claimContacts(db: Db, change: AccountChange, userId = 0): Promise<void> {
  await refuseTaken(db, change, userId);
  const { email, email_verified } = change;
  const other = email ? await findAccount(db, 'email', email) : undefined;
  if (!email || !other || other.id === userId) return;
  if (!email_verified) throw new AppError('emailTaken', { email, field: 'email' });
  await db
    .updateTable('users')
    .set({ email: null })
    .where((row) => row.and({ id: other.id, email_verified: 0 }))
    .execute();
}

/** A user name that nobody has: the wanted one, or that with a number. */
export async function freeUserName(db: Db, wanted: string): Promise<string> {
  for (let number = 1; ; number++) {
    const name = number === 1 ? wanted : `${wanted}-${number}`;
    if (!(await findAccount(db, 'username_key', keyOf(name)))) return name;
  }
}

export function createUser(db: Db, now: number, { username, roles, ...details }: NewUser): Promise<number> {
  return inTransaction(db, async (transaction) => {
    const name = username.trim();
    const row = { nickname: name, ...details, email: details.email?.trim().toLowerCase() ?? null };
    await claimContacts(transaction, row);
    const created = await transaction
      .insertInto('users')
      .values({ ...row, username: name, username_key: keyOf(name), created_at: now })
      .onConflict((conflict) => conflict.doNothing())
      .returning('id')
      .executeTakeFirst();
    if (!created) {
      await refuseTaken(transaction, row);
      throw new AppError('nameTaken', { username: name, field: 'userName' });
    }
    for (const role of roles)
      await transaction.insertInto('user_roles').values({ user_id: created.id, role }).execute();
    return created.id;
  });
}

export async function updateAccount(db: Db, userId: number, change: AccountChange): Promise<void> {
  if (Object.values(change).every((value: unknown) => value === undefined)) return;
  try {
    await inTransaction(db, async (transaction) => {
      const before = await readAccount(transaction, userId);
      const isNew = (channel: Recipient['channel']) =>
        change[channel] !== undefined && change[channel] !== before[channel];
      const unproved = { ...(isNew('email') && { email_verified: 0 }), ...(isNew('phone') && { phone_verified: 0 }) };
      // An unproved number that stays as it is claims nothing.
      const phone = isNew('phone') || change.phone_verified ? change.phone : undefined;
      await claimContacts(transaction, { ...change, phone }, userId);
      await transaction
        .updateTable('users')
        .set({ ...unproved, ...change })
        .where('id', '=', userId)
        .execute();
    });
  } catch (error) {
    // Someone took the address or the number since the check.
    throw isUniqueViolation(error) ? new AppError('systemBusy') : error;
  }
}

/** Call it inside the transaction that takes an admin away, after the change. */
export async function refuseLosingLastAdmin(transaction: Db): Promise<void> {
  // The write makes two such transactions take turns, so that two admins cannot remove each other.
  await transaction.updateTable('roles').set({ name: 'admin' }).where('name', '=', 'admin').execute();
  const left = await transaction
    .selectFrom('user_roles')
    .innerJoin('users', 'users.id', 'user_roles.user_id')
    .select('users.id')
    .where('role', '=', 'admin')
    .where('disabled', '=', 0)
    .executeTakeFirst();
  if (!left) throw new AppError('lastAdmin');
}

/** Read anew for every call, so that a lost role or a disabled account takes effect at once. */
export async function readCaller(db: Db, userId: number): Promise<Caller | undefined> {
  const rows = await db
    .selectFrom('users')
    .leftJoin('user_roles', 'user_roles.user_id', 'users.id')
    .leftJoin('role_permissions', 'role_permissions.role', 'user_roles.role')
    .select([
      'users.username_key',
      'users.totp_secret',
      'users.downloads_barred',
      'user_roles.role',
      'role_permissions.permission',
    ])
    .where('users.id', '=', userId)
    .where('users.disabled', '=', 0)
    .execute();
  const [user] = rows;
  if (!user) return undefined;
  const distinct = (values: (string | null)[]): string[] =>
    [...new Set(values.filter((value) => value !== null))].sort();
  const permissions = distinct(rows.map((row) => row.permission));
  const isBareStaff = permissions.length > 0 && user.totp_secret === null && user.username_key !== OWNER;
  const mustSetUpTotp = isBareStaff && (await readSignInSettings(db)).staffNeedTotp;
  return {
    userId,
    roles: distinct(rows.map((row) => row.role)),
    permissions: mustSetUpTotp ? [] : permissions,
    mustSetUpTotp,
    downloadsBarred: user.downloads_barred === 1,
  };
}
