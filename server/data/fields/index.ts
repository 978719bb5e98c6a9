import { join } from 'node:path';
import { AppError } from '../../../contract/catalogue.ts';
import { FIELD_LIMITS, type Field, type fieldCalls } from '../../../contract/data/fields/index.ts';
import { fieldUsesIn, nameIn } from '../../../contract/trade/field-refs.ts';
import { Catalogue, foldName, isKept, previewField, type Entry } from '../../../engine/fields/index.ts';
import { readPlainTable } from '../../../engine/import/index.ts';
import type { Reader } from '../../../engine/query/index.ts';
import { inScratchFolder } from '../../../engine/runtime/leftovers.ts';
import { inTransaction } from '../../db/index.ts';
import type { Caller, Feature } from '../../http/index.ts';
import { streamUpload } from '../../platform/attachments/index.ts';
import type { Workspace } from '../../workspace.ts';
import { columnsFor, loadRows, ownFieldsOf, readerFor, sharedHeaders, withoutTrials } from '../entitlements/index.ts';
import { drafted, ownNamed, removeField, saveField, usersOf, type FieldScope } from './saving.ts';

export { changeFields, ownNamed, removeField, saveField } from './saving.ts';

/** No saved field can be called so. */
const DRAFT = '[draft]';

const headerOf = (entry: Entry | undefined): string | undefined => {
  const kept = entry && 'columns' in entry ? entry.columns.find(isKept) : undefined;
  return kept && foldName(kept.name);
};

export async function fieldScopeOf(workspace: Workspace, caller: Caller, reader?: Reader): Promise<FieldScope> {
  const own = reader ?? (await readerFor(workspace, { caller }));
  return { workspace, userId: caller.userId, reader: own, columns: await columnsFor(workspace, caller, own) };
}

export async function listFields({ workspace: { db }, userId, reader, columns }: FieldScope): Promise<Field[]> {
  const catalogue = new Catalogue(reader, columns, await ownFieldsOf(db, userId));
  const shared = await sharedHeaders(db);
  return catalogue.entries.all.map((entry) => {
    const header = headerOf(entry);
    return { ...catalogue.describe(entry), ...(header !== undefined && { shared: shared.has(header) }) };
  });
}

export function fieldsFeature(workspace: Workspace): Feature<typeof fieldCalls> {
  const { db, events } = workspace;
  return {
    handlers: {
      fields: async (_input, { caller }) => listFields(await fieldScopeOf(workspace, caller)),
      saveField: async (asked, { caller }) => saveField(await fieldScopeOf(workspace, caller), asked),
      removeField: async ({ name, force }, { caller }) =>
        removeField(await fieldScopeOf(workspace, caller), name, force),
      async fieldUsers({ name }, { caller }) {
        const stored = await ownFieldsOf(db, caller.userId);
        return usersOf(db, await fieldScopeOf(workspace, caller), stored, ownNamed(stored, name));
      },
      async previewField({ filter, replaces, definition }, { caller, signal }) {
        const reader = await withoutTrials(workspace, caller, await readerFor(workspace, { caller, signal }), filter);
        const stored = await ownFieldsOf(db, caller.userId);
        const asked = { name: replaces ?? DRAFT, replaces, definition };
        const { catalogue, field } = await drafted(await fieldScopeOf(workspace, caller, reader), stored, asked);
        await loadRows(
          db,
          catalogue.entries.ownBehind([field.name, ...fieldUsesIn(filter).map(([ref]) => nameIn(ref))]),
        );
        return previewField(catalogue, field, filter);
      },
      readTable: (_input, context) =>
        inScratchFolder(workspace.tempDir, async (folder) => {
          const path = join(folder, 'table');
          const { name } = await streamUpload(context, path, FIELD_LIMITS.tableBytes);
          return readPlainTable({ tempDir: workspace.tempDir, signal: context.signal }, { key: name, name, path });
        }),
      async shareColumn({ name, shared }, { caller }) {
        const { reader, columns } = await fieldScopeOf(workspace, caller);
        const header = headerOf(
          new Catalogue(reader, columns, await ownFieldsOf(db, caller.userId)).entries.find(name),
        );
        if (header === undefined) throw new AppError('unknownField', { name });
        await inTransaction(db, async (transaction) => {
          await transaction.deleteFrom('shared_columns').where('name', '=', header).execute();
          if (shared)
            await transaction
              .insertInto('shared_columns')
              .values({ name: header })
              .onConflict((conflict) => conflict.doNothing())
              .execute();
          await events.publish('trade', { db: transaction });
        });
        return null;
      },
    },
  };
}
