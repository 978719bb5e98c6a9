import type { CodeSent } from '../../../contract/accounts/auth/index.ts';
import { AppError } from '../../../contract/catalogue.ts';
import type { Locale } from '../../../contract/core/messages.ts';
import type { Db } from '../../db/index.ts';
import type { CallContext } from '../../http/index.ts';
import type { Courier } from './courier.ts';
import { phoneNumberOf } from './phone.ts';
import { accountReachedAt, updateAccount, type Account, type Recipient } from './users.ts';

export const mailbox = ({ email }: { email: string }): Recipient => ({ channel: 'email', address: email });

export function handset(input: { dialCode?: string; phone: string }): Recipient {
  return { channel: 'phone', address: phoneNumberOf(input) };
}

export interface AccountCodes {
  send(to: Recipient, locale: Locale | undefined, context: CallContext): Promise<CodeSent>;
  /** Gives the account as it was before the code activated it. */
  spend(to: Recipient, code: string): Promise<Account>;
}

/** Codes that show that someone holds the address or the number of an existing account. */
export function accountCodes(db: Db, courier: Courier, purpose: 'sign-in' | 'reset' | 'join'): AccountCodes {
  return {
    async send(to, locale, { request }) {
      const account = await accountReachedAt(db, to);
      const order = { client: request.ip, locale: locale ?? account?.locale ?? 'en', userId: account?.id };
      return courier.sendCode(purpose, to, { ...order, pretend: !account });
    },
    async spend(to, code) {
      const userId = await courier.spendCode(purpose, to, code);
      const account = await accountReachedAt(db, to);
      // The address may have moved to another account since the code was sent.
      if (account?.id !== userId) throw new AppError('codeWrong', { field: 'vCode' });
      if (account.disabled) throw new AppError('accountDisabled');
      await updateAccount(db, account.id, { must_activate: 0, ...(to.channel === 'email' && { email_verified: 1 }) });
      return account;
    },
  };
}
