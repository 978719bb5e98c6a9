import { app, shell, type Session } from 'electron';
import { isSecure } from './addresses.ts';
import { log } from './log.ts';

/** For every window and view. */
export const LOCKED_DOWN = {
  sandbox: true,
  contextIsolation: true,
  nodeIntegration: false,
  webviewTag: false,
  spellcheck: false,
} as const;

function hardenSession(session: Session): void {
  session.setPermissionRequestHandler((_contents, _permission, answer) => answer(false));
  session.setPermissionCheckHandler(() => false);
  session.setDevicePermissionHandler(() => false);
  // The main process saves files itself.
  session.on('will-download', (event) => event.preventDefault());
  // The spell checker would fetch its dictionaries from Google.
  session.setSpellCheckerEnabled(false);
  session.setSpellCheckerLanguages([]);
}

/** Denies by default, in every session and page there will ever be. Each kind of window then allows what it needs. */
export function hardenApp(): void {
  app.on('session-created', hardenSession);
  app.on('web-contents-created', (_event, contents) => {
    contents.setWindowOpenHandler(() => ({ action: 'deny' }));
    contents.on('will-attach-webview', (event) => event.preventDefault());
  });
}

/** Hands a web or mail address to the user's own programs. Any other kind could start a program, and is dropped. */
export function openExternally(address: string): void {
  const url = URL.parse(address);
  if (!url || !(isSecure(url) || url.protocol === 'mailto:')) return;
  shell.openExternal(url.href).catch((error: unknown) => log.error('Cannot open the browser', error));
}
