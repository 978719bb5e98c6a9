import { z } from 'zod';
import type { Translated } from '../core/messages.ts';
import { TEXTS } from '../texts/index.ts';

export interface ActionInfo {
  label: Translated;
  /** An Electron accelerator. */
  keys?: string;
  macKeys?: string;
}

const actions = {
  newWindow: { label: TEXTS.desktop.actions.newWindow, keys: 'CmdOrCtrl+N' },
  duplicateWindow: { label: TEXTS.desktop.actions.duplicateWindow, keys: 'CmdOrCtrl+Shift+N' },
  importFiles: { label: TEXTS.desktop.actions.importFiles, keys: 'CmdOrCtrl+O' },
  bulkExport: { label: TEXTS.desktop.actions.bulkExport, keys: 'CmdOrCtrl+Shift+E' },
  downloads: { label: TEXTS.desktop.actions.downloads, keys: 'CmdOrCtrl+J' },
  workspaces: { label: TEXTS.desktop.actions.workspaces, keys: 'CmdOrCtrl+Shift+O' },
  openFolder: { label: TEXTS.desktop.actions.openFolder },
  connect: { label: TEXTS.desktop.actions.connect },
  backUp: { label: TEXTS.desktop.actions.backUp },
  restore: { label: TEXTS.desktop.actions.restore },
  check: { label: TEXTS.desktop.actions.check },
  closeWindow: { label: TEXTS.desktop.actions.closeWindow, keys: 'CmdOrCtrl+W' },
  quit: { label: TEXTS.desktop.actions.quit, keys: 'CmdOrCtrl+Q' },
  find: { label: TEXTS.desktop.actions.find, keys: 'CmdOrCtrl+F' },
  copyLink: { label: TEXTS.desktop.actions.copyLink, keys: 'CmdOrCtrl+Shift+L' },
  palette: { label: TEXTS.desktop.actions.palette, keys: 'CmdOrCtrl+K' },
  back: { label: TEXTS.desktop.actions.back, keys: 'Alt+Left', macKeys: 'Cmd+[' },
  forward: { label: TEXTS.desktop.actions.forward, keys: 'Alt+Right', macKeys: 'Cmd+]' },
  reload: { label: TEXTS.desktop.actions.reload, keys: 'CmdOrCtrl+R' },
  zoomIn: { label: TEXTS.desktop.actions.zoomIn, keys: 'CmdOrCtrl+=' },
  zoomOut: { label: TEXTS.desktop.actions.zoomOut, keys: 'CmdOrCtrl+-' },
  resetZoom: { label: TEXTS.desktop.actions.resetZoom, keys: 'CmdOrCtrl+0' },
  fullScreen: { label: TEXTS.desktop.actions.fullScreen, keys: 'F11', macKeys: 'Ctrl+Cmd+F' },
  nextWindow: { label: TEXTS.desktop.actions.nextWindow, keys: 'Ctrl+Tab' },
  tileWindows: { label: TEXTS.desktop.actions.tileWindows },
  layouts: { label: TEXTS.desktop.actions.layouts, keys: 'CmdOrCtrl+Shift+S' },
  shortcuts: { label: TEXTS.desktop.actions.shortcuts, keys: 'CmdOrCtrl+/' },
  showLog: { label: TEXTS.desktop.actions.showLog },
} satisfies Record<string, ActionInfo>;

export type Action = keyof typeof actions;

/** The application menu, the command palette and the shortcut list are all made from this table. */
export const ACTIONS: Record<Action, ActionInfo> = actions;
export const ACTION_NAMES = Object.keys(actions) as Action[];
export const actionSchema = z.enum(ACTION_NAMES);

export function keysOf(action: Action, os: string): string | undefined {
  const { keys, macKeys } = ACTIONS[action];
  return os === 'darwin' ? (macKeys ?? keys) : keys;
}
