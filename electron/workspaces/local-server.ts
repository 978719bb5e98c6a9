import { once } from 'node:events';
import { existsSync } from 'node:fs';
import type { UtilityProcess } from 'electron';
import { AppError, message } from '../../contract/catalogue.ts';
import { errorOf } from '../../contract/client.ts';
import type { Message } from '../../contract/core/messages.ts';
import type { Connection, Workspace } from '../../contract/desktop/index.ts';
import type { Access, Backend } from '../client/backend.ts';
import { log } from '../log.ts';
import type { ServerOrder, ServerReport } from '../server-messages.ts';
import { forkServer } from './server-fork.ts';

const STOP_MS = 5000;
const CRASH_WINDOW_MS = 60_000;
const MAX_CRASHES = 5;

function pendingAccess(): PromiseWithResolvers<Access> {
  const pending = Promise.withResolvers<Access>();
  // It may fail while no call waits for it.
  pending.promise.catch(() => undefined);
  return pending;
}

/** Runs a local workspace's server in a utility process, and starts it again if it dies. */
export class LocalServer implements Backend {
  readonly #workspace: Workspace;
  readonly #report: (connection: Connection) => void;
  readonly #userChanged: () => void;
  #child: UtilityProcess | undefined;
  #access = pendingAccess();
  #token: string | undefined;
  /** Only the sample has one: there the user signs in and out. Elsewhere the owner is always signed in. */
  #visitor: { origin: string; token: string } | undefined;
  #crashes: number[] = [];

  constructor(workspace: Workspace, report: (connection: Connection) => void, userChanged: () => void) {
    this.#userChanged = userChanged;
    this.#workspace = workspace;
    this.#report = report;
    this.#start();
  }

  access(): Promise<Access> {
    return this.#access.promise;
  }

  refused(token: string): Promise<boolean> {
    if (this.#visitor) {
      if (token === this.#token) this.signedOut();
      return Promise.resolve(token !== this.#visitor.token);
    }
    if (token === this.#token) {
      this.#expectAccess();
      this.#order({ type: 'token' });
    }
    return Promise.resolve(true);
  }

  signedIn(token: string): void {
    if (!this.#visitor || this.#token === undefined || token === this.#token) return;
    this.#token = token;
    this.#access = pendingAccess();
    this.#access.resolve({ origin: this.#visitor.origin, token });
    this.#userChanged();
  }

  signedOut(): void {
    if (this.#visitor) this.signedIn(this.#visitor.token);
  }

  // The process itself tells whether it runs.
  reached(): void {}

  lost(cause: unknown): AppError {
    return new AppError('serverStopped', {}, { cause });
  }

  retry(): void {
    if (this.#child) return;
    this.#crashes = [];
    this.#access = pendingAccess();
    this.#report({ status: 'starting', progress: null });
    this.#start();
  }

  async close(): Promise<void> {
    const child = this.#child;
    if (!child) return;
    this.#order({ type: 'stop' });
    this.#child = undefined;
    this.#access.reject(new AppError('serverStopped'));
    const timer = setTimeout(() => child.kill(), STOP_MS);
    await once(child, 'exit');
    clearTimeout(timer);
  }

  #start(): void {
    const { id, kind, name, location } = this.#workspace;
    // The server would make a missing folder anew, and an unplugged drive would look like lost data.
    if (name !== null && !existsSync(location)) {
      this.#fail(message('workspaceMissing', { path: location }));
      return;
    }

    const child = forkServer(id);
    this.#child = child;
    for (const output of [child.stdout, child.stderr]) {
      output?.on('data', (text: Buffer) => log.warn(`Server ${id}:`, text.toString().trimEnd()));
    }
    child.on('message', (report: ServerReport) => {
      if (child === this.#child) this.#hear(report);
    });
    child.once('exit', (code) => {
      if (child === this.#child) this.#restart(code);
    });
    this.#order({ type: 'start', dataDir: location, sample: kind === 'sample' });
  }

  #hear(report: ServerReport): void {
    if (report.type === 'progress') {
      this.#report({ status: 'starting', progress: report.progress });
      return;
    }
    if (report.type === 'failed') {
      this.#fail(report.reason);
      return;
    }
    const wasRunning = this.#visitor !== undefined;
    this.#token = report.token;
    this.#visitor = report.visitorToken ? { origin: report.origin, token: report.visitorToken } : undefined;
    this.#access.resolve({ origin: report.origin, token: report.token });
    this.#report({ status: 'online' });
    // A sample that starts again does so as its admin.
    if (wasRunning) this.#userChanged();
  }

  #restart(exitCode: number): void {
    log.error(`The server of ${this.#workspace.id} ended with status ${exitCode}`);
    this.#child = undefined;
    this.#expectAccess();
    this.#crashes = [...this.#crashes.filter((time) => time > Date.now() - CRASH_WINDOW_MS), Date.now()];
    if (this.#crashes.length >= MAX_CRASHES) {
      this.#fail(message('serverKeepsStopping'));
      return;
    }
    this.#report({ status: 'offline', reason: message('serverStopped') });
    this.#start();
  }

  #fail(reason: Message): void {
    log.error(`Cannot open ${this.#workspace.id}:`, errorOf(reason).message);
    this.#access.reject(errorOf(reason));
    this.#report({ status: 'failed', reason });
    void this.close();
  }

  /** Makes new calls wait. Those that wait already keep their place. */
  #expectAccess(): void {
    if (this.#token !== undefined) this.#access = pendingAccess();
    this.#token = undefined;
  }

  #order(order: ServerOrder): void {
    this.#child?.postMessage(order);
  }
}
