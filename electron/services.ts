import { DownloadQueue } from './downloads/queue.ts';
import { Sessions } from './protocol/sessions.ts';
import { Settings } from './settings.ts';
import { Layouts } from './windows/layouts.ts';
import { LinkGroups } from './windows/link-groups.ts';
import { Windows } from './windows/windows.ts';
import { WorkspacePool } from './workspaces/pool.ts';
import { WorkspaceRegistry } from './workspaces/registry.ts';

/** The long-lived parts of the main process. */
export interface Services {
  settings: Settings;
  registry: WorkspaceRegistry;
  pool: WorkspacePool;
  sessions: Sessions;
  windows: Windows;
  layouts: Layouts;
  linkGroups: LinkGroups;
  downloads: DownloadQueue;
}

export function createServices(): Services {
  const settings = new Settings();
  const registry = new WorkspaceRegistry(settings);
  const pool = new WorkspacePool();
  const sessions = new Sessions(pool);
  const windows = new Windows(pool, sessions);
  const downloads = new DownloadQueue({
    stored: settings.get('downloads'),
    connect(workspaceId) {
      const { open, release } = pool.hold(registry.get(workspaceId));
      return { client: open.client, release };
    },
  });
  const layouts = new Layouts(settings, registry, windows);
  return { settings, registry, pool, sessions, windows, layouts, linkGroups: new LinkGroups(windows), downloads };
}
