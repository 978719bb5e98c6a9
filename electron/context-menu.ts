import { clipboard, Menu, type ContextMenuParams, type MenuItemConstructorOptions } from 'electron';
import type { Locale } from '../contract/core/messages.ts';
import { pagePathOf } from './addresses.ts';
import { linkTo } from './deep-links.ts';
import { openExternally } from './external.ts';
import { actionItem, roleItem, SEPARATOR } from './menu.ts';
import { localeOf } from './preferences.ts';
import type { Services } from './services.ts';
import { text } from './texts.ts';
import type { AppWindow } from './windows/app-window.ts';

type Item = MenuItemConstructorOptions;

function editItems({ isEditable, selectionText, editFlags }: ContextMenuParams, locale: Locale): Item[] {
  if (!isEditable) return selectionText ? [roleItem('copy', locale)] : [];
  return [
    { ...roleItem('cut', locale), enabled: editFlags.canCut },
    { ...roleItem('copy', locale), enabled: editFlags.canCopy },
    { ...roleItem('paste', locale), enabled: editFlags.canPaste },
    roleItem('selectAll', locale),
  ];
}

function linkItems({ windows }: Services, window: AppWindow, url: string, locale: Locale): Item[] {
  if (!url || !window.workspace) return [];
  const path = pagePathOf(url);
  const link = path === undefined ? url : linkTo(window.workspace, path);
  return [
    path === undefined
      ? { label: text('openInBrowser', locale), click: () => openExternally(url) }
      : { label: text('openLinkInWindow', locale), click: () => windows.openBeside(window, path) },
    { label: text('copyLink', locale), click: () => void clipboard.writeText(link) },
  ];
}

function pageItems(services: Services, window: AppWindow, locale: Locale): Item[] {
  if (!window.workspace) return [];
  const history = window.native.webContents.navigationHistory;
  return [
    { ...actionItem(services, 'back', locale), enabled: history.canGoBack() },
    { ...actionItem(services, 'forward', locale), enabled: history.canGoForward() },
    actionItem(services, 'duplicateWindow', locale),
    actionItem(services, 'copyLink', locale),
  ];
}

export function addContextMenu(services: Services, window: AppWindow): void {
  window.native.webContents.on('context-menu', (_event, params) => {
    const locale = localeOf(services.settings);
    const groups = [
      linkItems(services, window, params.linkURL, locale),
      editItems(params, locale),
      params.isEditable ? [] : pageItems(services, window, locale),
    ];
    const items = groups.flatMap((group) => (group.length > 0 ? [SEPARATOR, ...group] : [])).slice(1);
    if (items.length > 0) Menu.buildFromTemplate(items).popup({ window: window.native });
  });
}
