import { mkdir } from 'node:fs/promises';
import { join } from 'node:path';
import { z } from 'zod';
import type { ExportRequest } from '../../../contract/analysis/exports/index.ts';
import { wallTime, type RoutineItem } from '../../../contract/analysis/routines/index.ts';
import { AppError, message } from '../../../contract/catalogue.ts';
import { safeStem } from '../../../contract/core/file-names.ts';
import { TEXTS } from '../../../contract/texts/index.ts';
import { rm } from '../../../contract/platform/system/files.ts';
import { explain } from '../../../engine/runtime/errors.ts';
import { readCaller } from '../../accounts/auth/index.ts';
import { rememberContents } from '../../data/imports/index.ts';
import { inTransaction } from '../../db/index.ts';
import { isCanceled, type JobContext, type JobHandlers } from '../../jobs/index.ts';
import { queueMail } from '../../platform/outbox/index.ts';
import type { Workspace } from '../../workspace.ts';
import { recordsOfView } from '../documents/index.ts';
import { runExport, type ExportRun } from '../exports/index.ts';
import {
  cannotWrite,
  mailOf,
  outputFolder,
  placeFiles,
  recipientOf,
  refuseTooLargeToMail,
  type Made,
} from './delivering.ts';
import { holdingsOf, holdOn, isOnTime, latestImport, latestNews, slotOf } from './due.ts';
import { holdForRate } from './rates.ts';
import { noteObstacle, readRoutines, subjectOf, type StoredRoutine } from './stored.ts';

async function exportOf(workspace: Workspace, { userId, signal }: JobContext, item: RoutineItem) {
  const { name, path = '' } = await subjectOf(workspace.db, userId, item);
  if (item.kind === 'board') {
    const language = item.language === 'en' ? [] : [TEXTS.common.languageName[item.language]];
    return { request: item satisfies ExportRequest, words: [safeStem(name), ...language] };
  }
  const caller = await readCaller(workspace.db, userId);
  if (!caller) throw new AppError('forbidden');
  const { format, template } = item;
  const records = await recordsOfView(workspace, caller, { name, path }, signal);
  const request: ExportRequest = { kind: 'records', format, template, layout: {}, ...records };
  return { request, words: [safeStem(name)] };
}

async function makeFiles(workspace: Workspace, routine: StoredRoutine, job: JobContext, scratch: string, date: string) {
  const { id, userId, signal, report, whileHeld } = job;
  const charge: ExportRun['charge'] = (spent) =>
    workspace.needs.chargeDownload(workspace, userId, id, spent, whileHeld);
  const files: Made[] = [];
  for (const [index, item] of routine.items.entries()) {
    const { request, words } = await exportOf(workspace, job, item);
    const path = join(scratch, `${index}.part`);
    const onProgress = (done: number): void => report((index + done) / routine.items.length);
    const { sha256 } = await runExport(workspace, { userId, request, signal, charge, path, onProgress });
    files.push({ path, sha256, format: item.format, stem: [...words, date].join(' ') });
    if (routine.folder === null) await refuseTooLargeToMail(files);
  }
  return files;
}

/** Delivers all of a routine's files or none, if it is still due. */
async function deliver(workspace: Workspace, routine: StoredRoutine, job: JobContext, hasMail: boolean): Promise<void> {
  const { db, clock, events, needs, store } = workspace;
  const { id, user_id: userId, name } = routine;
  const own = (within = db) => within.updateTable('routines').where('id', '=', id);
  const now = clock.now();
  const last_import = await latestImport(db);
  const { version } = await store.snapshot();
  const holdings = await holdingsOf(workspace, userId);
  const isCalled = routine.is_asked === 1 || isOnTime(routine, now);
  const isNews = (await latestNews(workspace, routine)) !== undefined;
  if (!isCalled && (!isNews || (holdings !== null && holdings === routine.holdings))) {
    await own()
      .set({ retry_at: null, ...(isNews && { last_import }) })
      .execute();
    return;
  }
  // An import may have landed since the job was started.
  if (await holdForRate(workspace, routine)) {
    await own().set({ retry_at: null }).execute();
    return;
  }

  const folder = routine.folder && (await outputFolder(workspace, userId, routine.folder));
  if (!folder) await recipientOf(db, userId, hasMail);
  // Beside its target, so that the last step stays on one disk.
  const scratch = join(folder ?? workspace.tempDir, `.portolan-${job.id}`);
  const { date } = wallTime(now, routine.timeZone);
  try {
    await mkdir(scratch, { recursive: true }).catch(cannotWrite(folder ?? name));
    const files = await makeFiles(workspace, routine, job, scratch, date);
    // Files that were made on either side of a change would disagree. The routine stays due.
    const [present] = await readRoutines(db, { id });
    if (
      present?.plan !== routine.plan ||
      (await store.snapshot()).version !== version ||
      (await holdOn(workspace, routine))
    ) {
      await own().set({ retry_at: null }).execute();
      return;
    }
    const mail = folder ? undefined : await mailOf(db, userId, name, date, files);
    await job.whileHeld((transaction) =>
      rememberContents(
        transaction,
        files.map(({ sha256 }) => sha256),
        null,
      ),
    );
    const names = folder ? await placeFiles(files, folder) : mail?.attachments?.map((file) => file.name);
    await inTransaction(db, async (transaction) => {
      await job.completeIn(transaction, null);
      await needs.confirmDownload(transaction, job.id);
      if (mail) await queueMail({ db: transaction, clock }, mail);
      const delivered = { last_import, last_slot: slotOf(routine, now), holdings };
      await own(transaction)
        .set({ ...delivered, is_asked: 0, obstacle: null, retry_at: null })
        .execute();
      const run = { routine_id: id, files: JSON.stringify(names), destination: folder ?? mail?.to ?? '' };
      await transaction
        .insertInto('routine_runs')
        .values({ ...run, status: 'done', created_at: clock.now() })
        .execute();
      await events.publish('boards', { userId, db: transaction });
    });
  } finally {
    await rm(scratch, { recursive: true, force: true }).catch(() => undefined);
  }
}

export const routineJob = (workspace: Workspace, hasMail: boolean): JobHandlers[string] => ({
  restartable: true,
  async run(input, job) {
    const { db, needs, log } = workspace;
    const [routine] = await readRoutines(db, { id: z.number().parse(input) });
    if (!routine) return;
    // An earlier attempt may have ended with its process.
    await job.whileHeld((transaction) => needs.refundDownload(transaction, job.id));
    try {
      await deliver(workspace, routine, job, hasMail);
    } catch (error) {
      if (job.signal.aborted && !isCanceled(job.signal)) throw error;
      const known = explain(job.signal.reason ?? error);
      if (!known) log(error, `running routine ${routine.id}`);
      await noteObstacle(workspace, routine, 'failed', message(known?.code ?? 'serverError', known?.params));
      await db.updateTable('routines').set({ is_asked: 0 }).where('id', '=', routine.id).execute();
    } finally {
      // Whatever was not delivered is given back. A job that has been taken over is left to its new runner.
      await job.whileHeld((transaction) => needs.refundDownload(transaction, job.id)).catch(() => undefined);
    }
  },
});
