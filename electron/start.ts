import { app } from 'electron';
import { z } from 'zod';
import { followAlerts } from './alerts.ts';
import { followDownloads } from './download-feedback.ts';
import { listenToPages } from './ipc.ts';
import { log } from './log.ts';
import { openTargets } from './opening.ts';
import { followProxyChallenges } from './proxy.ts';
import { guardQuitting } from './quitting.ts';
import { LINK_SCHEME } from './schemes.ts';
import { createServices, type Services } from './services.ts';
import { followSettings } from './state.ts';
import { followUpdates } from './updates.ts';
import { addContextMenu } from './context-menu.ts';

const askedSchema = z.object({ targets: z.array(z.string()) }).catch({ targets: [] });

function startServices(): Services {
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

/** Starts all but the windows. What it gives opens those, with the `targets` of a start of the app, first or not. */
export function start(): (asked: unknown) => void {
  process.on('uncaughtException', (error) => log.error('Uncaught', error));
  process.on('unhandledRejection', (error) => log.error('Unhandled', error));
  const services = startServices();
  return (asked) => void openTargets(services, askedSchema.parse(asked).targets);
}
