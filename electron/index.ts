import { app } from 'electron';
import { z } from 'zod';
import { profileDir } from '../contract/platform/system/paths.ts';
import { followAlerts } from './alerts.ts';
import { LINK_SCHEME } from './deep-links.ts';
import { followDownloads } from './download-feedback.ts';
import { hardenApp } from './hardening.ts';
import { listenToPages } from './ipc.ts';
import { log } from './log.ts';
import { openTargets, targetsOf } from './opening.ts';
import { registerAppScheme } from './protocol/sessions.ts';
import { followProxyChallenges } from './proxy.ts';
import { guardQuitting } from './quitting.ts';
import { createServices, type Services } from './services.ts';
import { followSettings } from './state.ts';
import { followUpdates } from './updates.ts';
import { addContextMenu } from './context-menu.ts';

const APP_ID = 'app.portolan.desktop';
const secondStartSchema = z.object({ targets: z.array(z.string()) }).catch({ targets: [] });

function start(): Services {
  log.info(`Portolan ${app.getVersion()} on Electron ${process.versions.electron}, ${process.platform}`);
  const services = createServices();
  followSettings(services);
  followDownloads(services);
  followAlerts(services);
  followProxyChallenges(services);
  listenToPages(services);
  guardQuitting(services);
  services.windows.on('opened', (window) => addContextMenu(services, window));
  followUpdates(services).catch((error: unknown) => log.error('Cannot look for updates', error));
  // On Linux the package's desktop file claims the links.
  if (app.isPackaged && process.platform !== 'linux') app.setAsDefaultProtocolClient(LINK_SCHEME);
  return services;
}

function run(targets: string[]): void {
  process.on('uncaughtException', (error) => log.error('Uncaught', error));
  process.on('unhandledRejection', (error) => log.error('Unhandled', error));
  if (process.platform === 'win32') app.setAppUserModelId(APP_ID);
  registerAppScheme();
  hardenApp();

  const started = app.whenReady().then(start);
  started.catch((error: unknown) => {
    log.error('Cannot start', error);
    app.exit(1);
  });
  const open = (wanted: string[]): void => void started.then((services) => openTargets(services, wanted));
  const openOne = (event: Electron.Event, target: string): void => {
    event.preventDefault();
    open([target]);
  };
  open(targets);
  app.on('second-instance', (_event, _argv, _folder, data) => open(secondStartSchema.parse(data).targets));
  app.on('open-file', openOne).on('open-url', openOne);
  app.on('activate', () => open([]));
}

app.setPath('userData', profileDir());
const targets = targetsOf(process.argv, process.cwd());
if (app.requestSingleInstanceLock({ targets })) run(targets);
else app.quit();
