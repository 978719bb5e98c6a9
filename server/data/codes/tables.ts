import type { CodeTable } from '../../../contract/data/codes/index.ts';
import { readCorrelationFile, type InputFile } from '../../../engine/import/index.ts';
import type { Workspace } from '../../workspace.ts';

export interface NewCodeTable extends Pick<CodeTable, 'kind' | 'revision' | 'origin'> {
  pairs: [string, string][];
}

export const listCodeTables = ({ db }: Workspace): Promise<CodeTable[]> =>
  db
    .selectFrom('code_tables')
    .select(['kind', 'revision', 'entries', 'origin', 'loaded_at as loadedAt'])
    .orderBy('kind')
    .orderBy('revision')
    .execute();

/** Each replaces the table of its kind and revision. All are stored, or none. */
export function saveCodeTables({ store, clock }: Workspace, tables: NewCodeTable[]): Promise<void> {
  return store.amend(async (db) => {
    for (const { pairs, ...table } of tables) {
      await db
        .deleteFrom('code_tables')
        .where('kind', '=', table.kind)
        .where('revision', '=', table.revision)
        .execute();
      const content = { pairs: JSON.stringify(pairs), entries: pairs.length, loaded_at: clock.now() };
      await db
        .insertInto('code_tables')
        .values({ ...table, ...content })
        .execute();
    }
  });
}

export async function correlationIn(
  { tempDir }: Workspace,
  file: InputFile,
  signal?: AbortSignal,
): Promise<NewCodeTable> {
  return { kind: 'links', origin: file.name, ...(await readCorrelationFile({ tempDir, signal }, file)) };
}
