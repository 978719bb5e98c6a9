import { stat } from 'node:fs/promises';
import { AppError, message } from '../../../contract/catalogue.ts';
import type { Message } from '../../../contract/core/messages.ts';
import { isWaiting, ROUTINES_PAGE, type FileState } from '../../../contract/data/folders/index.ts';
import type { FileOptions, ImportReport, OverlapChoice } from '../../../contract/data/imports/index.ts';
import { fill, TEXTS } from '../../../contract/texts/index.ts';
import { explain, reasonOf } from '../../../engine/runtime/errors.ts';
import { hasErrorCode, sha256OfFile } from '../../../engine/runtime/files.ts';
import { inTransaction, type Db } from '../../db/index.ts';
import { isCanceled } from '../../jobs/index.ts';
import { alertUser, inBothLanguages } from '../../platform/messages/index.ts';
import type { Workspace } from '../../workspace.ts';
import { importFiles, knownContent, readReport } from '../imports/index.ts';
import { stampOf } from './listing.ts';
import type { FolderRow, Pending } from './looking.ts';

/** A file of another kind is passed over if it holds no table. One of these is meant as data, so its failure is said. */
const MEANT_AS_DATA = /\.(csv|tsv|xlsx|xlsm|xls|xlsb|ods|parquet|zip|gz)$/i;

export interface Taking {
  signal: AbortSignal;
  /** In place of the folder's own answer. */
  overlap?: OverlapChoice;
  report?: (progress: number, stage?: string) => void;
}

interface Verdict {
  state: FileState;
  reason?: Message;
  importId?: number | null;
  /** Of the import that was made or tried just now. */
  report?: ImportReport;
}
export type Taken = Verdict & Pick<Pending, 'name' | 'path'>;

const isAsFound = async ({ path, stamp }: Pending): Promise<boolean> =>
  (await stat(path).then(stampOf, () => undefined)) === stamp;

const noteImport = (db: Db, folder: FolderRow, importId: number): Promise<unknown> =>
  db
    .insertInto('followed_imports')
    .values({ folder_id: folder.id, import_id: importId })
    .onConflict((conflict) => conflict.doNothing())
    .execute();

/** A changed file stays in its dataset. With a new header it could otherwise start another, and count twice. */
async function optionsFor(workspace: Workspace, { row }: Pending): Promise<FileOptions> {
  if (!row?.import_id) return {};
  const { files } = await readReport(workspace, row.import_id);
  const isInColumn = files.some(({ fields }) => fields.some(({ field, column }) => field === 'dataset' && column));
  const [dataset, ...others] = new Set(files.map((file) => file.dataset?.name));
  return dataset && others.length === 0 && !isInColumn ? { set: { dataset } } : {};
}

async function judge(
  workspace: Workspace,
  folder: FolderRow,
  file: Pending,
  sha256: string,
  taking: Taking,
): Promise<Verdict> {
  const { name, path, row } = file;
  const settled = async (db = workspace.db): Promise<Verdict | undefined> => {
    const known = await knownContent(db, sha256);
    return known && { state: known.import_id === null ? 'passed' : 'imported', importId: known.import_id };
  };
  const before = await settled();
  if (before) return before;
  if ((row?.state === 'passed' && row.sha256 === sha256) || (await stat(path)).size === 0) return { state: 'passed' };
  const incidental = !MEANT_AS_DATA.test(name);
  const overlap = taking.overlap ?? folder.overlap ?? undefined;
  try {
    const report = await importFiles(workspace, {
      files: [{ key: '0', name, path, incidental, sha256 }],
      settings: { options: await optionsFor(workspace, file), overrides: {}, overlap },
      dryRun: false,
      userId: folder.user_id,
      signal: taking.signal,
      onProgress: taking.report,
      async alongside(transaction, { importId }) {
        if ((await settled(transaction)) || !(await isAsFound(file))) throw new AppError('changedMeanwhile');
        if (importId) await noteImport(transaction, folder, importId);
      },
    });
    if (report.importId !== null) return { state: 'imported', importId: report.importId, report };
    const reason = report.files.flatMap(({ questions }) => questions)[0]?.message ?? report.overlap?.message;
    return (await settled()) ?? { state: 'asks', reason, report };
  } catch (error) {
    const isNoData = incidental && error instanceof AppError && error.code === 'noTradeFiles';
    const meanwhile: Verdict | undefined = isNoData ? { state: 'passed' } : await settled();
    if (meanwhile) return meanwhile;
    throw error;
  }
}

/** Notes what became of a file, and tells the user once that it waits. */
function record(
  workspace: Workspace,
  folder: FolderRow,
  file: Pending,
  sha256: string,
  version: number,
  verdict: Verdict,
) {
  const { name, stamp } = file;
  const { state, reason, importId } = verdict;
  return inTransaction(workspace.db, async (db) => {
    // This also makes two processes take turns.
    const own = db.updateTable('followed_folders').set({ path: folder.path }).where('id', '=', folder.id);
    if (!(await own.returning('id').executeTakeFirst())) return;
    const key = { folder_id: folder.id, name };
    const known = db.selectFrom('followed_files').selectAll();
    const before = await known.where((row) => row.and(key)).executeTakeFirst();
    const isSame = before?.sha256 === sha256;
    const values = {
      stamp,
      sha256,
      // The user may have passed it over while it was being tried again.
      state: isSame && before.state === 'passed' && isWaiting(verdict) ? 'passed' : state,
      reason: reason ? JSON.stringify(reason) : null,
      import_id: importId ?? before?.import_id ?? null,
      tried_version: version,
      tried_at: workspace.clock.now(),
    };
    await db
      .insertInto('followed_files')
      .values({ ...key, ...values })
      .onConflict((conflict) => conflict.columns(['folder_id', 'name']).doUpdateSet(values))
      .execute();
    if (importId) await noteImport(db, folder, importId);
    await workspace.events.publish('sources', { db });
    if (!reason || isSame) return;
    const title = fill(TEXTS.folders.waitsTitle, { name });
    const notice = { title, content: inBothLanguages(reason), link: ROUTINES_PAGE };
    await alertUser({ ...workspace, db }, folder.user_id, notice);
  });
}

/** Imports one file, unless its content has been here before. Gives nothing if it changed while it was being read. */
export async function takeFile(
  workspace: Workspace,
  folder: FolderRow,
  file: Pending,
  taking: Taking,
): Promise<Taken | undefined> {
  const { name, path } = file;
  taking.signal.throwIfAborted();
  const { version } = await workspace.store.snapshot();
  let sha256 = '';
  let verdict: Verdict;
  try {
    sha256 = await sha256OfFile(path);
    verdict = await judge(workspace, folder, file, sha256, taking);
  } catch (error) {
    // Windows lets nobody read a file that is being copied, so it is still arriving.
    if (hasErrorCode(error, 'EBUSY')) return undefined;
    // A file whose import the user stopped waits, or the next look would start it again.
    if (!isCanceled(taking.signal)) taking.signal.throwIfAborted();
    const known =
      explain(taking.signal.reason ?? error) ?? new AppError('followedFileUnread', { name, reason: reasonOf(error) });
    verdict = { state: 'failed', reason: message(known.code, known.params) };
  }
  const isStored = verdict.state === 'imported' && verdict.report !== undefined;
  if (!isStored && !(await isAsFound(file))) return undefined;
  await record(workspace, folder, file, sha256, version, verdict);
  return { ...verdict, name, path };
}
