import { AppError } from '../../../contract/catalogue.ts';
import { DAY, MINUTE } from '../../../engine/runtime/clock.ts';
import type { Workspace } from '../../workspace.ts';
import { hashOf, issueToken, readAccount } from '../auth/index.ts';
import { confirmHolder, profileChanged, type ProfileHandlers } from './own-account.ts';

const MAX_API_TOKENS = 20;

export function deviceHandlers(workspace: Workspace): ProfileHandlers<'myTokens' | 'createApiToken' | 'revokeMyToken'> {
  const { db, clock } = workspace;
  const tokensOf = (userId: number) =>
    db
      .selectFrom('tokens')
      .selectAll()
      .where('user_id', '=', userId)
      .where('expires_at', '>', clock.now())
      .orderBy('created_at', 'desc')
      .execute();

  return {
    myTokens: async (_input, { caller, token = '' }) =>
      (await tokensOf(caller.userId)).map((row) => ({
        id: row.hash,
        kind: row.kind,
        label: row.label,
        address: row.address,
        createdAt: row.created_at,
        lastUsedAt: row.used_at,
        expiresAt: row.expires_at,
        current: row.hash === hashOf(token),
      })),
    async createApiToken({ name, days, password }, { caller: { userId }, request }) {
      await confirmHolder(workspace, await readAccount(db, userId), password);
      const held = (await tokensOf(userId)).filter(({ kind }) => kind === 'api');
      if (held.length >= MAX_API_TOKENS) throw new AppError('tooManyTokens', { limit: MAX_API_TOKENS });
      const issued = await issueToken(workspace, userId, {
        label: name,
        address: request.ip,
        fixedMinutes: (days * DAY) / MINUTE,
      });
      await profileChanged(workspace, userId);
      return issued;
    },
    async revokeMyToken({ id }, { caller: { userId } }) {
      const gone = await db
        .deleteFrom('tokens')
        .where('hash', '=', id)
        .where('user_id', '=', userId)
        .executeTakeFirst();
      if (gone.numDeletedRows === 0n) throw new AppError('notFound');
      return profileChanged(workspace, userId);
    },
  };
}
