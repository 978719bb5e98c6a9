import { useSyncExternalStore } from 'react';
import type { ExportFormat } from '../../../contract/analysis/exports/index.ts';
import { statementSchema } from '../../../contract/analysis/statements/index.ts';
import { AppError } from '../../../contract/catalogue.ts';
import type { CommandOutput } from '../../../contract/desktop/index.ts';
import { failureOf, type Failure } from '../../client/failure.ts';
import { order, requireDesktop } from '../../client/desktop-hooks.ts';
import { createEmitter } from '../../client/host/emitter.ts';
import { toastFailure } from '../../client/toast.ts';

export type Answer = CommandOutput<'runStatement'> & { text: string };

interface Run {
  /** Whose it is. In the sample, another user may sign in. */
  typist?: string;
  work?: 'running' | 'exporting';
  answer?: Answer;
  failure?: Failure;
}

export interface Runs extends Run {
  run: (text: string) => void;
  /** Gives nothing if no file was written. */
  save: (text: string, format: ExportFormat, fileName: string) => Promise<CommandOutput<'exportStatement'>>;
  cancel: () => void;
}

// Kept beside the page, so that a statement goes on, and its result stays, while the user looks at another.
let latest: Run = {};
const changes = createEmitter<null>();

function show(next: Run): Run {
  latest = next;
  changes.emit(null);
  return next;
}

const isCancel = (error: unknown): boolean => error instanceof AppError && error.code === 'canceled';

export function useRuns(typist: string): Runs {
  const shown = useSyncExternalStore(changes.subscribe, () => latest);
  const own = shown.typist === typist ? shown : {};
  const { answer } = own;
  const begin = (work: Run['work']): ((outcome: Run) => void) => {
    const begun = show({ typist, work, answer });
    return (outcome) => {
      if (latest === begun) show({ typist, ...outcome });
    };
  };
  async function ask(text: string): Promise<Answer> {
    if (!statementSchema.safeParse(text).success) throw new AppError('statementTooLong');
    return { ...(await requireDesktop().run('runStatement', { text })), text };
  }
  return {
    ...own,
    run(text) {
      const finish = begin('running');
      ask(text).then(
        (next) => finish({ answer: next }),
        (error: unknown) => finish({ failure: failureOf(error) }),
      );
    },
    async save(text, format, fileName) {
      const finish = begin('exporting');
      try {
        return await requireDesktop().run('exportStatement', { text, format, fileName });
      } catch (error) {
        if (!isCancel(error)) toastFailure(error);
        return null;
      } finally {
        finish({ answer });
      }
    },
    cancel: () => order('cancelStatement', {}),
  };
}
