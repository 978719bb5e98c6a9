import { once } from 'node:events';
import { existsSync } from 'node:fs';
import { join } from 'node:path';
import type { Command } from 'commander';
import { collect, dataDirOf, defineCommand, interruption, print, wholeNumber, type CommonOptions } from '../command.ts';
import { warn } from '../terminal.ts';

interface ServeOptions extends CommonOptions {
  port: number;
  host?: string;
  allowHost?: string[];
}

function findRenderer(): string | undefined {
  // This file is two folders down in the source, and two or three in the build.
  const folders = ['../..', '../../..'].map((up) => join(import.meta.dirname, up, 'out', 'renderer'));
  return folders.find((folder) => existsSync(join(folder, 'index.html')));
}

export function serveCommand(): Command {
  return defineCommand('serve', 'Serve the API and the browser edition')
    .option('--port <n>', 'the port; 0 picks a free one', wholeNumber('--port', 0, 65_535), 8420)
    .option('--host <address>', 'the address to listen on (default: 127.0.0.1)')
    .option('--allow-host <name>', 'a host name to answer to, such as that of a proxy in front; repeatable', collect)
    .action(async (options: ServeOptions) => {
      // Loaded late, so that other commands start without the HTTP stack.
      const { startServer } = await import('../../server/app.ts');
      const { readEnvironment } = await import('../../server/environment.ts');
      const settings = readEnvironment(process.env);
      const rendererDir = findRenderer();
      if (!rendererDir) warn('The browser edition is not built, so only the API is served.');
      const { port, host, allowHost: allowedHosts } = options;
      const dataDir = dataDirOf(options);
      const server = await startServer({
        ...settings,
        mode: 'platform',
        dataDir,
        port,
        host,
        allowedHosts,
        rendererDir,
      });
      const stopping = once(interruption(), 'abort');
      print(options, { json: { url: server.url }, text: `Portolan is at ${server.url}` });
      await stopping;
      await server.close();
    });
}
