import { app, dialog } from 'electron';
import { log } from './log.ts';
import { localeOf } from './preferences.ts';
import type { Services } from './services.ts';
import { text } from './texts.ts';

const ENDS_WITH_LAST_WINDOW = process.platform !== 'darwin';

async function userWantsToQuit({ downloads, settings }: Services): Promise<boolean> {
  const files = downloads.active.length;
  if (files === 0) return true;
  const locale = localeOf(settings);
  const { response } = await dialog.showMessageBox({
    type: 'question',
    message: text('quitQuestion', locale),
    detail: text('quitDetail', locale, { files }),
    buttons: [text('quitNow', locale), text('keepDownloading', locale)],
    defaultId: 1,
    cancelId: 1,
  });
  return response === 0;
}

/** Quitting asks first while downloads run, and then closes each workspace in good order. */
export function guardQuitting(services: Services): void {
  const { downloads, layouts, windows, pool, settings } = services;
  let stage: 'running' | 'asking' | 'closing' | 'closed' = 'running';

  const quit = async (): Promise<void> => {
    stage = 'asking';
    stage = (await userWantsToQuit(services)) ? 'closing' : 'running';
    if (stage === 'running') return;
    layouts.freeze();
    for (const { native } of windows.all) native.hide();
    try {
      await downloads.close();
      settings.set('downloads', downloads.stored);
      await pool.closeAll();
    } finally {
      stage = 'closed';
      setImmediate(() => app.quit());
    }
  };
  app.on('before-quit', (event) => {
    if (stage !== 'closed') event.preventDefault();
    if (stage === 'running') quit().catch((error: unknown) => log.error('Quitting failed', error));
  });

  const quitIfWindowless = (): void => {
    if (ENDS_WITH_LAST_WINDOW && windows.all.length === 0) app.quit();
  };
  app.on('window-all-closed', () => setImmediate(quitIfWindowless));
  // Downloads that the user let run on after the last window closed.
  downloads.on('idle', quitIfWindowless);
}
