import { parse } from 'node:path';
import { dialog, utilityProcess } from 'electron';
import { AppError, message, messageText } from '../contract/catalogue.ts';
import { errorOf, messageOf } from '../contract/client.ts';
import type { Message } from '../contract/core/messages.ts';
import { ACTIONS, type Workspace } from '../contract/desktop/index.ts';
import { askPath } from './saving.ts';
import { localeOf } from './preferences.ts';
import type { Maintenance, MaintenanceReport } from './server-messages.ts';
import type { Services } from './services.ts';
import { text } from './texts.ts';
import type { AppWindow } from './windows/app-window.ts';
import { SERVER_ENTRY } from './workspaces/server-fork.ts';

const MAX_NAME = 50;

/** Gives how many files were verified. */
function perform(order: Maintenance, window: AppWindow): Promise<number> {
  window.send({ type: 'notice', message: message('maintenanceStarted'), intent: 'success' });
  const child = utilityProcess.fork(SERVER_ENTRY, [], { serviceName: 'Portolan maintenance' });
  return new Promise<number>((resolve, reject) => {
    child.once('message', (report: MaintenanceReport) =>
      report.type === 'done' ? resolve(report.checked) : reject(errorOf(report.reason)),
    );
    child.once('exit', () => reject(new AppError('serverStopped')));
    child.postMessage(order);
  }).finally(() => child.kill());
}

/** In a dialog, since the work may end minutes later, and a toast could be missed. */
async function showOutcome(
  { settings }: Services,
  { native }: AppWindow,
  work: Promise<Message | undefined>,
): Promise<void> {
  const [type, outcome] = await work.then(
    (done) => ['info', done] as const,
    (error: unknown) => ['error', messageOf(error)] as const,
  );
  if (!outcome) return;
  const options = { type, message: messageText(outcome, localeOf(settings)) };
  await (native.isDestroyed() ? dialog.showMessageBox(options) : dialog.showMessageBox(native, options));
}

function localWorkspaceOf({ workspace }: AppWindow): Workspace {
  if (!workspace || workspace.kind === 'platform') throw new AppError('onlyLocalWorkspace');
  return workspace;
}

export async function backUpWorkspace(services: Services, window: AppWindow): Promise<void> {
  const { name, location } = localWorkspaceOf(window);
  const file = await askPath(services, window, `${name ?? 'Portolan'} ${new Date().toLocaleDateString('sv')}`, '.zip');
  if (!file) return;
  const work = perform({ type: 'backUp', dataDir: location, file }, window).then(() =>
    message('backupDone', { path: file }),
  );
  await showOutcome(services, window, work);
}

export async function checkWorkspace(services: Services, window: AppWindow): Promise<void> {
  const work = perform({ type: 'check', dataDir: localWorkspaceOf(window).location }, window).then((count) =>
    message('checkDone', { count }),
  );
  await showOutcome(services, window, work);
}

/** Always into a new workspace, so that a restore can never overwrite anything. */
export async function restoreBackup(services: Services, window: AppWindow): Promise<void> {
  const { settings, registry, windows } = services;
  const locale = localeOf(settings);
  const {
    filePaths: [file],
  } = await dialog.showOpenDialog(window.native, {
    title: ACTIONS.restore.label[locale],
    properties: ['openFile'],
    filters: [{ name: text('backups', locale), extensions: ['zip'] }],
  });
  if (!file) return;
  const restored = registry.createFilled(parse(file).name.slice(0, MAX_NAME), (dataDir) =>
    perform({ type: 'restore', dataDir, file }, window),
  );
  await showOutcome(
    services,
    window,
    restored.then((workspace) => void windows.open(workspace)),
  );
}
