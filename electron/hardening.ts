import { app, type Session } from 'electron';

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
