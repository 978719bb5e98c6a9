import { AppError } from '../../../contract/catalogue.ts';
import type { profileCalls } from '../../../contract/accounts/profile/index.ts';
import type { Caller, Feature } from '../../http/index.ts';
import type { Workspace } from '../../workspace.ts';
import { checkPassword, OWNER, readAccount, type Account } from '../auth/index.ts';

export type ProfileHandlers<Name extends keyof typeof profileCalls> = Pick<
  Feature<typeof profileCalls>['handlers'],
  Name
>;

/** The caller's account, for a change to the ways into it. */
export async function ownAccount({ db }: Workspace, { userId }: Caller): Promise<Account> {
  const account = await readAccount(db, userId);
  if (account.username_key === OWNER) throw new AppError('ownerIsFixed');
  return account;
}

/** Asks for the password again, so that a window left open is not enough to take the account over. */
export async function confirmHolder(
  workspace: Workspace,
  account: Account,
  password: string | undefined,
): Promise<void> {
  if (account.password_hash === null) return;
  if (password === undefined) throw new AppError('passwordRequired', { field: 'password' });
  if (!(await checkPassword(workspace, account, password))) throw new AppError('passwordWrong', { field: 'password' });
}

export async function profileChanged({ events }: Workspace, userId: number): Promise<null> {
  await events.publish('session', { userId });
  return null;
}
