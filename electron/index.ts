// Only what must be done before Electron is ready. It gets ready no sooner than this file and its imports have loaded.
import { app, protocol } from 'electron';
import { profileDir } from '../contract/platform/system/paths.ts';
import { hardenApp } from './hardening.ts';
import { APP_SCHEME } from './schemes.ts';
import { targetsOf } from './targets.ts';
import { dropUnclaimedServer, forkServerAhead } from './workspaces/server-fork.ts';

const APP_ID = 'app.portolan.desktop';
const PRIVILEGES = { standard: true, secure: true, supportFetchAPI: true, stream: true, codeCache: true };

function run(targets: string[]): void {
  if (process.platform === 'win32') app.setAppUserModelId(APP_ID);
  protocol.registerSchemesAsPrivileged([{ scheme: APP_SCHEME, privileges: PRIVILEGES }]);
  hardenApp();

  const started = app.whenReady().then(async () => {
    forkServerAhead();
    return (await import('./start.ts')).start();
  });
  started.catch(async (error: unknown) => {
    (await import('./log.ts')).log.error('Cannot start', error);
    app.exit(1);
  });
  const open = (asked: unknown): Promise<void> => started.then((openWindows) => openWindows(asked));
  const openOne = (event: Electron.Event, target: string): void => {
    event.preventDefault();
    void open({ targets: [target] });
  };
  void open({ targets }).finally(dropUnclaimedServer);
  app.on('second-instance', (_event, _argv, _folder, data) => void open(data));
  app.on('open-file', openOne).on('open-url', openOne);
  app.on('activate', () => void open({ targets: [] }));
}

app.setPath('userData', profileDir());
const targets = targetsOf(process.argv, process.cwd());
if (app.requestSingleInstanceLock({ targets })) run(targets);
else app.quit();
