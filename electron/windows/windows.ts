import { EventEmitter } from 'node:events';
import { screen, type Rectangle } from 'electron';
import type { DesktopEvent, Workspace } from '../../contract/desktop/index.ts';
import type { Sessions } from '../protocol/sessions.ts';
import type { SavedWindow } from '../settings.ts';
import type { WorkspacePool } from '../workspaces/pool.ts';
import { AppWindow } from './app-window.ts';
import { cascadeFrom, centredIn, fitToScreens, tileOf } from './bounds.ts';

export const HOME_PATH = '/my-database';
const WELCOME_SIZE = { width: 980, height: 680 };

export type Placement = Partial<Omit<SavedWindow, 'workspaceId'>>;

function onScreen(bounds: Rectangle): Rectangle {
  return fitToScreens(bounds, [
    screen.getPrimaryDisplay().workArea,
    ...screen.getAllDisplays().map(({ workArea }) => workArea),
  ]);
}

/** The open windows. */
export class Windows extends EventEmitter<{ opened: [AppWindow]; changed: [] }> {
  readonly #pool: WorkspacePool;
  readonly #sessions: Sessions;
  #all: AppWindow[] = [];
  #byRecency: AppWindow[] = [];

  constructor(pool: WorkspacePool, sessions: Sessions) {
    super();
    this.#pool = pool;
    this.#sessions = sessions;
    pool.on('event', (workspaceId, event) => {
      for (const window of this.of(workspaceId)) window.send(event);
    });
  }

  /** In the order of opening. */
  get all(): readonly AppWindow[] {
    return this.#all;
  }

  /** The one that was in front last, of those that match. */
  latest(matches: (window: AppWindow) => boolean = () => true): AppWindow | undefined {
    return this.#byRecency.find(matches);
  }

  of(workspaceId: string): AppWindow[] {
    return this.#all.filter(({ workspace }) => workspace?.id === workspaceId);
  }

  tellAll(event: DesktopEvent): void {
    for (const window of this.#all) window.send(event);
  }

  /** Without a workspace, the welcome window. */
  open(workspace: Workspace | null, placement: Placement = {}): AppWindow {
    const { path = HOME_PATH, bounds = this.#nextBounds(workspace), maximized = false, linkGroup = null } = placement;
    const lease = workspace && this.#pool.hold(workspace);
    const window: AppWindow = new AppWindow({
      workspace,
      session: this.#sessions.of(workspace?.id),
      path,
      bounds: onScreen(bounds),
      maximized,
      linkGroup,
      onOpen: (wanted) => this.openBeside(window, wanted),
      onChange: () => this.emit('changed'),
    });
    this.#all = [...this.#all, window];
    const toFront = (): void => {
      this.#byRecency = [window, ...this.#byRecency.filter((other) => other !== window)];
    };
    toFront();
    window.native.on('focus', toFront).once('closed', () => {
      this.#all = this.#all.filter((other) => other !== window);
      this.#byRecency = this.#byRecency.filter((other) => other !== window);
      lease?.release();
      this.emit('changed');
    });
    this.emit('opened', window);
    this.emit('changed');
    if (workspace) this.#closeWelcome();
    return window;
  }

  openBeside(window: AppWindow, path?: string): void {
    if (window.workspace) this.open(window.workspace, { path, bounds: cascadeFrom(window.native.getNormalBounds()) });
  }

  /** Shows another workspace where this window is. */
  switchTo(window: AppWindow, workspace: Workspace, path?: string): void {
    if (window.workspace?.id === workspace.id) {
      window.send({ type: 'navigate', path: path ?? HOME_PATH });
      return;
    }
    const [place] = window.saved();
    this.open(workspace, { ...place, path, linkGroup: null });
    if (place) window.native.close();
  }

  /** Brings the workspace's latest window forward and to the page, or opens one there. */
  reveal(workspace: Workspace, path: string): AppWindow {
    const window = this.latest((candidate) => candidate.workspace?.id === workspace.id);
    if (!window) return this.open(workspace, { path });
    window.send({ type: 'navigate', path });
    window.focus();
    return window;
  }

  focusNext(window: AppWindow): void {
    this.#all[(this.#all.indexOf(window) + 1) % this.#all.length]?.focus();
  }

  /** Tiles the windows of each screen over that screen. */
  tile(): void {
    const visible = this.#all.map(({ native }) => native).filter((native) => !native.isMinimized());
    const byScreen = Map.groupBy(visible, (native) => screen.getDisplayMatching(native.getBounds()).id);
    for (const { id, workArea } of screen.getAllDisplays()) {
      byScreen.get(id)?.forEach((native, index, { length }) => {
        native.unmaximize();
        native.setBounds(tileOf(index, length, workArea));
      });
    }
  }

  #closeWelcome(): void {
    // After the answer to its command has left.
    setImmediate(() => this.#all.find(({ workspace }) => !workspace)?.native.close());
  }

  #nextBounds(workspace: Workspace | null): Rectangle {
    const last = this.latest((window) => window.workspace !== null);
    if (last && workspace) return cascadeFrom(last.native.getNormalBounds());
    return centredIn(screen.getPrimaryDisplay().workArea, workspace ? undefined : WELCOME_SIZE);
  }
}
