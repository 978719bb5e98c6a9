import { z } from 'zod';
import type { enrolmentCalls } from '../../../contract/accounts/auth/index.ts';
import { AppError } from '../../../contract/catalogue.ts';
import { MINUTE } from '../../../engine/runtime/clock.ts';
import type { CallContext, Feature } from '../../http/index.ts';
import { spend, type Limit } from '../../limits.ts';
import type { Workspace } from '../../workspace.ts';
import { accountCodes, handset, mailbox } from './account-codes.ts';
import { peekChallenge, solveChallenge, type Solved } from './challenges.ts';
import { activationOf, type Courier } from './courier.ts';
import { hashPassword, setPassword } from './passwords.ts';
import { phoneNumberOf } from './phone.ts';
import { openSession } from './sessions.ts';
import {
  accountReachedAt,
  createUser,
  findAccountNamed,
  freeUserName,
  OWNER,
  readAccount,
  refuseTaken,
  updateAccount,
  type Account,
  type Recipient,
} from './users.ts';

/** Every call that tells whether an address or a number is taken counts against this. */
export const LOOKUPS: Limit = { name: 'lookups', count: 30, windowMs: 10 * MINUTE };

export function enrolmentHandlers(workspace: Workspace, courier: Courier): Feature<typeof enrolmentCalls>['handlers'] {
  const { db, clock } = workspace;
  const resetCodes = accountCodes(db, courier, 'reset');
  const countLookup = ({ request }: CallContext): Promise<void> => spend(workspace, LOOKUPS, request.ip);

  async function lookUp(to: Recipient, context: CallContext): Promise<{ taken: boolean }> {
    await countLookup(context);
    return { taken: (await accountReachedAt(db, to)) !== undefined };
  }

  async function accountToActivate(link: Solved | undefined): Promise<Account & { email: string }> {
    const account = link?.userId ? await readAccount(db, link.userId) : undefined;
    const email = link?.data(z.string());
    if (!account?.must_activate || account.email !== email) throw new AppError('activationExpired');
    return { ...account, email };
  }

  return {
    findUserByEmail: (input, context) => lookUp(mailbox(input), context),
    findUserByPhone: (input, context) => lookUp(handset(input), context),

    async sendEmailRegisterCode({ email, locale = 'en' }, context) {
      await countLookup(context);
      await refuseTaken(db, { email });
      return courier.sendCode('register', mailbox({ email }), { client: context.request.ip, locale });
    },
    async register(form, context) {
      const { email } = form;
      const phone = phoneNumberOf(form);
      await countLookup(context);
      // Before the code is spent, so that the user can correct the form and send it again.
      await refuseTaken(db, { email, phone });
      await courier.spendCode('register', mailbox(form), form.code, 'code');
      const userId = await createUser(db, clock.now(), {
        username: await freeUserName(db, email),
        nickname: form.fullName,
        email,
        email_verified: 1,
        phone,
        company: form.companyName,
        department: form.department,
        locale: form.locale ?? 'en',
        password_hash: await hashPassword(form.password),
        roles: [],
      });
      return openSession(workspace, context, await readAccount(db, userId));
    },

    sendEmailResetCode: (input, context) => resetCodes.send(mailbox(input), input.locale, context),
    sendPhoneCodeResetPassword: (input, context) => resetCodes.send(handset(input), input.locale, context),
    async resetPassword({ email, dialCode, phone = '', vCode, newPassword }) {
      const account = await resetCodes.spend(email ? mailbox({ email }) : handset({ dialCode, phone }), vCode);
      await setPassword(workspace, account.id, newPassword);
      await courier.tellOfChange(account, 'password');
      return null;
    },

    async migrateUserActivate({ username, locale }, { request }) {
      const account = await findAccountNamed(db, username);
      await courier.permit('activation', mailbox({ email: account?.email ?? username.toLowerCase() }), request.ip);
      await courier.checkMail();
      if (account?.must_activate && account.email && !account.disabled) await courier.sendActivation(account, locale);
      return null;
    },
    async getUserByK({ k }) {
      const { nickname, email } = await accountToActivate(await peekChallenge(workspace, activationOf(k)));
      return { nickName: nickname, email };
    },
    async initPassword({ k, password }, context) {
      if (k !== undefined) {
        const { id } = await accountToActivate(await solveChallenge(workspace, activationOf(k)));
        await setPassword(workspace, id, password);
        await updateAccount(db, id, { must_activate: 0, email_verified: 1 });
        return null;
      }
      const account = await readAccount(db, context.caller.userId);
      if (account.username_key === OWNER) throw new AppError('ownerIsFixed');
      if (account.password_hash !== null) throw new AppError('passwordAlreadySet');
      await setPassword(workspace, account.id, password, context.token);
      await courier.tellOfChange(account, 'password');
      return null;
    },
  };
}
