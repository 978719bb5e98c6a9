import { app, nativeTheme } from 'electron';
import type { DesktopState } from '../contract/desktop/index.ts';
import { zoomBy } from './actions.ts';
import { proxyLogins } from './client/proxy-logins.ts';
import { installMenu } from './menu.ts';
import { preferencesOf } from './preferences.ts';
import type { Services } from './services.ts';
import type { AppWindow } from './windows/app-window.ts';

function layoutsOf({ settings }: Services): DesktopState['layouts'] {
  return settings.get('layouts').map(({ name, windows }) => ({ name, windows: windows.length }));
}

export function stateOf(services: Services, { workspace, linkGroup }: AppWindow): DesktopState {
  const open = workspace ? services.pool.find(workspace.id) : undefined;
  return {
    os: process.platform,
    preferences: preferencesOf(services.settings),
    workspace,
    connection: open?.connection ?? { status: 'online' },
    tokenInMemoryOnly: open?.tokenInMemoryOnly ?? false,
    // Root can have none, and is told so by the launcher.
    lacksSandbox: app.commandLine.hasSwitch('no-sandbox') && process.getuid?.() !== 0,
    proxyQuestion: proxyLogins.question,
    linkGroup,
    workspaces: services.registry.list(),
    layouts: layoutsOf(services),
    downloads: services.downloads.list(),
  };
}

/** Applies the settings, and from now on carries each change to every window. */
export function followSettings(services: Services): void {
  const { settings, windows, registry } = services;
  const tell = (change: Partial<DesktopState>): void => windows.tellAll({ type: 'state', change });
  const zoom = ({ native }: AppWindow): void => native.webContents.setZoomLevel(settings.get('zoomLevel'));
  const applyPreferences = (): void => {
    const preferences = preferencesOf(settings);
    nativeTheme.themeSource = preferences.theme;
    installMenu(services);
    tell({ preferences });
  };

  applyPreferences();
  settings.onChange((key) => {
    if (key === 'preferences') applyPreferences();
    if (key === 'zoomLevel') windows.all.forEach(zoom);
    if (key === 'workspaces') tell({ workspaces: registry.list() });
    if (key === 'layouts') tell({ layouts: layoutsOf(services) });
  });
  windows.on('opened', (window) => {
    window.native.webContents
      .on('did-navigate', () => zoom(window))
      .on('zoom-changed', (_event, direction) => zoomBy(services, direction === 'in' ? 1 : -1));
  });
}
