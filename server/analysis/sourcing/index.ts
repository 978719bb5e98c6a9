import type { sourcingCalls } from '../../../contract/analysis/sourcing/index.ts';
import { inTransaction, type Db } from '../../db/index.ts';
import type { CallContext, Feature } from '../../http/index.ts';
import type { Workspace } from '../../workspace.ts';
import {
  addCompanies,
  createShortlist,
  deleteShortlist,
  listShortlists,
  removeCompany,
  renameShortlist,
  saveNote,
  type Owned,
} from './shortlists.ts';

export function sourcingFeature({ db, events }: Workspace): Feature<typeof sourcingCalls> {
  const announced = <Output>(userId: number, work: (transaction: Db) => Promise<Output>): Promise<Output> =>
    inTransaction(db, async (transaction) => {
      const output = await work(transaction);
      await events.publish('shortlists', { userId, db: transaction });
      return output;
    });
  const editing =
    <Input extends { id: number }>(edit: (transaction: Db, list: Owned, input: Input) => Promise<void>) =>
    async (input: Input, { caller: { userId } }: CallContext): Promise<null> => {
      await announced(userId, (transaction) => edit(transaction, { id: input.id, userId }, input));
      return null;
    };

  return {
    handlers: {
      shortlists: (_input, { caller }) => listShortlists(db, caller.userId),
      createShortlist: ({ companies, ...list }, { caller: { userId } }) =>
        announced(userId, async (transaction) => {
          const id = await createShortlist(transaction, userId, list);
          await addCompanies(transaction, { id, userId }, companies);
          return { id };
        }),
      renameShortlist: editing((transaction, list, { name }) => renameShortlist(transaction, list, name)),
      deleteShortlist: editing(deleteShortlist),
      addToShortlist: editing((transaction, list, { companies }) => addCompanies(transaction, list, companies)),
      saveShortlistNote: editing((transaction, list, { company, note }) => saveNote(transaction, list, company, note)),
      removeFromShortlist: editing((transaction, list, { company }) => removeCompany(transaction, list, company)),
    },
  };
}
