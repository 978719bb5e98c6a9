import { app, Menu, type MenuItemConstructorOptions } from 'electron';
import { LOCALES, type Locale } from '../contract/core/messages.ts';
import { ACTIONS, keysOf, type Action, type Preferences } from '../contract/desktop/index.ts';
import { TEXTS } from '../contract/texts/index.ts';
import { runAction } from './actions.ts';
import { showFailure } from './notices.ts';
import { openTargets } from './opening.ts';
import { preferencesOf } from './preferences.ts';
import type { Services } from './services.ts';
import { text, type TextName } from './texts.ts';

type Item = MenuItemConstructorOptions;

const IS_MAC = process.platform === 'darwin';
/** Keys that work as they do in a browser, and that the menu does not show. */
const OTHER_KEYS: [Action, string][] = [
  ['zoomIn', 'CmdOrCtrl+Plus'],
  ['zoomIn', 'CmdOrCtrl+numadd'],
  ['zoomOut', 'CmdOrCtrl+numsub'],
  ['resetZoom', 'CmdOrCtrl+num0'],
  ['reload', 'F5'],
];

export const SEPARATOR: Item = { type: 'separator' };

export function roleItem(role: TextName & Item['role'], locale: Locale): Item {
  return { role, label: text(role, locale) };
}

async function choose(
  services: Services,
  action: Action,
  focused: Parameters<NonNullable<Item['click']>>[1],
): Promise<void> {
  const { windows } = services;
  if (action === 'quit') {
    app.quit();
    return;
  }
  // On macOS the menu is also there with no window, and over a controlled one.
  if (focused?.isModal()) {
    if (action === 'closeWindow') focused.close();
    return;
  }
  if (windows.all.length === 0) {
    if (action !== 'closeWindow') await openTargets(services, []);
    if (action === 'newWindow') return;
  }
  const window = windows.latest(({ native }) => native === focused) ?? windows.latest();
  if (window) await runAction(services, action, window).catch((error: unknown) => showFailure(window, error));
}

export function actionItem(services: Services, action: Action, locale: Locale): Item {
  return {
    id: action,
    label: ACTIONS[action].label[locale],
    accelerator: keysOf(action, process.platform),
    click: (_item, focused) => void choose(services, action, focused),
  };
}

function preferenceMenus({ settings }: Services): Item[] {
  const current = preferencesOf(settings);
  const option = <Key extends keyof Preferences>(key: Key, value: Preferences[Key], label: string): Item => ({
    id: `${key}-${value}`,
    type: 'radio',
    label,
    checked: current[key] === value,
    click: () => settings.set('preferences', { ...current, [key]: value }),
  });
  const themes = ['light', 'dark', 'system'] as const;
  const { locale } = current;
  return [
    {
      label: text('language', locale),
      submenu: LOCALES.map((one) => option('locale', one, TEXTS.common.languageName[one])),
    },
    { label: text('theme', locale), submenu: themes.map((one) => option('theme', one, text(one, locale))) },
  ];
}

/** Builds the application menu in the present language. */
export function installMenu(services: Services): void {
  const { locale } = preferencesOf(services.settings);
  const actions = (...names: Action[]): Item[] => names.map((name) => actionItem(services, name, locale));
  const roles = (...names: (TextName & Item['role'])[]): Item[] => names.map((name) => roleItem(name, locale));
  const menu = (label: string, ...groups: Item[][]): Item => ({
    label,
    submenu: groups.flatMap((group) => (group.length > 0 ? [SEPARATOR, ...group] : [])).slice(1),
  });
  const title = (name: TextName): string => text(name, locale).replace(IS_MAC ? /\(&\w\)|&/ : /^$/, '');
  const otherKeys = OTHER_KEYS.map(([action, accelerator]): Item => ({
    ...actionItem(services, action, locale),
    id: accelerator,
    accelerator,
    visible: false,
  }));

  const template: Item[] = [
    ...(IS_MAC
      ? [menu(app.name, roles('about'), roles('services'), roles('hide', 'hideOthers'), actions('quit'))]
      : []),
    menu(
      title('file'),
      actions('newWindow', 'duplicateWindow'),
      actions('importFiles', 'bulkExport', 'downloads'),
      actions('workspaces', 'openFolder', 'connect'),
      actions('backUp', 'restore', 'check'),
      IS_MAC ? actions('closeWindow') : actions('closeWindow', 'quit'),
    ),
    menu(title('edit'), roles('undo', 'redo'), roles('cut', 'copy', 'paste', 'selectAll'), actions('find', 'copyLink')),
    menu(
      title('view'),
      actions('palette'),
      actions('back', 'forward', 'reload'),
      [...actions('zoomIn', 'zoomOut', 'resetZoom', 'fullScreen'), ...otherKeys],
      preferenceMenus(services),
      app.isPackaged ? [] : roles('toggleDevTools'),
    ),
    {
      ...menu(title('window'), roles('minimize'), actions('nextWindow', 'tileWindows', 'layouts')),
      ...(IS_MAC && { role: 'window' }),
    },
    { ...menu(title('help'), actions('shortcuts', 'showLog'), IS_MAC ? [] : roles('about')), role: 'help' },
  ];
  Menu.setApplicationMenu(Menu.buildFromTemplate(template));
}
