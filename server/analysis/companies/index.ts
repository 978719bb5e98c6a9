import type { companyCalls } from '../../../contract/analysis/companies/index.ts';
import { AppError } from '../../../contract/catalogue.ts';
import { columnsAbout, countriesOf } from '../../../engine/fields/index.ts';
import { nameKey } from '../../../engine/store/index.ts';
import { boughtOnly, catalogueOf, readerFor } from '../../data/entitlements/index.ts';
import { countOf } from '../../db/index.ts';
import type { Feature } from '../../http/index.ts';
import type { Workspace } from '../../workspace.ts';

const MAX_NOTES = 5000;

export function companiesFeature(workspace: Workspace): Feature<typeof companyCalls> {
  const { db, events } = workspace;
  const notesOf = (userId: number) => db.selectFrom('company_notes').where('user_id', '=', userId);
  return {
    handlers: {
      async companyFacts({ name }, context) {
        const reader = await readerFor(workspace, context);
        const catalogue = await catalogueOf(
          workspace,
          context.caller,
          (await boughtOnly(workspace, context.caller, reader)).reader,
        );
        return { countries: await countriesOf(reader, name), columns: await columnsAbout(catalogue, name) };
      },
      async companyNotes({ name }, context) {
        const [{ company }, key] = [(await readerFor(workspace, context)).merged, String(nameKey(name))];
        const keys = [
          key,
          company.own(key),
          ...company.moved().flatMap((one) => (one.own === company.own(key) ? one.key : [])),
        ];
        const notes = await notesOf(context.caller.userId)
          .selectAll()
          .where('company_key', 'in', keys)
          .orderBy('company')
          .execute();
        return {
          note: notes.find(({ company_key }) => company_key === key)?.note ?? '',
          onMerged: notes.flatMap((other) =>
            other.company_key === key ? [] : { name: other.company, note: other.note },
          ),
        };
      },
      async saveCompanyNote({ name, note }, { caller: { userId } }) {
        const own = { user_id: userId, company_key: String(nameKey(name)) };
        if (note.trim() === '')
          await db
            .deleteFrom('company_notes')
            .where((row) => row.and(own))
            .execute();
        else {
          const others = notesOf(userId).select('company').where('company_key', '<>', own.company_key);
          if ((await countOf(db, others)) >= MAX_NOTES) throw new AppError('tooManyKept', { limit: MAX_NOTES });
          await db
            .insertInto('company_notes')
            .values({ ...own, company: name, note })
            .onConflict((conflict) => conflict.columns(['user_id', 'company_key']).doUpdateSet({ company: name, note }))
            .execute();
        }
        await events.publish('shortlists', { userId });
        return null;
      },
    },
  };
}
