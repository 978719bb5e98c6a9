import type { Command } from 'commander';
import { AppError, type MessageCode } from '../../contract/catalogue.ts';
import { compactIfCrowded, undoImport } from '../../server/data/imports/index.ts';
import { defineCommand, runInWorkspace, UsageError, type CommonOptions } from '../command.ts';
import { importId } from './imports.ts';

const DECISIONS: Partial<Record<MessageCode, string>> = {
  undoHasDependents: '--with-dependents',
  undoTakesPurchases: '--with-purchases',
};

export function undoCommand(): Command {
  return defineCommand('undo', 'Take an import back, and restore what it replaced')
    .argument('<id>', 'as `imports` lists it', importId)
    .option('--with-dependents', 'also undo the later imports that rely on it')
    .option('--with-purchases', 'go on although running purchases lose records')
    .action((id: number, options: CommonOptions & { withDependents?: boolean; withPurchases?: boolean }) =>
      runInWorkspace(options, async (workspace, signal) => {
        const undone = await undoImport(workspace, id, options).catch((error: unknown) => {
          const option = error instanceof AppError && DECISIONS[error.code];
          throw option ? new UsageError(`${error.message} Pass ${option}.`, error.code) : error;
        });
        await compactIfCrowded(workspace, signal);
        return { json: { undone }, text: `Undid import ${undone.join(', ')}.` };
      }),
    );
}
