import { once } from 'node:events';
import { existsSync } from 'node:fs';
import { join } from 'node:path';
import type { Command } from 'commander';
import {
  collect,
  defineCommand,
  interruption,
  print,
  settingsOf,
  wholeNumber,
  workspaceConfigOf,
  type CommonOptions,
} from '../command.ts';
import { simulators } from '../../simulators/on-demand.ts';

interface ServeOptions extends CommonOptions {
  port?: number;
  sandbox?: boolean;
  host?: string;
  allowHost?: string[];
}

function findRenderer(): string | undefined {
  // This file is two folders down in the source, and two or three in the build.
  const folders = ['../..', '../../..'].map((up) => join(import.meta.dirname, up, 'out', 'renderer'));
  return folders.find((folder) => existsSync(join(folder, 'index.html')));
}

async function serve(options: ServeOptions): Promise<void> {
  // Loaded late, so that other commands start without the HTTP stack.
  const { startServer } = await import('../../server/app.ts');
  const { platformLog } = await import('../../server/logging.ts');
  const { readPlatformSettings } = await import('../../server/settings/platform.ts');
  const settings = settingsOf(options);
  const { logLevel, ...platform } = readPlatformSettings(settings);
  const workspace = workspaceConfigOf(options, settings);
  settings.refuseUnknown();
  const { info, ...listeners } = platformLog(logLevel);
  const rendererDir = findRenderer();
  if (!rendererDir) info('The browser edition is not built, so only the API is served');

  const server = await startServer({
    simulators,
    ...{ ...platform, ...workspace, ...listeners, rendererDir },
    mode: 'platform',
    port: options.port ?? platform.port,
    host: options.host ?? platform.host,
    allowedHosts: options.allowHost ?? platform.allowedHosts,
    sandbox: options.sandbox ?? platform.sandbox,
  });
  const stopping = once(interruption(), 'abort');
  print(options, { json: { url: server.url }, text: `Portolan is at ${server.url}` });
  await stopping;
  info('Stopping');
  await server.close();
  info('Stopped');
}

export function serveCommand(): Command {
  return defineCommand('serve', 'Serve the API and the browser edition')
    .option('--port <n>', 'the port; 0 picks a free one (default: 8420)', wholeNumber('--port', 0, 65_535))
    .option('--host <address>', 'the address to listen on (default: 127.0.0.1)')
    .option('--allow-host <name>', 'a host name to answer to, such as that of a proxy in front; repeatable', collect)
    .option('--sandbox', 'allow simulated payments, and say so on every page')
    .action(serve);
}
