import { join } from 'node:path';
import { BrowserWindow, nativeTheme, type Rectangle, type Session } from 'electron';
import { CHANNELS, type DesktopEvent, type LinkGroup, type Workspace } from '../../contract/desktop/index.ts';
import icon from '../../resources/icon.png?asset';
import { APP_ORIGIN, isSignInPage, pagePathOf, withoutLocale } from '../addresses.ts';
import { openExternally } from '../external.ts';
import { LOCKED_DOWN } from '../hardening.ts';
import { log } from '../log.ts';
import type { SavedWindow } from '../settings.ts';
import { MIN_SIZE } from './bounds.ts';

const PRELOAD = join(import.meta.dirname, '..', 'preload', 'index.cjs');
const CANVAS = { light: '#f2f4f7', dark: '#0f131a' };
const CRASH_LOOP_MS = 10_000;
/** In megabytes. Left to itself, V8 keeps so much room for new objects that a window pauses to clear it, and never gives it back. */
const SMALL_NURSERY = '--js-flags=--max-semi-space-size=4';

export interface AppWindowOptions {
  /** `null` for the welcome window. */
  workspace: Workspace | null;
  session: Session;
  path: string;
  bounds: Rectangle;
  maximized: boolean;
  linkGroup: LinkGroup | null;
  /** The page asks for another window. */
  onOpen: (path: string) => void;
  /** Something changed that a restart should bring back. */
  onChange: () => void;
}

/** One window of the app. It belongs to one workspace for life, since its session does. */
export class AppWindow {
  readonly native: BrowserWindow;
  readonly workspace: Workspace | null;
  linkGroup: LinkGroup | null;
  /** Without a locale prefix, and never a sign-in page. */
  path = '/';
  #unsent: DesktopEvent[] | null = [];
  #lastCrash = 0;

  constructor(options: AppWindowOptions) {
    const { workspace, session, path, bounds, maximized, linkGroup } = options;
    this.workspace = workspace;
    this.linkGroup = linkGroup;
    this.#visited(path);
    this.native = new BrowserWindow({
      ...bounds,
      minWidth: MIN_SIZE.width,
      minHeight: MIN_SIZE.height,
      title: 'Portolan',
      ...(process.platform === 'linux' && { icon }),
      backgroundColor: nativeTheme.shouldUseDarkColors ? CANVAS.dark : CANVAS.light,
      webPreferences: { ...LOCKED_DOWN, session, preload: PRELOAD, additionalArguments: [SMALL_NURSERY] },
    });
    if (maximized) this.native.maximize();
    this.#guardNavigation(options);
    this.#follow(options);
    this.native.loadURL(APP_ORIGIN + path).catch(() => undefined);
  }

  /** Waits, if need be, until the page listens. */
  send(event: DesktopEvent): void {
    if (this.#unsent) this.#unsent.push(event);
    else if (!this.native.isDestroyed()) this.native.webContents.send(CHANNELS.event, event);
  }

  /** The page has asked for the state as it is now, so older changes to it are of no use. */
  pageListens(): void {
    const unsent = this.#unsent ?? [];
    this.#unsent = null;
    for (const event of unsent) if (event.type !== 'state') this.send(event);
  }

  focus(): void {
    if (this.native.isMinimized()) this.native.restore();
    this.native.focus();
  }

  saved(): SavedWindow[] {
    const { workspace, path, linkGroup, native } = this;
    if (!workspace || native.isDestroyed()) return [];
    const place = { bounds: native.getNormalBounds(), maximized: native.isMaximized() };
    return [{ workspaceId: workspace.id, path, linkGroup, ...place }];
  }

  #visited(path: string | undefined): void {
    if (path !== undefined && !isSignInPage(path)) this.path = withoutLocale(path);
  }

  #guardNavigation({ onOpen }: AppWindowOptions): void {
    const { webContents } = this.native;
    webContents.on('will-navigate', (event) => {
      if (pagePathOf(event.url) !== undefined) return;
      event.preventDefault();
      openExternally(event.url);
    });
    webContents.setWindowOpenHandler(({ url }) => {
      const path = pagePathOf(url);
      if (path === undefined) openExternally(url);
      else onOpen(path);
      return { action: 'deny' };
    });
  }

  #follow({ onChange }: AppWindowOptions): void {
    const { native, workspace } = this;
    const { webContents } = native;
    const navigated = (_event: unknown, url: string): void => {
      this.#visited(pagePathOf(url));
      onChange();
    };
    webContents.on('did-navigate', navigated).on('did-navigate-in-page', navigated);
    native.on('move', onChange).on('resize', onChange).on('blur', onChange);

    native.on('page-title-updated', (event, title) => {
      event.preventDefault();
      native.setTitle(workspace?.name ? `${title} (${workspace.name})` : title);
    });
    native.on('app-command', (_event, command) => {
      if (command === 'browser-backward') webContents.navigationHistory.goBack();
      if (command === 'browser-forward') webContents.navigationHistory.goForward();
    });
    webContents.on('console-message', ({ level, message }) => {
      if (level === 'error') log.error('Page:', message);
    });
    webContents.on('render-process-gone', (_event, { reason }) => {
      log.error(`A page ended: ${reason}`);
      const isLoop = Date.now() - this.#lastCrash < CRASH_LOOP_MS;
      this.#lastCrash = Date.now();
      if (reason !== 'clean-exit' && !isLoop) setImmediate(() => !native.isDestroyed() && webContents.reload());
    });
  }
}
