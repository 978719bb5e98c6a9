import { clipboard, dialog, shell } from 'electron';
import { AppError } from '../contract/catalogue.ts';
import type { CommandName, CommandOutput, ParsedCommandInput, Workspace } from '../contract/desktop/index.ts';
import { runAction } from './actions.ts';
import { APP_ORIGIN, pagePathOf, parseSecureAddress } from './addresses.ts';
import { redirectDownload, saveExport, saveExports, saveFile, savePdf } from './saving.ts';
import { proxyLogins } from './client/proxy-logins.ts';
import { copyPicture, copyTable } from './clipboard.ts';
import { localeOf, preferencesOf } from './preferences.ts';
import type { Services } from './services.ts';
import { signInWithSso } from './single-sign-on.ts';
import { cancelStatement, exportStatement, runStatement } from './statements.ts';
import type { AppWindow } from './windows/app-window.ts';
import { openControlledWindow } from './windows/controlled-window.ts';

export type CommandHandlers = {
  [Name in CommandName]: (
    input: ParsedCommandInput<Name>,
    window: AppWindow,
  ) => CommandOutput<Name> | Promise<CommandOutput<Name>>;
};

/** Other kinds of file could run as programs, so they are only shown in their folder. */
const DOCUMENTS = /\.(xlsx|pptx|csv|parquet|pdf|png|jpe?g|txt|json)$/i;

export function commandHandlers(services: Services): CommandHandlers {
  const { settings, registry, pool, sessions, windows, layouts, linkGroups, downloads } = services;
  const enter = (workspace: Workspace, from: AppWindow, newWindow: boolean, path?: string): void => {
    if (newWindow) windows.open(workspace, { path });
    else windows.switchTo(from, workspace, path);
  };

  return {
    setPreferences(change) {
      const { locale, theme } = preferencesOf(settings);
      settings.set('preferences', { locale: change.locale ?? locale, theme: change.theme ?? theme });
    },
    copyText: ({ text }) => clipboard.writeText(text),
    copyTable,
    copyPicture: ({ png }) => copyPicture(png),
    runAction: ({ action }, window) => runAction(services, action, window),

    openWindow: ({ path }, window) => windows.openBeside(window, pagePathOf(APP_ORIGIN + path)),
    joinLinkGroup: ({ group, filter }, window) => linkGroups.join(window, group, filter),
    shareFilter: ({ filter }, window) => linkGroups.share(window, filter),
    saveLayout: ({ name }) => layouts.save(name),
    openLayout: ({ name }) => layouts.open(name),
    deleteLayout: ({ name }) => layouts.delete(name),
    openControlled: (addresses, { native }) => openControlledWindow(native, addresses, localeOf(settings)),
    signInWithSso(_input, { native, workspace }) {
      const client = pool.find(workspace?.id ?? '')?.client;
      if (!client) throw new AppError('workspaceUnknown');
      return signInWithSso(client, native, localeOf(settings));
    },

    openWorkspace: ({ id, newWindow, path }, window) =>
      enter(registry.get(id), window, newWindow, path && pagePathOf(APP_ORIGIN + path)),
    createWorkspace: async ({ name, newWindow }, window) => enter(await registry.create(name), window, newWindow),
    async connectPlatform({ address, newWindow }, window) {
      const { origin, pathname, search } = parseSecureAddress(address);
      proxyLogins.allowAsking();
      enter(await registry.addPlatform(origin), window, newWindow, pagePathOf(APP_ORIGIN + pathname + search));
    },
    async forgetWorkspace({ id }) {
      const workspace = registry.get(id);
      if (pool.find(id)) throw new AppError('workspaceInUse');
      registry.remove(id);
      await Promise.all([pool.forgetSignIn(workspace), sessions.of(id).clearStorageData()]);
    },
    reconnect(_input, { workspace }) {
      proxyLogins.allowAsking();
      pool.find(workspace?.id ?? '')?.reconnect();
    },
    answerProxy: ({ proxy, login }) => proxyLogins.answer(proxy, login),

    saveExport: (input, window) => saveExport(services, window, input),
    saveExports: (input, window) => saveExports(services, window, input),
    async chooseFolder(_input, { native }) {
      const { filePaths } = await dialog.showOpenDialog(native, { properties: ['openDirectory', 'createDirectory'] });
      return filePaths[0] ?? null;
    },
    savePdf: (input, window) => savePdf(services, window, input),
    saveFile: (input, window) => saveFile(services, window, input),
    cancelDownload: ({ id }) => downloads.cancel(id),
    cancelDownloads: () => downloads.cancelAll(),
    retryDownload: ({ id }) => downloads.retry(id),
    redirectDownload: ({ id }, window) => redirectDownload(services, window, id),
    async openDownload({ id }) {
      const path = downloads.savedPath(id);
      const isOpened = DOCUMENTS.test(path) && (await shell.openPath(path)) === '';
      if (!isOpened) shell.showItemInFolder(path);
    },
    showDownload: ({ id }) => shell.showItemInFolder(downloads.savedPath(id)),
    clearDownloads: () => downloads.clear(),

    runStatement: (input, window) => runStatement(services, window, input),
    exportStatement: (input, window) => exportStatement(services, window, input),
    cancelStatement: (_input, window) => cancelStatement(window),
  };
}
