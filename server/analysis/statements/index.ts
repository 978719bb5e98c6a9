import { STATEMENT_LIMITS, type statementCalls } from '../../../contract/analysis/statements/index.ts';
import { AppError } from '../../../contract/catalogue.ts';
import { countOf } from '../../db/index.ts';
import type { Feature } from '../../http/index.ts';
import type { Workspace } from '../../workspace.ts';

export { answerStatement, writeStatement, type AskedStatement } from './running.ts';

export function statementsFeature({ db, events }: Workspace): Feature<typeof statementCalls> {
  const savedBy = (userId: number) =>
    db.selectFrom('saved_statements').select(['name', 'text']).where('user_id', '=', userId);
  return {
    handlers: {
      savedStatements: (_input, { caller }) => savedBy(caller.userId).orderBy('name').execute(),
      async saveStatement({ name, text }, { caller: { userId } }) {
        const limit = STATEMENT_LIMITS.saved;
        if ((await countOf(db, savedBy(userId).where('name', '<>', name))) >= limit)
          throw new AppError('tooManyKept', { limit });
        await db
          .insertInto('saved_statements')
          .values({ user_id: userId, name, text })
          .onConflict((conflict) => conflict.columns(['user_id', 'name']).doUpdateSet({ text }))
          .execute();
        await events.publish('templates', { userId });
        return null;
      },
      async removeStatement({ name }, { caller: { userId } }) {
        await db.deleteFrom('saved_statements').where('user_id', '=', userId).where('name', '=', name).execute();
        await events.publish('templates', { userId });
        return null;
      },
    },
  };
}
