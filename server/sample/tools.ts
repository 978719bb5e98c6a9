import { AppError } from '../../contract/catalogue.ts';
import type { Delivered, sampleCalls } from '../../contract/sample/index.ts';
import type { HttpConfig } from '../config.ts';
import type { CallContext, Feature } from '../http/index.ts';
import type { Providers } from '../providers/index.ts';
import type { Workspace } from '../workspace.ts';
import { findAccount, openSession, type Account } from '../accounts/auth/index.ts';
import { SAMPLE_USER_NAMES } from './index.ts';
import { opensSampleTools } from '../platform/system/index.ts';

export function sampleFeature(
  workspace: Workspace,
  config: HttpConfig,
  providers: Providers,
): Feature<typeof sampleCalls> {
  function inbox(context: CallContext): Delivered[] {
    if (!providers.inbox || !opensSampleTools(config, providers, context)) throw new AppError('notFound');
    return providers.inbox();
  }

  async function accounts(context: CallContext): Promise<Account[]> {
    if (!opensSampleTools(config, providers, context)) throw new AppError('notFound');
    const found = await Promise.all(SAMPLE_USER_NAMES.map((name) => findAccount(workspace.db, 'username_key', name)));
    return found.filter((account) => account !== undefined);
  }

  return {
    handlers: {
      sampleInbox: (_input, context) => inbox(context).toReversed(),
      sampleAccounts: async (_input, context) =>
        (await accounts(context)).map(({ username, nickname }) => ({ userName: username, nickName: nickname })),
      async sampleSignIn({ userName }, context) {
        const account = (await accounts(context)).find(({ username }) => username === userName);
        if (!account) throw new AppError('userNotFound', { username: userName });
        return openSession(workspace, context, account);
      },
    },
  };
}
