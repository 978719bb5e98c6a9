import { mkdir, stat } from 'node:fs/promises';
import { join } from 'node:path';
import {
  CHECKSUM_HEADER,
  exportRequestSchema,
  exportResultSchema,
  type BoardExport,
  type Charged,
  type exportCalls,
  type ExportRequest,
  type ExportResult,
} from '../../../contract/analysis/exports/index.ts';
import { AppError, MESSAGES, type MessageCode } from '../../../contract/catalogue.ts';
import type { Job } from '../../../contract/platform/jobs/index.ts';
import type { Filter } from '../../../contract/trade/query.ts';
import { discard } from '../../../contract/platform/system/files.ts';
import { DAY } from '../../../engine/runtime/clock.ts';
import { entriesOf, hasErrorCode } from '../../../engine/runtime/files.ts';
import { inTransaction, type Db } from '../../db/index.ts';
import { fileBody, type CallContext, type Caller, type Feature } from '../../http/index.ts';
import type { Workspace } from '../../workspace.ts';
import { refuseForeign } from '../boards/index.ts';
import { groundsOf, refuseNoLongerHeld } from './grounds.ts';
import { contentOf, refuseDownload, runExport, type ExportRun } from './run-export.ts';
import { sharedTemplateHandlers } from './shared-templates.ts';
import { deleteTemplate, listTemplates, saveTemplate } from './templates.ts';
import { datedRequest } from '../../data/entitlements/index.ts';

export { exportToFile, refuseDownload, runExport, withDownloads, type ExportRun } from './run-export.ts';
export { findTemplate } from './templates.ts';

const JOB_KIND = 'export';

const CONTENT_TYPES: Record<ExportResult['format'], string> = {
  pptx: 'application/vnd.openxmlformats-officedocument.presentationml.presentation',
  xlsx: 'application/vnd.openxmlformats-officedocument.spreadsheetml.sheet',
  csv: 'text/csv; charset=utf-8',
  parquet: 'application/vnd.apache.parquet',
};

export function exportsFeature(workspace: Workspace): Feature<typeof exportCalls> {
  const { db, jobs, events, clock } = workspace;
  const { chargeDownload, confirmDownload, refundDownload } = workspace.needs;
  const folder = join(workspace.dataDir, 'exports');

  async function start(caller: Caller, asked: ExportRequest, fileName: string): Promise<Job> {
    // The job checks all of this again. Checking now refuses at once, instead of after a wait in the queue.
    await refuseDownload(workspace, caller);
    const { userId } = caller;
    // Each of a board's tiles dates its own selection.
    const request = asked.kind === 'board' ? asked : await datedRequest(workspace, caller, asked);
    await (request.kind === 'board'
      ? refuseForeign(db, 'boards', caller, request.boardId)
      : contentOf(workspace, caller, request));
    const extension = `.${request.format}`;
    const title = fileName.toLowerCase().endsWith(extension) ? fileName : fileName + extension;
    return jobs.enqueue({ kind: JOB_KIND, title, userId, input: request });
  }

  async function sendFile(job: Job, context: CallContext): Promise<unknown> {
    if (job.kind !== JOB_KIND || job.status !== 'done') throw new AppError('exportGone');
    await refuseNoLongerHeld(workspace, context.caller, job.result);
    const { format, sha256 } = exportResultSchema.parse(job.result);
    const download = {
      path: join(folder, job.id),
      fileName: job.title,
      contentType: CONTENT_TYPES[format],
      version: sha256,
    };
    const body = await fileBody(context, download).catch((error: unknown) => {
      throw hasErrorCode(error, 'ENOENT') ? new AppError('exportGone') : error;
    });
    void context.reply.header(CHECKSUM_HEADER, sha256);
    return body;
  }

  async function templatesChanged({ userId }: Caller): Promise<null> {
    await events.publish('templates', { userId });
    return null;
  }

  return {
    handlers: {
      ...sharedTemplateHandlers(workspace),
      startExport: ({ request, fileName }, { caller }) => start(caller, request, fileName),
      exportFile: async ({ id }, context) => sendFile(await jobs.get(id, context.caller.userId), context),
      downloadExport: async ({ ieType, year, country, hs, ...choice }, context) => {
        const { caller, signal } = context;
        const include = { flow: [ieType], year: [year], reporter: [country], hs: hs ? [hs] : [] };
        const request = exportRequestSchema.parse({ kind: 'records', filter: { include }, ...choice });
        const { id } = await start(caller, request, `${country}-${ieType}-${year}`);
        const job = await jobs.finished(id, caller.userId, signal).catch(async (error: unknown) => {
          await jobs.cancel(id, caller.userId);
          throw error;
        });
        if (job.error && job.error.code in MESSAGES)
          throw new AppError(job.error.code as MessageCode, job.error.params);
        return sendFile(job, context);
      },
      exportTemplates: (_input, { caller }) => listTemplates(db, caller.userId),
      saveExportTemplate: async ({ name, ...layout }, { caller }) => {
        await saveTemplate(db, caller.userId, name, layout);
        return templatesChanged(caller);
      },
      deleteExportTemplate: async ({ name }, { caller }) => {
        await deleteTemplate(db, caller.userId, name);
        return templatesChanged(caller);
      },
    },
    jobs: {
      [JOB_KIND]: {
        restartable: true,
        async run(input, { id, userId, signal, report, whileHeld, completeIn }) {
          await mkdir(folder, { recursive: true });
          const request = exportRequestSchema.parse(input);
          let charged: Filter[] | undefined;
          const charge = async (spent: Charged) =>
            (charged = await chargeDownload(workspace, userId, id, spent, whileHeld));
          const refund = () => whileHeld((transaction) => refundDownload(transaction, id));
          // An earlier run of this job may have ended with its process.
          await refund();
          try {
            const written = await runExport(workspace, {
              userId,
              request,
              signal,
              charge,
              path: join(folder, id),
              onProgress: report,
            });
            const result = { ...written, ...groundsOf(charged) };
            await inTransaction(db, async (transaction) => {
              await confirmDownload(transaction, id);
              await completeIn(transaction, result);
            });
            return result;
          } catch (error) {
            await refund();
            throw error;
          }
        },
      },
    },
    async tidy() {
      for (const name of await entriesOf(folder)) {
        const written = (await stat(join(folder, name)).catch(() => undefined))?.mtimeMs ?? Infinity;
        if (written < clock.now() - DAY) await discard(join(folder, name));
      }
    },
  };
}

declare module '../../workspace.ts' {
  interface Needs {
    /** Spends the downloads that an export costs, and gives the lines that it may read. */
    chargeDownload: (
      workspace: Workspace,
      userId: number,
      jobId: string,
      request: Charged,
      transact?: (work: (transaction: Db) => Promise<void>) => Promise<void>,
    ) => Promise<Filter[]>;
    /** A board asks every feature of analysis, some of which are built on this one. */
    writeBoard: (
      workspace: Workspace,
      caller: Caller,
      run: Omit<ExportRun, 'userId'> & { request: BoardExport },
    ) => Promise<ExportResult>;
    confirmDownload: (transaction: Db, jobId: string) => Promise<void>;
    refundDownload: (db: Db, jobId: string) => Promise<void>;
  }
}
