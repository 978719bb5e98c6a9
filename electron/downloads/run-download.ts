import { setTimeout as sleep } from 'node:timers/promises';
import { AppError } from '../../contract/catalogue.ts';
import { messageOf } from '../../contract/client.ts';
import { toHttpRequest } from '../../contract/core/request.ts';
import { exportCalls, exportResultSchema } from '../../contract/analysis/exports/index.ts';
import { followJob } from '../../contract/platform/jobs/follow.ts';
import type { Job } from '../../contract/platform/jobs/index.ts';
import { isOutage, type ServerClient } from '../client/server-client.ts';
import { partPathOf, putInPlace, removePart, sha256Of } from './files.ts';
import { Meter } from './meter.ts';
import type { StoredDownload } from './stored.ts';
import { fetchRest, type Transfer } from './transfer.ts';

const FIRST_PAUSE_MS = 250;
const LONGEST_PAUSE_MS = 5000;
/** An outage that lasts longer is left to the user, whose next try still resumes. */
const PATIENCE_MS = 10 * 60_000;

export const AT_REST = { bytesPerSecond: null, secondsLeft: null };

export interface Run {
  /** Read anew after each `update`, which changes it in place. */
  download: Readonly<StoredDownload>;
  client: ServerClient;
  signal: AbortSignal;
  update: (change: Partial<StoredDownload>) => void;
}

/** Has the server write the export, unless it has already, and tells where to fetch it. */
async function prepare({ download, client, signal, update }: Run): Promise<Pick<Transfer, 'url' | 'expected'>> {
  const { source } = download;
  if (source.kind === 'media') return { url: source.url };

  let id = source.jobId;
  if (id === null) {
    await removePart(download);
    // Not abortable: a job whose id never arrived could not be canceled.
    const fileName = download.name.slice(-250);
    id = (await client.call(exportCalls.startExport, { request: source.request, fileName })).id;
    update({ source: { ...source, jobId: id }, receivedBytes: 0, totalBytes: null });
  }
  const meter = new Meter();
  const onProgress = ({ progress }: Job): void => {
    const pace = meter.pace(progress);
    update({ status: 'preparing', progress, error: null, secondsLeft: pace && (1 - progress) / pace });
  };
  const result = await followJob(client.call, id, { signal, onProgress }).catch((error: unknown) => {
    const mayGoOn = signal.aborted || isOutage(error) || (error instanceof AppError && error.code === 'unauthorized');
    if (!mayGoOn) update({ source: { ...source, jobId: null } });
    throw error;
  });
  const { records, bytes, sha256 } = exportResultSchema.parse(result);
  update({ records, totalBytes: bytes });
  return { url: toHttpRequest(exportCalls.exportFile, { id }).url, expected: { bytes, sha256 } };
}

async function attempt(run: Run): Promise<void> {
  const { download, client, signal, update } = run;
  const part = partPathOf(download);
  const meter = new Meter();
  const onProgress: Transfer['onProgress'] = (receivedBytes, totalBytes) => {
    const bytesPerSecond = meter.pace(receivedBytes);
    const secondsLeft = bytesPerSecond && totalBytes && (totalBytes - receivedBytes) / bytesPerSecond;
    const progress = totalBytes ? receivedBytes / totalBytes : 0;
    update({ status: 'transferring', error: null, receivedBytes, totalBytes, bytesPerSecond, secondsLeft, progress });
  };
  const sha256 = await fetchRest({ ...(await prepare(run)), client, part, target: download.path, signal, onProgress });
  if (sha256 !== undefined && sha256 !== (await sha256Of(part, signal))) throw new AppError('downloadDamaged');
  signal.throwIfAborted();
  await putInPlace(part, download.path);
}

async function outlastOutages(run: Run): Promise<void> {
  const { download, signal, update } = run;
  let pause = FIRST_PAUSE_MS;
  let lastAdvance = Date.now();
  for (;;) {
    const before = download.progress;
    try {
      await attempt(run);
      return;
    } catch (error) {
      if (download.progress !== before) [pause, lastAdvance] = [FIRST_PAUSE_MS, Date.now()];
      if (!isOutage(error) || Date.now() - lastAdvance > PATIENCE_MS) throw error;
      update({ ...AT_REST, status: 'waiting', error: messageOf(error) });
      await sleep(pause, null, { signal });
      pause = Math.min(pause * 2, LONGEST_PAUSE_MS);
    }
  }
}

/** Takes a download from wherever it stands to its finished file, or throws. What can be resumed is left in place. */
export async function runDownload(run: Run): Promise<void> {
  const { download, update } = run;
  const hadJob = download.source.kind === 'export' && download.source.jobId !== null;
  try {
    await outlastOutages(run);
  } catch (error) {
    const code = error instanceof AppError ? error.code : undefined;
    if (code === 'downloadDamaged' || code === 'diskFull') await removePart(download);
    if ((code !== 'exportGone' && code !== 'notFound') || download.source.kind !== 'export') throw error;
    update({ source: { ...download.source, jobId: null } });
    // The server keeps an export for a day. After that, another try makes it anew.
    if (!hadJob) throw error;
    await runDownload(run);
  }
}
