import { z } from 'zod';
import { AppError } from '../../../contract/catalogue.ts';
import { MINUTE } from '../../../engine/runtime/clock.ts';
import { inTransaction } from '../../db/index.ts';
import type { CallContext } from '../../http/index.ts';
import type { Providers } from '../../providers/index.ts';
import type { Workspace } from '../../workspace.ts';
import {
  checkPassword,
  Courier,
  endSessions,
  newTotpKey,
  peekChallenge,
  setChallenge,
  setPassword,
  spendTotpCode,
  updateAccount,
} from '../auth/index.ts';
import { confirmHolder, ownAccount, profileChanged, type ProfileHandlers } from './own-account.ts';

const SETUP_MS = 30 * MINUTE;

export function securityHandlers(
  workspace: Workspace,
  providers: Providers,
): ProfileHandlers<'changePassword' | 'updatePwd' | 'beginTotp' | 'enableTotp' | 'disableTotp'> {
  const courier = new Courier(workspace, providers);
  const setupOf = ({ token = '' }: CallContext) => ({ kind: 'totp-setup', subject: token });

  const changePassword: ProfileHandlers<'updatePwd'>['updatePwd'] = async ({ oldPassword, newPassword }, context) => {
    const account = await ownAccount(workspace, context.caller);
    if (account.password_hash === null) throw new AppError('passwordNotSet');
    if (!(await checkPassword(workspace, account, oldPassword)))
      throw new AppError('oldPasswordWrong', { field: 'oldPassword' });
    if (newPassword === oldPassword) throw new AppError('passwordUnchanged', { field: 'newPassword' });
    await setPassword(workspace, account.id, newPassword, context.token);
    await courier.tellOfChange(account, 'password');
    return null;
  };

  return {
    changePassword,
    updatePwd: changePassword,
    async beginTotp(_input, context) {
      const account = await ownAccount(workspace, context.caller);
      if (account.totp_secret !== null) throw new AppError('totpAlreadyOn');
      const key = newTotpKey(account.email ?? account.username);
      await setChallenge(workspace, setupOf(context), { userId: account.id, lastsMs: SETUP_MS, data: key.secret });
      return key;
    },
    async enableTotp({ code, password }, context) {
      const account = await ownAccount(workspace, context.caller);
      if (account.totp_secret !== null) throw new AppError('totpAlreadyOn');
      await confirmHolder(workspace, account, password);
      const secret = (await peekChallenge(workspace, setupOf(context)))?.data(z.string());
      if (secret === undefined) throw new AppError('signInExpired');
      await spendTotpCode(workspace, account.id, secret, code);
      await inTransaction(workspace.db, async (db) => {
        await updateAccount(db, account.id, { totp_secret: secret });
        await endSessions({ ...workspace, db }, account.id, context.token);
      });
      await courier.tellOfChange(account, 'totp');
      return null;
    },
    async disableTotp({ code }, { caller }) {
      const account = await ownAccount(workspace, caller);
      if (account.totp_secret === null) return null;
      await spendTotpCode(workspace, account.id, account.totp_secret, code);
      await updateAccount(workspace.db, account.id, { totp_secret: null, totp_step: null });
      await courier.tellOfChange(account, 'totp');
      return profileChanged(workspace, account.id);
    },
  };
}
