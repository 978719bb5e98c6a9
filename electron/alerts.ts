import { app, Notification } from 'electron';
import { alertCalls } from '../contract/analysis/alerts/index.ts';
import { BOARDS_PAGE } from '../contract/analysis/boards/index.ts';
import { message, messageText } from '../contract/catalogue.ts';
import { log } from './log.ts';
import { localeOf } from './preferences.ts';
import type { Services } from './services.ts';

/** Shows the alerts of every open workspace, also those that arose while the app was closed. */
export function followAlerts({ pool, windows, registry, settings }: Services): void {
  // Held, or their clicks would be lost with them.
  const shown = new Map<string, Notification>();

  async function announce(workspaceId: string): Promise<void> {
    const alerts = (await pool.find(workspaceId)?.client.call(alertCalls.announceAlerts, {})) ?? [];
    const [first] = alerts;
    if (!first) return;
    const locale = localeOf(settings);
    const only = alerts.length === 1 ? first : undefined;
    const summary = only
      ? message('alertArrived', { title: only.title[locale] })
      : message('alertsArrived', { alerts: alerts.length });
    // Also in the window, since a system may not show notifications.
    windows
      .latest(({ workspace }) => workspace?.id === workspaceId)
      ?.send({ type: 'notice', message: summary, intent: 'warning' });
    if (!Notification.isSupported()) return;
    const notification = new Notification({
      title: only?.title[locale] ?? app.name,
      body: only?.content[locale] ?? messageText(summary, locale),
    });
    notification.on('click', () => windows.reveal(registry.get(workspaceId), only?.link ?? BOARDS_PAGE));
    notification.show();
    shown.set(workspaceId, notification);
  }

  const ask = (workspaceId: string): void =>
    void announce(workspaceId).catch((error: unknown) => log.info('Cannot ask for alerts', error));
  pool.on('listening', ask).on('event', (workspaceId, event) => {
    if (event.type === 'changed' && event.topic === 'boards') ask(workspaceId);
  });
}
