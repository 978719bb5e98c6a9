import { ownerOf } from '../../../cli/folder.ts';
import { fieldCalls } from '../../../contract/data/fields/index.ts';
import { readerFor } from '../../../server/data/entitlements/index.ts';
import { fieldScopeOf, listFields, saveField } from '../../../server/data/fields/index.ts';
import { readRecords, runQuery } from '../../query/index.ts';

/** Short ways to define the owner's fields in a workspace, and to look at them. */
export async function fieldsIn(workspace) {
  const caller = await ownerOf(workspace);
  const reader = (input) => readerFor(workspace, { caller, input });
  const scope = () => fieldScopeOf(workspace, caller);
  const add = async (name, definition, replaces) =>
    saveField(
      await scope(),
      fieldCalls.saveField.input.parse({
        name,
        replaces,
        definition: typeof definition === 'string' ? { kind: 'formula', formula: definition } : definition,
      }),
    );
  const query = async (input) => runQuery(await reader(input), input);
  return {
    add,
    query,
    reader,
    listed: async () => Object.fromEntries((await listFields(await scope())).map((field) => [field.name, field])),
    /** In the order of the files' lines. */
    async valuesOf(name) {
      const page = { filter: {}, fields: [`[${name}]`], sort: [], offset: 0, limit: 1000, locale: 'en' };
      const { rows } = await readRecords(await reader(page), page);
      return rows.sort((a, b) => a.id - b.id).map(({ fields }) => fields[`[${name}]`]);
    },
    figureOf: async (name, filter) => (await query({ filter, measures: [`[${name}]`] })).total.measures[`[${name}]`],
  };
}
