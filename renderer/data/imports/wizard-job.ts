import { AppError } from '../../../contract/catalogue.ts';
import type { Caller } from '../../../contract/client.ts';
import { ENVELOPE_CODES } from '../../../contract/core/envelope.ts';
import { MESSAGE_PREFIX } from '../../../contract/core/messages.ts';
import { importReportSchema, type ImportReport, type ImportSettings } from '../../../contract/data/imports/index.ts';
import { followJob } from '../../../contract/platform/jobs/follow.ts';
import type { Job } from '../../../contract/platform/jobs/index.ts';
import { failureOf } from '../../client/failure.ts';
import { callServer } from '../../client/api/index.ts';
import { send } from '../../client/api/send.ts';
import { host } from '../../client/host/index.ts';
import type { WizardJob } from './draft.ts';

const RETRY_MS = 1000;
/** What a browser and the desktop's main process say when no answer came. */
const OUTAGES = [
  'common.networkError',
  'common.timeout',
  `${MESSAGE_PREFIX}unreachable`,
  `${MESSAGE_PREFIX}serverStopped`,
];

function isOutage(error: unknown): boolean {
  const { key, params } = failureOf(error);
  return !(error instanceof AppError) && (OUTAGES.includes(key) || Number(params.status) >= 500);
}

/** Whether the job may still be running, or done, although following it failed like this. */
export function leavesJobOpen(error: unknown): boolean {
  return failureOf(error).code === ENVELOPE_CODES.unauthorized;
}

const caller: Caller = (call, input, signal) => send(call, input, { client: host.kind, signal });

export function cancelJob(id: string): void {
  callServer('cancelJob', { id }, { quiet: true }).catch(() => undefined);
}

interface Following {
  signal: AbortSignal;
  isCanceled: () => boolean;
  onProgress: (job: Job) => void;
  onOutage: () => void;
}

/** Starts the job unless the server has it already, and follows it to its end through any outage. */
export async function seeThrough(
  { id, step }: WizardJob,
  request: ImportSettings & { uploads: string[] },
  { signal, isCanceled, onProgress, onOutage }: Following,
): Promise<ImportReport> {
  for (;;) {
    try {
      const start = step === 'importing' ? 'startImport' : 'previewImport';
      if (!isCanceled()) await callServer(start, { ...request, jobId: id }, { quiet: true, signal });
      const result = await followJob(caller, id, {
        signal,
        onProgress(job) {
          if (isCanceled()) cancelJob(id);
          onProgress(job);
        },
      });
      signal.throwIfAborted();
      return importReportSchema.parse(result);
    } catch (error) {
      signal.throwIfAborted();
      if (isCanceled() && failureOf(error).key === `${MESSAGE_PREFIX}notFound`) throw new AppError('canceled');
      if (!isOutage(error)) throw error;
    }
    onOutage();
    await new Promise((resolve) => setTimeout(resolve, RETRY_MS));
    signal.throwIfAborted();
  }
}
