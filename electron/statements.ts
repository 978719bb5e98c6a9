import { basename } from 'node:path';
import { utilityProcess, type UtilityProcess } from 'electron';
import { profileCalls } from '../contract/accounts/profile/index.ts';
import { AppError } from '../contract/catalogue.ts';
import { errorOf } from '../contract/client.ts';
import type { CommandOutput, ParsedCommandInput } from '../contract/desktop/index.ts';
import { askPath } from './saving.ts';
import type { ServerOrder, StatementOrder, StatementReport } from './server-messages.ts';
import type { Services } from './services.ts';
import type { AppWindow } from './windows/app-window.ts';
import { SERVER_ENTRY } from './workspaces/server-fork.ts';

/** Time for a canceled statement to remove its scratch files. */
const TIDYING_MS = 500;

const running = new WeakMap<AppWindow, AbortController>();

export const cancelStatement = (window: AppWindow): void => running.get(window)?.abort(new AppError('canceled'));

/** A gentler end would wait for DuckDB's threads. */
function end(child: UtilityProcess): void {
  try {
    if (child.pid === undefined) child.once('spawn', () => end(child));
    else process.kill(child.pid, 'SIGKILL');
  } catch {
    // It has ended already.
  }
}

function inOwnProcess<Output>(order: StatementOrder, signal: AbortSignal): Promise<Output> {
  signal.throwIfAborted();
  const child = utilityProcess.fork(SERVER_ENTRY, [], { serviceName: 'Portolan SQL' });
  return new Promise<Output>((resolve, reject) => {
    child.once('message', (report: StatementReport<Output>) => {
      end(child);
      if (report.type === 'answered') resolve(report.output);
      else reject(errorOf(report.reason));
    });
    child.once('exit', () => reject(new AppError('statementEnded')));
    signal.addEventListener('abort', () => {
      child.postMessage({ type: 'cancel' } satisfies ServerOrder);
      setTimeout(() => end(child), TIDYING_MS);
      reject(new AppError('canceled'));
    });
    child.postMessage(order);
  });
}

/** As the window's user, whom the server names. The process checks that this user holds all records. */
async function perform<Output>(
  { pool }: Services,
  window: AppWindow,
  asked: Pick<StatementOrder, 'text' | 'target'>,
): Promise<Output> {
  const { workspace, native } = window;
  const client = workspace && workspace.kind !== 'platform' && pool.find(workspace.id)?.client;
  if (!client) throw new AppError('statementNeedsLocal');
  const { webContents } = native;
  const own = new AbortController();
  const cancel = (): void => own.abort(new AppError('canceled'));
  cancelStatement(window);
  running.set(window, own);
  webContents.on('destroyed', cancel).on('did-navigate', cancel);
  try {
    const { userId } = (await client.call(profileCalls.getInfo, {}, own.signal)).user;
    return await inOwnProcess({ type: 'statement', dataDir: workspace.location, userId, ...asked }, own.signal);
  } finally {
    webContents.off('destroyed', cancel).off('did-navigate', cancel);
    if (running.get(window) === own) running.delete(window);
  }
}

export const runStatement = (
  services: Services,
  window: AppWindow,
  { text }: ParsedCommandInput<'runStatement'>,
): Promise<CommandOutput<'runStatement'>> => perform(services, window, { text });

export async function exportStatement(
  services: Services,
  window: AppWindow,
  { text, format, fileName }: ParsedCommandInput<'exportStatement'>,
): Promise<CommandOutput<'exportStatement'>> {
  const path = await askPath(services, window, fileName, `.${format}`);
  if (!path) return null;
  return { name: basename(path), rows: await perform<number>(services, window, { text, target: { format, path } }) };
}
