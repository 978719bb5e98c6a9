import { emailSchema } from '../../../contract/accounts/auth/index.ts';
import { AppError } from '../../../contract/catalogue.ts';
import type { Locale } from '../../../contract/core/messages.ts';
import { inTransaction, isUniqueViolation, type Db } from '../../db/index.ts';
import type { Stored } from '../../limits.ts';
import type { Identity } from '../../providers/index.ts';
import {
  accountReachedAt,
  createUser,
  findAccount,
  freeUserName,
  hashOf,
  mailbox,
  readAccount,
  type Account,
} from '../auth/index.ts';

const MAX_NAME = 20;

export async function knownAccount(db: Db, { issuer, subject }: Identity): Promise<Account | undefined> {
  const link = await db
    .selectFrom('identities')
    .select('user_id')
    .where('issuer', '=', issuer)
    .where('subject', '=', subject)
    .executeTakeFirst();
  return link && readAccount(db, link.user_id);
}

/** A new, plain account would take the address from theirs, and keep the identity for good. */
async function refuseUnconfirmedStaff(db: Db, email: string): Promise<void> {
  const account = await findAccount(db, 'email', email);
  if (!account || account.disabled) return;
  const role = await db
    .selectFrom('user_roles')
    .innerJoin('role_permissions', 'role_permissions.role', 'user_roles.role')
    .select('user_id')
    .where('user_id', '=', account.id)
    .executeTakeFirst();
  if (role) throw new AppError('ssoAddressUnconfirmed', { email });
}

/** The account that has the identity's address. Anyone can type an address, so both sides must have verified it. */
export async function joinableAccount(db: Db, { email, emailVerified }: Identity): Promise<Account | undefined> {
  const account = email === null ? undefined : await accountReachedAt(db, mailbox({ email }));
  if (!account && email !== null && emailVerified) await refuseUnconfirmedStaff(db, email);
  if (!account || (emailVerified && account.email_verified)) return account;
  throw new AppError('ssoAddressUnverified', { email: email ?? '' });
}

async function register({ db, clock }: Stored, identity: Identity, locale: Locale): Promise<number> {
  // An unverified address is left out, or its real holder would later sign in to a stranger's account.
  const email = (identity.emailVerified ? emailSchema.safeParse(identity.email).data : undefined) ?? null;
  const username = await freeUserName(db, email ?? `sso-${hashOf(identity.issuer + identity.subject).slice(0, 8)}`);
  const name = identity.name?.replace(/\p{Cc}/gu, ' ') ?? username.replace(/@.*/, '');
  const nickname = Array.from(name).slice(0, MAX_NAME).join('').trim();
  return createUser(db, clock.now(), {
    username,
    nickname,
    email,
    email_verified: Number(email !== null),
    locale,
    roles: [],
  });
}

export async function link({ db, clock }: Stored, { issuer, subject }: Identity, userId: number): Promise<void> {
  await db.insertInto('identities').values({ issuer, subject, user_id: userId, created_at: clock.now() }).execute();
}

/** The address of an account that a new identity claims, where the provider does not say whether that is true. */
export async function addressToProve(db: Db, identity: Identity): Promise<string | undefined> {
  const { email, emailVerified } = identity;
  if (email === null || emailVerified !== null || (await knownAccount(db, identity))) return undefined;
  return (await accountReachedAt(db, mailbox({ email }))) && email;
}

/** The identity's account. With a `locale`, one is created if there is none. */
export async function accountOf({ db, clock }: Stored, identity: Identity, locale?: Locale): Promise<Account> {
  const known = await knownAccount(db, identity);
  if (known) return known;
  return inTransaction(db, async (transaction) => {
    let userId = (await joinableAccount(transaction, identity))?.id;
    if (userId === undefined && locale === undefined) throw new AppError('ssoNotRegistered');
    userId ??= await register({ db: transaction, clock }, identity, locale ?? 'en');
    await link({ db: transaction, clock }, identity, userId);
    return readAccount(transaction, userId);
  }).catch((error: unknown) => {
    throw isUniqueViolation(error) ? new AppError('systemBusy') : error;
  });
}
