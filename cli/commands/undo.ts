import type { Command } from 'commander';
import { AppError } from '../../contract/catalogue.ts';
import { compactIfCrowded } from '../../server/features/imports/index.ts';
import { defineCommand, runInWorkspace, UsageError, type CommonOptions } from '../command.ts';
import { importId } from './imports.ts';

export function undoCommand(): Command {
  return defineCommand('undo', 'Take an import back, and restore what it replaced')
    .argument('<id>', 'as `imports` lists it', importId)
    .option('--with-dependents', 'also undo the later imports that rely on it')
    .action((id: number, options: CommonOptions & { withDependents?: boolean }) =>
      runInWorkspace(options, async (workspace, signal) => {
        const undone = await workspace.store.undo(id, options).catch((error: unknown) => {
          const needsDecision = error instanceof AppError && error.code === 'undoHasDependents';
          throw needsDecision ? new UsageError(`${error.message} Pass --with-dependents.`, error.code) : error;
        });
        await compactIfCrowded(workspace, signal);
        return { json: { undone }, text: `Undid import ${undone.join(', ')}.` };
      }),
    );
}
