import type { RoutineRun } from '../contract/analysis/routines/index.ts';
import { messageText } from '../contract/catalogue.ts';
import { isWaiting } from '../contract/data/folders/index.ts';
import type { OverlapChoice } from '../contract/data/imports/index.ts';
import { SECOND } from '../engine/runtime/clock.ts';
import { followedRows, refreshFolder, type Refreshed } from '../server/data/folders/index.ts';
import { compactIfCrowded, countsOf } from '../server/data/imports/index.ts';
import type { Workspace } from '../server/workspace.ts';
import { EXIT, UsageError } from './command.ts';
import { refuseOpenQuestions } from './importing/questions.ts';
import { formatNumber, formatRecords, printable, showProgress, warn } from './terminal.ts';

const PATIENCE = { stillMs: 2 * SECOND, rounds: 6 };

export interface Problem {
  status: number;
  error: { code: string; message: string };
}

/** What `import` would have said of a file that waits. */
function problemOf({ path, reason, report }: Refreshed['taken'][number]): Problem {
  try {
    if (report) refuseOpenQuestions(report);
  } catch (error) {
    if (!(error instanceof UsageError)) throw error;
    const message = `${path} waits for an answer. Give it with "portolan import", or in the app.\n${error.message}`;
    return { status: EXIT.usage, error: { ...error.details, code: error.code, message } };
  }
  const message = `${path} was not imported. ${reason ? messageText(reason) : ''}`;
  return { status: EXIT.failed, error: { code: reason?.code ?? 'serverError', message } };
}

/** Brings every followed folder up to date, and says what came of it. */
export async function refreshFolders(workspace: Workspace, signal: AbortSignal, overlap?: OverlapChoice) {
  const folders: Refreshed[] = [];
  const how = { ...PATIENCE, signal, overlap, report: showProgress, triesWaiting: true };
  for (const folder of await followedRows(workspace.db)) folders.push(await refreshFolder(workspace, folder, how));
  showProgress(1);
  const taken = folders.flatMap((folder) => folder.taken);
  const imports = taken.flatMap(({ path: file, report }) => {
    if (!report?.importId) return [];
    const [id, counts] = [report.importId, countsOf(report)];
    const warnings = report.files.flatMap((own) => [...own.remembered, ...own.warnings]).map((own) => messageText(own));
    return { id, importId: id, file, records: counts.imported, counts, warnings };
  });
  if (imports.length > 0) await compactIfCrowded(workspace, signal);
  for (const { file, warnings } of imports) for (const warning of warnings) warn(`${file}: ${warning}`);
  for (const { path, state } of taken) if (state === 'passed') warn(`Passed over ${path}.`);
  for (const name of folders.flatMap(({ arriving }) => arriving))
    warn(`${name} is still being written. The next refresh takes it.`);

  const latest = [...new Map(taken.map((file) => [file.path, file])).values()];
  const faults = folders.flatMap(({ fault }): Problem[] =>
    fault ? [{ status: EXIT.failed, error: { code: fault.code, message: messageText(fault) } }] : [],
  );
  const lines = imports.map(({ id, file, counts }) =>
    printable(
      `Import ${id}: ${formatRecords(counts.imported)} from ${file}, ${formatNumber(counts.replaced)} replaced.`,
    ),
  );
  const problems = [...faults, ...latest.filter(isWaiting).map(problemOf)];
  const isQuiet = folders.length > 0 && lines.length === 0;
  return { imports, problems, lines: isQuiet ? ['Nothing was imported from the followed folders.'] : lines };
}

export const runText = ({ routine, status, files, destination, reason }: RoutineRun): string =>
  printable(
    reason
      ? `"${routine}" ${status === 'held' ? 'is held' : 'failed'}. ${messageText(reason)}`
      : `"${routine}" delivered ${files.join(', ')} to ${destination}.`,
  );
