import { fillPlaceholders, type Locale, type MessageParams, type Translated } from '../contract/core/messages.ts';

/** The words of native menus and dialogs. */
const TEXTS = {
  file: { en: '&File', zh: '文件(&F)' },
  edit: { en: '&Edit', zh: '编辑(&E)' },
  view: { en: '&View', zh: '视图(&V)' },
  window: { en: '&Window', zh: '窗口(&W)' },
  help: { en: '&Help', zh: '帮助(&H)' },
  undo: { en: 'Undo', zh: '撤销' },
  redo: { en: 'Redo', zh: '重做' },
  cut: { en: 'Cut', zh: '剪切' },
  copy: { en: 'Copy', zh: '复制' },
  paste: { en: 'Paste', zh: '粘贴' },
  selectAll: { en: 'Select all', zh: '全选' },
  minimize: { en: 'Minimize', zh: '最小化' },
  about: { en: 'About Portolan', zh: '关于 Portolan' },
  hide: { en: 'Hide Portolan', zh: '隐藏 Portolan' },
  hideOthers: { en: 'Hide others', zh: '隐藏其他' },
  services: { en: 'Services', zh: '服务' },
  toggleDevTools: { en: 'Developer tools', zh: '开发者工具' },
  language: { en: 'Language', zh: '语言' },
  theme: { en: 'Theme', zh: '主题' },
  light: { en: 'Light', zh: '浅色' },
  dark: { en: 'Dark', zh: '深色' },
  system: { en: 'Same as the system', zh: '跟随系统' },
  openLinkInWindow: { en: 'Open in a new window', zh: '在新窗口中打开' },
  openInBrowser: { en: 'Open in my browser', zh: '在浏览器中打开' },
  copyLink: { en: 'Copy the link', zh: '复制链接' },
  cancel: { en: 'Cancel', zh: '取消' },
  tradeFiles: { en: 'Trade data', zh: '贸易数据' },
  backups: { en: 'Backups', zh: '备份' },
  allFiles: { en: 'All files', zh: '所有文件' },
  chooseExportFolder: { en: 'Choose a folder for the files', zh: '选择保存文件的文件夹' },
  replaceQuestion: { en: '{{name}} already exists. Replace it?', zh: '{{name}} 已存在，是否替换？' },
  replace: { en: 'Replace', zh: '替换' },
  quitQuestion: { en: 'Downloads are still running. Quit now?', zh: '仍有下载正在进行，是否立即退出？' },
  quitDetail: {
    en: 'Unfinished: {{files}}. If you quit, you can resume from Downloads at the next start.',
    zh: '未完成：{{files}} 个。退出后，可在下次启动时从“下载”中继续。',
  },
  quitNow: { en: 'Quit now', zh: '立即退出' },
  keepDownloading: { en: 'Keep downloading', zh: '继续下载' },
  connectQuestion: { en: 'Connect to {{address}}?', zh: '是否连接到 {{address}}？' },
  connectDetail: {
    en: 'This link leads to a platform that you have not used here before.',
    zh: '此链接指向一个您尚未在此使用过的平台。',
  },
  connect: { en: 'Connect', zh: '连接' },
  continueInBrowser: { en: 'Continue in my browser', zh: '在我的浏览器中继续' },
  pageFailed: { en: 'This page did not load ({{reason}}).', zh: '页面加载失败（{{reason}}）。' },
  returnToApp: { en: 'You can close this tab and go back to Portolan.', zh: '您可以关闭此标签页，返回 Portolan。' },
  pageBlocked: { en: 'Blocked: {{address}} is not encrypted.', zh: '已阻止：{{address}} 未加密。' },
} satisfies Record<string, Translated>;

export type TextName = keyof typeof TEXTS;

export function text(name: TextName, locale: Locale, params: MessageParams = {}): string {
  return fillPlaceholders(TEXTS[name][locale], params);
}
