import { isDeepStrictEqual } from 'node:util';
import type { SignIn, signInCalls } from '../../../contract/accounts/auth/index.ts';
import { AppError } from '../../../contract/catalogue.ts';
import type { CallContext, Feature } from '../../http/index.ts';
import type { Providers } from '../../providers/index.ts';
import type { Workspace } from '../../workspace.ts';
import { accountCodes, handset, mailbox } from './account-codes.ts';
import { issueCaptcha, spendCaptcha } from './captcha.ts';
import type { Courier } from './courier.ts';
import { checkPassword } from './passwords.ts';
import { admit, closeSession, openSession, passSecondStep } from './sessions.ts';
import { readSignInSettings, saveSignInSettings } from './settings.ts';
import { redeemLoginCode } from './tokens.ts';
import { findAccountNamed, findFormerHolder, readAccount, type Account, type Recipient } from './users.ts';

export function signInHandlers(
  workspace: Workspace,
  { mail, sms, sso }: Providers,
  courier: Courier,
): Feature<typeof signInCalls>['handlers'] {
  const { db, events } = workspace;
  const codes = accountCodes(db, courier, 'sign-in');

  async function signInByCode(to: Recipient, code: string, context: CallContext): Promise<SignIn> {
    const account = await codes.spend(to, code);
    const needsPassword = account.must_activate === 1 && account.password_hash === null;
    return admit(workspace, context, account, needsPassword ? { needsPassword } : {});
  }

  async function formerHolderWith(name: string, password: string): Promise<Account | undefined> {
    const account = await findFormerHolder(db, name);
    if (!account || account.must_activate) return undefined;
    const isRight = await checkPassword(workspace, account, password).catch((error: unknown) => {
      // Its lock must not keep out the one who has the address now.
      if (error instanceof AppError && error.code === 'accountLocked') return false;
      throw error;
    });
    return isRight ? account : undefined;
  }

  return {
    signInWays: () => ({ email: mail !== undefined, phone: sms !== undefined, sso: sso ? { name: sso.name } : null }),
    captcha: async ({ kind }, { request }) => ({
      captchaEnabled: true,
      ...(await issueCaptcha(workspace, kind, request.ip)),
    }),
    async login({ username, password, code, uuid }, context) {
      await spendCaptcha(workspace, uuid, code);
      const former = await formerHolderWith(username, password);
      if (former) return admit(workspace, context, former);
      const account = await findAccountNamed(db, username);
      if (account?.password_hash === null)
        throw new AppError(account.must_activate ? 'notActivated' : 'passwordNotSet');
      const nobody = { id: `name:${username.toLowerCase()}`, password_hash: null };
      if (!(await checkPassword(workspace, account ?? nobody, password)) || !account) throw new AppError('loginFailed');
      if (account.must_activate) throw new AppError('notActivated');
      return admit(workspace, context, account);
    },
    sendEmailLoginCode: (input, context) => codes.send(mailbox(input), input.locale, context),
    emailCodeLogin: (input, context) => signInByCode(mailbox(input), input.vCode, context),
    sendPhoneCodeLogin: (input, context) => codes.send(handset(input), input.locale, context),
    phoneCodeLogin: (input, context) => signInByCode(handset(input), input.vCode, context),
    totpLogin: ({ ticket, code }, context) => passSecondStep(workspace, context, ticket, code),
    // A link comes from whoever runs the server, and is the way back in for an admin who lost everything else.
    setToken: async ({ code }, context) =>
      openSession(workspace, context, await readAccount(db, await redeemLoginCode(workspace, code))),
    logout: (_input, context) => closeSession(workspace, context),

    signInSettings: () => readSignInSettings(db),
    async saveSignInSettings({ shown, ...settings }) {
      if (shown && !isDeepStrictEqual(shown, await readSignInSettings(db))) throw new AppError('changedMeanwhile');
      await saveSignInSettings(db, settings);
      await events.publish('session');
      return null;
    },
  };
}
