import { randomUUID } from 'node:crypto';
import { countedIn } from '../../../contract/trade/sides.ts';
import {
  FULL_TEMPLATE,
  type Charged,
  type ExportRequest,
  type ExportResult,
  type SelectionExport,
} from '../../../contract/analysis/exports/index.ts';
import { AppError } from '../../../contract/catalogue.ts';
import { permits } from '../../../contract/core/call.ts';
import { refTo, type FieldRef } from '../../../contract/trade/field-refs.ts';
import type { Filter } from '../../../contract/trade/query.ts';
import { writeExport, type ExportContent, type ExportOptions } from '../../../engine/export/index.ts';
import { Engine, openReader, type Entitlement } from '../../../engine/query/index.ts';
import { readCaller } from '../../accounts/auth/index.ts';
import { catalogueOf, datedRequest, entitlementOf, forRequest, readerFor } from '../../data/entitlements/index.ts';
import type { Caller } from '../../http/index.ts';
import { isSample, type Workspace } from '../../workspace.ts';
import { findTemplate } from './templates.ts';

/** Past these DuckDB spills to disk, so memory stays flat however many records go out. */
const FOR_SUMS = { memoryLimit: '600MB', maxThreads: 2 };
const FOR_SORTING = { memoryLimit: '96MB', maxThreads: 1 };

/** Those that the standard template lacks, and that have a value in each record. */
async function furtherFields(workspace: Workspace, caller: Caller): Promise<FieldRef[]> {
  const catalogue = await catalogueOf(workspace, caller, await readerFor(workspace, { caller }));
  const fields = catalogue.entries.all.flatMap((entry) => ('builtIn' in entry ? [] : catalogue.describe(entry)));
  return fields.flatMap(({ name, type, absent, fault }) => (type === 'measure' || absent || fault ? [] : refTo(name)));
}

export async function contentOf(
  workspace: Workspace,
  caller: Caller,
  request: SelectionExport,
): Promise<ExportContent> {
  if (request.kind === 'table') return { ...request, layout: { language: request.language } };
  if (request.kind === 'indicator') return request;
  if (request.kind === 'report') return { kind: 'report', request: request.report };
  const template = await findTemplate(workspace.db, caller.userId, request.template);
  const further = template.builtIn && template.name === FULL_TEMPLATE ? await furtherFields(workspace, caller) : [];
  const {
    columns = [...template.columns, ...further],
    language = template.language,
    summaries = template.summaries,
  } = request.layout;
  return { ...request, layout: { columns, language, summaries } };
}

/** Fails for a caller who may download nothing. Gives what any other may see. */
export async function refuseDownload(workspace: Workspace, caller: Caller): Promise<Entitlement> {
  if (caller.downloadsBarred) throw new AppError('downloadsBarred');
  const entitlement = await entitlementOf(workspace, caller);
  if (!entitlement.all && entitlement.held.length === 0) throw new AppError('nothingHeld');
  return entitlement;
}

export interface ExportRun extends Pick<ExportOptions, 'path' | 'onProgress' | 'rowsPerTab'> {
  userId: number;
  request: ExportRequest;
  signal?: AbortSignal;
  /** Takes the downloads that it costs a buyer, and gives the lines that it may then read. */
  charge?: (charged: Charged) => Promise<Filter[]>;
}

/** Writes what the user holds at this moment, from one snapshot. */
export async function runExport(
  workspace: Workspace,
  { userId, request: asked, signal, charge, ...target }: ExportRun,
): Promise<ExportResult> {
  const caller = await readCaller(workspace.db, userId);
  if (!caller) throw new AppError('forbidden');
  if (caller.downloadsBarred) throw new AppError('downloadsBarred');
  if (asked.kind === 'board')
    return workspace.needs.writeBoard(workspace, caller, { request: asked, signal, charge, ...target });
  const request = await datedRequest(workspace, caller, asked);
  const content = await contentOf(workspace, caller, request);
  const seen = await entitlementOf(workspace, caller);
  const entitlement: Entitlement = seen.all ? seen : { all: false, held: (await charge?.(request)) ?? [] };
  const options: ExportOptions = {
    ...target,
    format: request.format,
    now: workspace.clock.now(),
    fictional: await isSample(workspace.db),
    showFiles: permits(caller.permissions, 'trade:source:read'),
  };
  const shared = {
    tempDir: workspace.tempDir,
    frugal: true,
    trino: workspace.viewEngine.trino,
  };
  const [engine, sorter] = [new Engine({ ...shared, ...FOR_SUMS }), new Engine({ ...shared, ...FOR_SORTING })];
  try {
    return await workspace.store.withHeldSnapshot(async (snapshot) => {
      const reader = await openReader(engine, snapshot, entitlement, signal);
      const counted =
        content.kind === 'records' ? 'both' : content.kind === 'report' ? 'shipments' : countedIn(content);
      return writeExport(await forRequest(workspace, caller, reader, content, counted), content, {
        ...options,
        sorter,
      });
    });
  } finally {
    await Promise.all([engine.close(), sorter.close()]);
  }
}

/** Runs `work` with a way to spend a buyer's downloads, and gives them back if it fails. */
export async function withDownloads<Result>(
  workspace: Workspace,
  userId: number,
  work: (charge: NonNullable<ExportRun['charge']>) => Promise<Result>,
  jobId: string = randomUUID(),
): Promise<Result> {
  const { db, needs } = workspace;
  try {
    const result = await work((charged) => needs.chargeDownload(workspace, userId, jobId, charged));
    await needs.confirmDownload(db, jobId);
    return result;
  } catch (error) {
    await needs.refundDownload(db, jobId);
    throw error;
  }
}

/**
 * Writes a user's board, or any other export, to a file with no window and no request. It checks their rights and
 * purchases anew, and spends their downloads. A job gives its id, so that upkeep does not take it for abandoned.
 */
export const exportToFile = (
  workspace: Workspace,
  { jobId, ...run }: Omit<ExportRun, 'charge'> & { jobId?: string },
): Promise<ExportResult> =>
  withDownloads(workspace, run.userId, (charge) => runExport(workspace, { ...run, charge }), jobId);
