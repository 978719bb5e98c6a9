import { session, type Session } from 'electron';
import { API_BASE } from '../../contract/core/call.ts';
import { APP_ORIGIN } from '../addresses.ts';
import { APP_SCHEME } from '../schemes.ts';
import type { WorkspacePool } from '../workspaces/pool.ts';
import { passOn } from './api.ts';
import { OFFERED_BASE, OfferedFiles } from './offered-files.ts';
import { DEV_SERVER, servePage } from './pages.ts';

const OWN_ADDRESSES = [`${APP_ORIGIN}/`, `blob:${APP_ORIGIN}/`, 'data:', 'devtools:'];
if (DEV_SERVER) OWN_ADDRESSES.push(`ws://${DEV_SERVER.host}/`);

/** One session for each workspace, whose pages can reach the app's files and that workspace's server, and no more. */
export class Sessions {
  readonly offeredFiles = new OfferedFiles();
  readonly #pool: WorkspacePool;

  constructor(pool: WorkspacePool) {
    this.#pool = pool;
  }

  /** Without an id, the welcome window's. */
  of(workspaceId: string | undefined): Session {
    const own = session.fromPartition(workspaceId ? `persist:workspace-${workspaceId}` : 'welcome');
    if (own.protocol.isProtocolHandled(APP_SCHEME)) return own;
    own.protocol.handle(APP_SCHEME, (request) => {
      const { pathname } = new URL(request.url);
      if (pathname.startsWith(`${API_BASE}/`)) return passOn(this.#pool.find(workspaceId ?? '')?.client, request);
      return pathname.startsWith(OFFERED_BASE) ? this.offeredFiles.serve(pathname) : servePage(request);
    });
    own.webRequest.onBeforeRequest(({ url }, answer) =>
      answer({ cancel: !OWN_ADDRESSES.some((start) => url.startsWith(start)) }),
    );
    return own;
  }
}
