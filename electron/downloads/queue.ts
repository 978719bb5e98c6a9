import { randomUUID } from 'node:crypto';
import { EventEmitter } from 'node:events';
import { existsSync } from 'node:fs';
import { basename } from 'node:path';
import { AppError, message } from '../../contract/catalogue.ts';
import { messageOf } from '../../contract/client.ts';
import { downloadSchema, isActive, type Download } from '../../contract/desktop/index.ts';
import { jobCalls } from '../../contract/platform/jobs/index.ts';
import type { ServerClient } from '../client/server-client.ts';
import { removePart } from './files.ts';
import { AT_REST, runDownload } from './run-download.ts';
import type { Source, StoredDownload } from './stored.ts';

const AT_ONCE = 2;
const HISTORY = 200;
const CANCEL_MS = 3000;
const INTERRUPTED = { ...AT_REST, status: 'failed', error: message('downloadInterrupted') } as const;

export interface QueueOptions {
  stored: StoredDownload[];
  /** Keeps a workspace open until `release`. */
  connect: (workspaceId: string) => { client: ServerClient; release: () => void };
}

interface QueueEvents {
  /** `lasting` is false for mere progress, which need not be saved. */
  changed: [lasting: boolean];
  /** Nothing runs any more. These ended, saved or failed, since it was last so. */
  idle: [ended: Download[]];
}

function reconcile(download: StoredDownload): StoredDownload {
  if (isActive(download)) return { ...download, ...INTERRUPTED };
  return download.status === 'done' && !existsSync(download.path) ? { ...download, status: 'missing' } : download;
}

/** Every download of the app, oldest first. They belong to no window. */
export class DownloadQueue extends EventEmitter<QueueEvents> {
  readonly #connect: QueueOptions['connect'];
  readonly #running = new Map<string, { controller: AbortController; finished: Promise<void> }>();
  #downloads: StoredDownload[];
  #ended: StoredDownload[] = [];
  #isClosed = false;

  constructor({ stored, connect }: QueueOptions) {
    super();
    this.#connect = connect;
    this.#downloads = stored.map(reconcile);
  }

  get stored(): StoredDownload[] {
    return this.#downloads;
  }

  get active(): Download[] {
    return this.#downloads.filter(isActive);
  }

