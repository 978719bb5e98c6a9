import { app, clipboard, dialog, shell } from 'electron';
import { message } from '../contract/catalogue.ts';
import { ACTIONS, type Action, type Panel } from '../contract/desktop/index.ts';
import { linkTo } from './deep-links.ts';
import { LOG_FILE } from './log.ts';
import { backUpWorkspace, checkWorkspace, restoreBackup } from './maintenance.ts';
import { importFiles } from './opening.ts';
import { localeOf } from './preferences.ts';
import type { Services } from './services.ts';
import { ZOOM_LEVELS } from './settings.ts';
import { text } from './texts.ts';
import type { AppWindow } from './windows/app-window.ts';

const TRADE_FILES = ['csv', 'tsv', 'txt', 'xlsx', 'xls', 'xlsb', 'ods', 'parquet', 'json', 'zip', 'gz'];

type Performer = (services: Services, window: AppWindow) => unknown;

const panel =
  (name: Panel): Performer =>
  (_services, window) =>
    window.send({ type: 'panel', panel: name });

/** One zoom for the app, since Chromium shares it among a session's windows anyway. */
export function zoomBy({ settings }: Services, steps: number): void {
  const { min, max, step } = ZOOM_LEVELS;
  settings.set('zoomLevel', Math.min(max, Math.max(min, settings.get('zoomLevel') + steps * step)));
}

const PERFORMERS: Record<Action, Performer> = {
  newWindow: ({ windows }, window) => windows.openBeside(window),
  duplicateWindow: ({ windows }, window) => windows.openBeside(window, window.path),
  async importFiles(services, window) {
    const locale = localeOf(services.settings);
    const { filePaths } = await dialog.showOpenDialog(window.native, {
      properties: ['openFile', 'multiSelections'],
      filters: [
        { name: text('tradeFiles', locale), extensions: TRADE_FILES },
        { name: text('allFiles', locale), extensions: ['*'] },
      ],
    });
    await importFiles(services, filePaths, window);
  },
  async openFolder({ settings, registry, windows }, window) {
    const { filePaths } = await dialog.showOpenDialog(window.native, {
      title: ACTIONS.openFolder.label[localeOf(settings)],
      properties: ['openDirectory', 'createDirectory'],
    });
    if (filePaths[0]) windows.open(await registry.addFolder(filePaths[0]));
  },
  async copyLink(_services, window) {
    if (!window.workspace) return;
    await clipboard.writeText(linkTo(window.workspace, window.path));
    window.send({ type: 'notice', message: message('linkCopied'), intent: 'success' });
  },
  bulkExport: (_services, window) => window.send({ type: 'navigate', path: '/my-database/bulk-export' }),
  backUp: backUpWorkspace,
  restore: restoreBackup,
  check: checkWorkspace,
  downloads: panel('downloads'),
  workspaces: panel('workspaces'),
  connect: panel('connect'),
  find: panel('find'),
  palette: panel('palette'),
  layouts: panel('layouts'),
  shortcuts: panel('shortcuts'),
  closeWindow: (_services, { native }) => native.close(),
  quit: () => app.quit(),
  back: (_services, { native }) => native.webContents.navigationHistory.goBack(),
  forward: (_services, { native }) => native.webContents.navigationHistory.goForward(),
  reload: (_services, { native }) => native.webContents.reload(),
  zoomIn: (services) => zoomBy(services, 1),
  zoomOut: (services) => zoomBy(services, -1),
  resetZoom: ({ settings }) => settings.set('zoomLevel', 0),
  fullScreen: (_services, { native }) => native.setFullScreen(!native.isFullScreen()),
  nextWindow: ({ windows }, window) => windows.focusNext(window),
  tileWindows: ({ windows }) => windows.tile(),
  showLog: () => shell.showItemInFolder(LOG_FILE),
};

export async function runAction(services: Services, action: Action, window: AppWindow): Promise<void> {
  await PERFORMERS[action](services, window);
}
