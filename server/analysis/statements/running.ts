import type { ExportFormat } from '../../../contract/analysis/exports/index.ts';
import { statementSchema, type StatementResult } from '../../../contract/analysis/statements/index.ts';
import { AppError } from '../../../contract/catalogue.ts';
import type { Catalogue } from '../../../engine/fields/index.ts';
import { EVERYTHING, Reader } from '../../../engine/query/index.ts';
import { exportStatement, runStatement, type StatementRun } from '../../../engine/statements/index.ts';
import { catalogueOf, entitlementOf, loadRows } from '../../data/entitlements/index.ts';
import type { Caller } from '../../http/index.ts';
import type { Workspace } from '../../workspace.ts';

export interface AskedStatement extends Omit<StatementRun, 'tempDir'> {
  /** Whose own fields it sees. A statement may have to be ended with its process, so no handler may call this. */
  caller: Caller;
  signal?: AbortSignal;
}

async function withCatalogue<T>(
  workspace: Workspace,
  asked: AskedStatement,
  work: (catalogue: Catalogue, run: StatementRun) => Promise<T>,
): Promise<T> {
  if (!statementSchema.safeParse(asked.text).success) throw new AppError('statementTooLong');
  if (!(await entitlementOf(workspace, asked.caller)).all) throw new AppError('statementNeedsAllRecords');
  return workspace.store.withHeldSnapshot(async (snapshot) => {
    const catalogue = await catalogueOf(
      workspace,
      asked.caller,
      new Reader(workspace.engine, snapshot, EVERYTHING, asked.signal),
    );
    await loadRows(
      workspace.db,
      catalogue.entries.all.flatMap((entry) => ('own' in entry ? entry.own : [])),
    );
    return work(catalogue, { ...asked, tempDir: workspace.tempDir });
  });
}

export const answerStatement = (
  workspace: Workspace,
  asked: AskedStatement,
  maxRows: number,
): Promise<StatementResult> =>
  withCatalogue(workspace, asked, (catalogue, run) => runStatement(catalogue, run, maxRows));

export const writeStatement = (
  workspace: Workspace,
  asked: AskedStatement,
  target: { format: ExportFormat; path: string },
): Promise<number> => withCatalogue(workspace, asked, (catalogue, run) => exportStatement(catalogue, run, target));