  /** From 0 to 1, over all that was asked for since the queue was last idle. */
  get progress(): number {
    // Writing the export is the first half of each, and fetching it the second.
    const shareOf = ({ progress, receivedBytes }: Download): number => (progress + Math.sign(receivedBytes)) / 2;
    const done = this.active.reduce((sum, download) => sum + shareOf(download), this.#ended.length);
    return done / Math.max(1, this.active.length + this.#ended.length);
  }

  /** For the windows: without what was asked for, or of whom. */
  list(): Download[] {
    return this.#downloads.map((download) => downloadSchema.parse(download));
  }

  get(id: string): StoredDownload {
    const download = this.#downloads.find((candidate) => candidate.id === id);
    if (!download) throw new AppError('notFound');
    return download;
  }

  add(workspaceId: string, wanted: { path: string; source: Source }[]): void {
    const forgotten = new Set(
      this.#downloads.filter((download) => !isActive(download) && download.status !== 'failed').slice(0, -HISTORY),
    );
    const blank = { ...AT_REST, progress: 0, receivedBytes: 0, totalBytes: null, records: null, error: null };
    const added = wanted.map(({ path, source }): StoredDownload => {
      const identity = { id: randomUUID(), name: basename(path), createdAt: Date.now() };
      return { ...blank, ...identity, path, source, workspaceId, status: 'queued' };
    });
    this.#downloads = [...this.#downloads.filter((download) => !forgotten.has(download)), ...added];
    this.emit('changed', true);
    this.#advance();
  }

  async cancel(id: string): Promise<void> {
    const download = this.get(id);
    const running = this.#running.get(id);
    running?.controller.abort();
    if (running) return running.finished;
    if (!isActive(download)) return;
    this.#update(download, { status: 'canceled' });
    await removePart(download);
  }

  async cancelAll(): Promise<void> {
    // Last first, so that none starts in the place of a canceled one.
    await Promise.all(this.active.reverse().map(({ id }) => this.cancel(id)));
  }

  /** With a path, saves there instead. */
  async retry(id: string, path?: string): Promise<void> {
    const download = this.get(id);
    if (isActive(download) || download.status === 'done') return;
    if (path !== undefined) {
      await removePart(download);
      this.#update(download, { path, name: basename(path) });
    }
    this.#ended = this.#ended.filter((ended) => ended !== download);
    this.#update(download, { status: 'queued', error: null });
    this.#advance();
  }

  /** The path of a finished file that is still there. */
  savedPath(id: string): string {
    const download = this.get(id);
    if (download.status === 'done' && existsSync(download.path)) return download.path;
    if (download.status === 'done') this.#update(download, { status: 'missing' });
    throw new AppError('downloadMissing', { name: download.name });
  }

  /** Empties the list of all that has ended. Saved files stay. */
  async clear(): Promise<void> {
    const cleared = this.#downloads.filter((download) => !isActive(download));
    this.#downloads = this.#downloads.filter(isActive);
    this.emit('changed', true);
    await Promise.all(cleared.map(removePart));
  }

  /** Stops for now. What was fetched stays, for the next start. */
  async close(): Promise<void> {
    this.#isClosed = true;
    const running = [...this.#running.values()];
    for (const { controller } of running) controller.abort();
    await Promise.race([
      Promise.all(running.map(({ finished }) => finished)),
      new Promise((resolve) => setTimeout(resolve, CANCEL_MS).unref()),
    ]);
  }

  #update(download: StoredDownload, change: Partial<StoredDownload>): void {
    const lasting = 'source' in change || (change.status ?? download.status) !== download.status;
    Object.assign(download, change);
    this.emit('changed', lasting);
  }

  #advance(): void {
    if (this.#isClosed) return;
    const waiting = this.#downloads.filter(({ status }) => status === 'queued');
    for (const download of waiting.slice(0, AT_ONCE - this.#running.size)) {
      const controller = new AbortController();
      this.#update(download, { status: 'preparing' });
      this.#running.set(download.id, { controller, finished: this.#run(download, controller.signal) });
    }
    if (this.#running.size === 0) this.emit('idle', this.#ended.splice(0));
  }

  async #run(download: StoredDownload, signal: AbortSignal): Promise<void> {
    const update = (change: Partial<StoredDownload>): void => this.#update(download, change);
    let lease: ReturnType<QueueOptions['connect']> | undefined;
    let outcome: Partial<StoredDownload>;
    // Lets `#advance` note this run before any part of it can end.
    await Promise.resolve();
    try {
      lease = this.#connect(download.workspaceId);
      await runDownload({ download, client: lease.client, signal, update });
      outcome = { status: 'done', progress: 1, error: null };
    } catch (error) {
      // The status bar cancels the job on the server, without asking the queue.
      const isCanceled = signal.aborted || messageOf(error).code === 'canceled';
      if (this.#isClosed) outcome = INTERRUPTED;
      else if (isCanceled) outcome = await this.#discard(download, lease?.client);
      else outcome = { status: 'failed', error: messageOf(error) };
    }
    update({ ...AT_REST, ...outcome });
    if (download.status !== 'canceled') this.#ended.push(download);
    this.#running.delete(download.id);
    this.#advance();
    // Only now that the next has taken hold of the workspace, or a closed window's server would restart for each file.
    setImmediate(() => lease?.release());
  }

  async #discard(download: StoredDownload, client: ServerClient | undefined): Promise<Partial<StoredDownload>> {
    await removePart(download);
    const { source } = download;
    const canceled = { status: 'canceled', error: null, progress: 0, receivedBytes: 0 } as const;
    if (source.kind !== 'export' || source.jobId === null) return canceled;
    await client?.call(jobCalls.cancelJob, { id: source.jobId }, AbortSignal.timeout(CANCEL_MS)).catch(() => undefined);
    return { ...canceled, source: { ...source, jobId: null } };
  }
}
