import { Option, type Command } from 'commander';
import { AppError } from '../../contract/catalogue.ts';
import { overlapChoiceSchema, type OverlapChoice } from '../../contract/data/imports/index.ts';
import { runDueRoutines } from '../../server/analysis/routines/index.ts';
import { refreshSelections } from '../../server/data/sources/index.ts';
import { defineCommand, EXIT, wholeNumber, type CommonOptions } from '../command.ts';
import { refreshFolders, runText, type Problem } from '../refreshing.ts';
import { concluded, outcomeText, runWithSources } from '../sources.ts';
import { warn } from '../terminal.ts';

export function refreshCommand(): Command {
  return defineCommand('refresh', 'Bring what was fetched and the followed folders up to date, and run due routines')
    .argument(
      '[selection]',
      'only this one, by its number in "portolan sources fetched"',
      wholeNumber('The selection', 1, 2 ** 31),
    )
    .addOption(
      new Option('--overlap <choice>', 'settle the followed files that may be revisions').choices(
        overlapChoiceSchema.options,
      ),
    )
    .action((id: number | undefined, options: CommonOptions & { overlap?: OverlapChoice }) =>
      runWithSources(options, async (run) => {
        const { workspace, signal = new AbortController().signal } = run;
        const isWhole = id === undefined;
        const selections = await refreshSelections(run, isWhole ? undefined : [id]);
        if (!isWhole && selections.length === 0) throw new AppError('notFound');
        const fetched = selections.flatMap((own) => (own.importId === null ? [] : { id: own.importId, ...own }));
        const gaps = (await concluded(run, selections)).error;
        const followed = isWhole ? await refreshFolders(workspace, signal, options.overlap) : undefined;
        const runs = isWhole ? await runDueRoutines(workspace, signal) : [];

        const failedRuns = runs.flatMap((own): Problem[] =>
          own.status === 'failed'
            ? [{ status: EXIT.failed, error: { code: own.reason?.code ?? '', message: runText(own) } }]
            : [],
        );
        const unsaid = [...(followed?.problems ?? []), ...failedRuns];
        for (const { error } of unsaid) error.message.split('\n').forEach(warn);
        // A failure comes before a question.
        const problems = [...(gaps ? [{ status: EXIT.failed, error: gaps }] : []), ...unsaid];
        const [first] = problems.sort((a, b) => a.status - b.status);
        if (first) process.exitCode = first.status;
        const error = first && { ...first.error, message: problems.map((own) => own.error.message).join('\n') };
        const others = runs.filter(({ status }) => status !== 'failed');
        const lines = [...selections.map(outcomeText), ...(followed?.lines ?? []), ...others.map(runText)];
        return {
          json: { imports: [...fetched, ...(followed?.imports ?? [])], selections, runs, error },
          text: lines.join('\n') || 'Nothing has been fetched, and no folder is followed.',
        };
      }),
    );
}
