import { AppError } from '../../../contract/catalogue.ts';
import { toHttpRequest } from '../../../contract/core/request.ts';
import { MAX_AVATAR_BYTES, profileCalls, type User } from '../../../contract/accounts/profile/index.ts';
import { inTransaction } from '../../db/index.ts';
import { attachment, type Feature } from '../../http/index.ts';
import type { Providers } from '../../providers/index.ts';
import type { Workspace } from '../../workspace.ts';
import { attachmentBody, saveUpload } from '../../platform/attachments/index.ts';
import { hashOf, readAccount, updateAccount, type Account } from '../auth/index.ts';
import { enterpriseOf, memberInfoOf } from '../enterprises/index.ts';
import { contactHandlers } from './contacts.ts';
import { deviceHandlers } from './devices.ts';
import { confirmHolder, ownAccount, profileChanged } from './own-account.ts';
import { closeAccount, copyOfPersonalData } from './personal-data.ts';
import { securityHandlers } from './security.ts';

export { closeAccount } from './personal-data.ts';

function userOf(account: Account): User {
  return {
    userId: account.id,
    userName: account.username,
    nickName: account.nickname,
    email: account.email,
    phone: account.phone,
    emailVerified: account.email_verified === 1,
    phoneVerified: account.phone_verified === 1,
    companyName: account.company,
    department: account.department,
    avatar: account.avatar_id ? toHttpRequest(profileCalls.avatar, { v: account.avatar_id }).url : '',
    locale: account.locale,
    hasPassword: account.password_hash !== null,
    totpEnabled: account.totp_secret !== null,
  };
}

export function profileFeature(
  workspace: Workspace,
  _config: unknown,
  providers: Providers,
): Feature<typeof profileCalls> {
  const { db } = workspace;

  async function setAvatar(userId: number, id: string | null): Promise<null> {
    await inTransaction(db, async (transaction) => {
      const { avatar_id: old } = await readAccount(transaction, userId);
      await updateAccount(transaction, userId, { avatar_id: id });
      if (old) await transaction.deleteFrom('attachments').where('id', '=', old).execute();
    });
    return profileChanged(workspace, userId);
  }

  return {
    handlers: {
      ...contactHandlers(workspace, providers),
      ...securityHandlers(workspace, providers),
      ...deviceHandlers(workspace),
      async getInfo(_input, { caller, token = '' }) {
        const session = await db
          .selectFrom('tokens')
          .select('by_sso')
          .where('hash', '=', hashOf(token))
          .executeTakeFirst();
        const memberInfo = await memberInfoOf(db, caller.userId, workspace.clock.now());
        const enterprise = await enterpriseOf(db, caller.userId);
        const roles = memberInfo ? [...caller.roles, `${memberInfo.kind}_member`] : caller.roles;
        return {
          user: {
            ...userOf(await readAccount(db, caller.userId)),
            customerType: memberInfo?.kind ?? 'ordinary',
            customerEnterpriseList: enterprise ? [enterprise] : [],
          },
          roles: roles.length > 0 ? roles : ['ROLE_DEFAULT'],
          permissions: caller.permissions,
          memberInfo,
          mustSetUpTotp: caller.mustSetUpTotp,
          downloadsBarred: caller.downloadsBarred,
          signedInBySso: session?.by_sso === 1,
        };
      },
      profile: async (_input, { caller }) => userOf(await readAccount(db, caller.userId)),
      async updateProfile({ nickName, companyName, department, locale }, { caller }) {
        await updateAccount(db, caller.userId, { nickname: nickName, company: companyName, department, locale });
        return profileChanged(workspace, caller.userId);
      },
      async uploadAvatar(_input, context) {
        const { id } = await saveUpload(workspace, context, { maxBytes: MAX_AVATAR_BYTES, picture: true });
        return setAvatar(context.caller.userId, id);
      },
      deleteAvatar: (_input, { caller }) => setAvatar(caller.userId, null),
      avatar: async (_input, context) =>
        attachmentBody(workspace, context, (await readAccount(db, context.caller.userId)).avatar_id ?? ''),
      async myData(_input, { caller, reply }) {
        const copy = await copyOfPersonalData(db, caller.userId);
        void reply.type('application/octet-stream').header('content-disposition', attachment('portolan-my-data.json'));
        return Buffer.from(JSON.stringify(copy, null, 2));
      },
      async closeAccount({ userName, password }, { caller }) {
        const account = await ownAccount(workspace, caller);
        if (userName.toLowerCase() !== account.username_key)
          throw new AppError('userNameDiffers', { field: 'userName' });
        await confirmHolder(workspace, account, password);
        await closeAccount(workspace, account.id);
        return null;
      },
    },
  };
}
