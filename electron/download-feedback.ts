import { app, Notification } from 'electron';
import { message, messageText } from '../contract/catalogue.ts';
import type { Message } from '../contract/core/messages.ts';
import type { Download } from '../contract/desktop/index.ts';
import { localeOf } from './preferences.ts';
import type { Services } from './services.ts';

const REFRESH_MS = 150;

function summaryOf(ended: Download[]): Message {
  const [only] = ended;
  if (only && ended.length === 1) return only.error ?? message('downloadSaved', { name: only.name });
  const failed = ended.filter(({ status }) => status === 'failed').length;
  return message(failed > 0 ? 'downloadsFailed' : 'downloadsSaved', { failed, files: ended.length });
}

/** Shows the queue in every window and on the taskbar, saves it, and says when it has ended. */
export function followDownloads({ downloads, windows, settings }: Services): void {
  let timer: NodeJS.Timeout | undefined;
  let isUnsaved = false;
  // Held, or its click would be lost with it.
  let notification: Notification | undefined;

  const refresh = (): void => {
    timer = undefined;
    if (isUnsaved) settings.set('downloads', downloads.stored);
    isUnsaved = false;
    windows.tellAll({ type: 'state', change: { downloads: downloads.list() } });
    const progress = downloads.active.length > 0 ? downloads.progress : -1;
    for (const { native } of windows.all) native.setProgressBar(progress);
  };
  downloads.on('changed', (lasting) => {
    isUnsaved ||= lasting;
    timer ??= setTimeout(refresh, REFRESH_MS);
  });

  downloads.on('idle', (ended) => {
    if (ended.length === 0) return;
    const summary = summaryOf(ended);
    const intent = ended.some(({ status }) => status === 'failed') ? 'danger' : 'success';
    // Also in the window, since a system may not show notifications.
    windows.latest()?.send({ type: 'notice', message: summary, intent });
    if (!Notification.isSupported()) return;
    notification = new Notification({ title: app.name, body: messageText(summary, localeOf(settings)) });
    notification.on('click', () => {
      windows.latest()?.focus();
      windows.latest()?.send({ type: 'panel', panel: 'downloads' });
    });
    notification.show();
  });
}
