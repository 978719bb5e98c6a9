import { LOCK_MINUTES, LOCK_TRIES } from '../../../contract/accounts/auth/index.ts';
import { AppError } from '../../../contract/catalogue.ts';
import { MINUTE } from '../../../engine/runtime/clock.ts';
import { inTransaction, type Db } from '../../db/index.ts';
import { resetLimit, tryToSpend, type Limit, type Stored } from '../../limits.ts';
import type { Workspace } from '../../workspace.ts';
import { argon2Hash, argon2Matches } from './argon2.ts';
import { newSecret } from './secrets.ts';
import { endSessions } from './tokens.ts';

const wrongEntries = (name: string): Limit => ({
  name,
  count: LOCK_TRIES,
  windowMs: LOCK_MINUTES * MINUTE,
  sliding: true,
});
const WRONG_PASSWORDS = wrongEntries('password');
export const WRONG_TOTP_CODES = wrongEntries('totp');

/** Argon2id. Keyboards differ in how they compose a letter, so the text is normalised first. */
export const hashPassword = (password: string): Promise<string> => argon2Hash(password.normalize('NFKC'));

/** Counts the try before it is checked, so that parallel guesses cannot pass the lock. A right entry resets it. */
export async function underLockout(
  stored: Stored,
  limit: Limit,
  subject: string,
  isRight: () => Promise<boolean>,
): Promise<boolean> {
  if ((await tryToSpend(stored, limit, subject)) > 0) throw new AppError('accountLocked');
  if (!(await isRight())) return false;
  await resetLimit(stored.db, limit, subject);
  return true;
}

let decoyHash: Promise<string> | undefined;

/** A name without an account takes as long, and locks as soon, as one with. */
export function checkPassword(
  stored: Stored,
  account: { id: number | string; password_hash: string | null },
  password: string,
): Promise<boolean> {
  return underLockout(stored, WRONG_PASSWORDS, String(account.id), async () => {
    const known = account.password_hash ?? (await (decoyHash ??= hashPassword(newSecret())));
    return argon2Matches(known, password.normalize('NFKC'));
  });
}

export async function unlockAccount(db: Db, userId: number): Promise<void> {
  for (const limit of [WRONG_PASSWORDS, WRONG_TOTP_CODES]) await resetLimit(db, limit, String(userId));
}

/** Ends whatever the old password had opened, but for `keepToken`. */
export async function setPassword(
  workspace: Workspace,
  userId: number,
  password: string,
  keepToken?: string,
): Promise<void> {
  const password_hash = await hashPassword(password);
  await inTransaction(workspace.db, async (db) => {
    await db.updateTable('users').set({ password_hash }).where('id', '=', userId).execute();
    await resetLimit(db, WRONG_PASSWORDS, String(userId));
    await endSessions({ ...workspace, db }, userId, keepToken);
  });
}
