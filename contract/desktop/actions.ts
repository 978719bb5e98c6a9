import { z } from 'zod';
import type { Translated } from '../core/messages.ts';

export interface ActionInfo {
  label: Translated;
  /** An Electron accelerator. */
  keys?: string;
  macKeys?: string;
}

const actions = {
  newWindow: { label: { en: 'New window', zh: '新建窗口' }, keys: 'CmdOrCtrl+N' },
  duplicateWindow: {
    label: { en: 'Open this view in a new window', zh: '在新窗口中打开此视图' },
    keys: 'CmdOrCtrl+Shift+N',
  },
  importFiles: { label: { en: 'Import files…', zh: '导入文件…' }, keys: 'CmdOrCtrl+O' },
  bulkExport: { label: { en: 'Bulk export…', zh: '批量导出…' }, keys: 'CmdOrCtrl+Shift+E' },
  downloads: { label: { en: 'Downloads', zh: '下载' }, keys: 'CmdOrCtrl+J' },
  workspaces: { label: { en: 'Workspaces…', zh: '工作区…' }, keys: 'CmdOrCtrl+Shift+O' },
  openFolder: { label: { en: 'Open a workspace folder…', zh: '打开工作区文件夹…' } },
  connect: { label: { en: 'Connect to a platform…', zh: '连接到平台…' } },
  backUp: { label: { en: 'Back up this workspace…', zh: '备份此工作区…' } },
  restore: { label: { en: 'Restore a backup…', zh: '从备份恢复…' } },
  check: { label: { en: "Check this workspace's files", zh: '检查此工作区的文件' } },
  closeWindow: { label: { en: 'Close window', zh: '关闭窗口' }, keys: 'CmdOrCtrl+W' },
  quit: { label: { en: 'Quit Portolan', zh: '退出 Portolan' }, keys: 'CmdOrCtrl+Q' },
  find: { label: { en: 'Find in page…', zh: '在页面中查找…' }, keys: 'CmdOrCtrl+F' },
  copyLink: { label: { en: 'Copy a link to this view', zh: '复制此视图的链接' }, keys: 'CmdOrCtrl+Shift+L' },
  palette: { label: { en: 'Command palette…', zh: '命令面板…' }, keys: 'CmdOrCtrl+K' },
  back: { label: { en: 'Back', zh: '后退' }, keys: 'Alt+Left', macKeys: 'Cmd+[' },
  forward: { label: { en: 'Forward', zh: '前进' }, keys: 'Alt+Right', macKeys: 'Cmd+]' },
  reload: { label: { en: 'Reload', zh: '重新加载' }, keys: 'CmdOrCtrl+R' },
  zoomIn: { label: { en: 'Zoom in', zh: '放大' }, keys: 'CmdOrCtrl+=' },
  zoomOut: { label: { en: 'Zoom out', zh: '缩小' }, keys: 'CmdOrCtrl+-' },
  resetZoom: { label: { en: 'Actual size', zh: '实际大小' }, keys: 'CmdOrCtrl+0' },
  fullScreen: { label: { en: 'Full screen', zh: '全屏' }, keys: 'F11', macKeys: 'Ctrl+Cmd+F' },
  nextWindow: { label: { en: 'Next window', zh: '下一个窗口' }, keys: 'Ctrl+Tab' },
  tileWindows: { label: { en: 'Tile windows', zh: '平铺窗口' } },
  layouts: { label: { en: 'Save or open a layout…', zh: '保存或打开布局…' }, keys: 'CmdOrCtrl+Shift+S' },
  shortcuts: { label: { en: 'Keyboard shortcuts', zh: '键盘快捷键' }, keys: 'CmdOrCtrl+/' },
  showLog: { label: { en: 'Show the log file', zh: '显示日志文件' } },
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
