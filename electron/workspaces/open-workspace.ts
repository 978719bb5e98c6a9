import { isDeepStrictEqual } from 'node:util';
import { TOPICS } from '../../contract/core/events.ts';
import type { Connection, DesktopEvent, Workspace } from '../../contract/desktop/index.ts';
import type { Backend } from '../client/backend.ts';
import { EventFeed } from '../client/event-feed.ts';
import { ServerClient } from '../client/server-client.ts';
import { LocalServer } from './local-server.ts';
import { platformBackend } from './platform.ts';
import type { SignIn } from './sign-in.ts';

/** A workspace that windows or downloads are using: its server, its event stream and the state of both. */
export class OpenWorkspace {
  readonly client: ServerClient;
  connection: Connection;
  readonly #backend: Backend;
  readonly #feed: EventFeed;
  readonly #signIn: SignIn | undefined;
  readonly #tell: (event: DesktopEvent) => void;

  /** A platform has a `signIn`. `tell` reaches all of the workspace's windows, and `listening` follows each start of its event stream. */
  constructor(
    workspace: Workspace,
    signIn: SignIn | undefined,
    tell: (event: DesktopEvent) => void,
    listening: () => void,
  ) {
    this.#signIn = signIn;
    this.#tell = tell;
    this.connection = signIn ? { status: 'online' } : { status: 'starting', progress: null };
    const report = (connection: Connection): void => this.#setConnection(connection);
    this.#backend = signIn
      ? platformBackend(workspace.location, signIn, report)
      : new LocalServer(workspace, report, this.#userChanged);
    this.client = new ServerClient(this.#backend);
    this.#feed = new EventFeed(this.client, {
      changed: (topic) => tell({ type: 'changed', topic }),
      listening,
      alive: () => signIn?.extend(),
    });
    signIn?.on('userChanged', this.#userChanged).on('keptChanged', this.#keptChanged);
  }

  get tokenInMemoryOnly(): boolean {
    return this.#signIn?.inMemoryOnly ?? false;
  }

  reconnect(): void {
    this.#backend.retry();
    this.#feed.restart();
  }

  close(): Promise<void> {
    this.#signIn?.off('userChanged', this.#userChanged).off('keptChanged', this.#keptChanged);
    this.#feed.close();
    return this.#backend.close();
  }

  readonly #userChanged = (): void => {
    this.#feed.restart();
    this.#tell({ type: 'userChanged' });
  };

  readonly #keptChanged = (): void =>
    this.#tell({ type: 'state', change: { tokenInMemoryOnly: this.tokenInMemoryOnly } });

  #setConnection(connection: Connection): void {
    const before = this.connection;
    if (isDeepStrictEqual(before, connection)) return;
    this.connection = connection;
    this.#tell({ type: 'state', change: { connection } });
    if (before.status === 'online' && connection.status === 'offline') this.#feed.restart();
    // Whatever failed meanwhile is asked for again.
    if (before.status === 'offline' && connection.status === 'online') {
      for (const topic of TOPICS) this.#tell({ type: 'changed', topic });
    }
  }
}
