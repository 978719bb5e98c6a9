import type { CodeSent } from '../../../contract/accounts/auth/index.ts';
import { AppError } from '../../../contract/catalogue.ts';
import type { Locale } from '../../../contract/core/messages.ts';
import type { CallContext } from '../../http/index.ts';
import { spend } from '../../limits.ts';
import type { Providers } from '../../providers/index.ts';
import type { Workspace } from '../../workspace.ts';
import { Courier, handset, LOOKUPS, mailbox, refuseTaken, updateAccount, type Recipient } from '../auth/index.ts';
import { confirmHolder, ownAccount, profileChanged, type ProfileHandlers } from './own-account.ts';

export function contactHandlers(
  workspace: Workspace,
  providers: Providers,
): ProfileHandlers<'sendEmailChangeCode' | 'updateEmail' | 'sendPhoneChangeCode' | 'updatePhoneAndCompany'> {
  const { db } = workspace;
  const courier = new Courier(workspace, providers);

  async function refuseOthers({ channel, address }: Recipient, { caller, request }: CallContext): Promise<void> {
    await spend(workspace, LOOKUPS, request.ip);
    await refuseTaken(db, { [channel]: address }, caller.userId);
  }

  async function sendCode(to: Recipient, locale: Locale | undefined, context: CallContext): Promise<CodeSent> {
    const account = await ownAccount(workspace, context.caller);
    await refuseOthers(to, context);
    return courier.sendCode('change', to, {
      client: context.request.ip,
      locale: locale ?? account.locale,
      userId: account.id,
    });
  }

  async function spendCode(to: Recipient, code: string | undefined, userId: number): Promise<void> {
    if (code === undefined) throw new AppError('codeRequired', { field: 'vCode' });
    if ((await courier.spendCode('change', to, code)) !== userId) throw new AppError('codeWrong', { field: 'vCode' });
  }

  return {
    sendEmailChangeCode: (input, context) => sendCode(mailbox(input), input.locale, context),
    sendPhoneChangeCode: (input, context) => sendCode(handset(input), input.locale, context),
    async updateEmail({ email, vCode, password }, { caller }) {
      const account = await ownAccount(workspace, caller);
      await confirmHolder(workspace, account, password);
      await spendCode(mailbox({ email }), vCode, account.id);
      await updateAccount(db, account.id, { email, email_verified: 1 });
      if (email !== account.email) await courier.tellOfChange(account, 'email');
      return profileChanged(workspace, account.id);
    },
    async updatePhoneAndCompany({ companyName, vCode, password, ...number }, context) {
      const account = await ownAccount(workspace, context.caller);
      const to = handset(number);
      const isNew = to.address !== account.phone;
      const proves = providers.sms !== undefined && (isNew || (!account.phone_verified && vCode !== undefined));
      if (isNew || proves) {
        await confirmHolder(workspace, account, password);
        await refuseOthers(to, context);
      }
      if (proves) await spendCode(to, vCode, account.id);
      await updateAccount(db, account.id, {
        phone: to.address,
        company: companyName,
        ...(proves && { phone_verified: 1 }),
      });
      if (isNew || proves) await courier.tellOfChange(account, 'phone');
      return profileChanged(workspace, account.id);
    },
  };
}
