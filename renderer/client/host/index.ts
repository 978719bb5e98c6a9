import { BRIDGE_NAME, type Bridge } from '../../../contract/desktop/index.ts';
import { createBrowserHost } from './browser.ts';
import { createDesktop, createDesktopHost, type Desktop } from './desktop.ts';
import type { Host } from './host.ts';

const bridge = (globalThis as { [BRIDGE_NAME]?: Bridge })[BRIDGE_NAME];

/** `undefined` in a browser. */
export const desktop: Desktop | undefined = bridge && createDesktop(bridge);
export const host: Host = desktop ? createDesktopHost(desktop) : createBrowserHost();

export type { Desktop } from './desktop.ts';
export type { Host, Preferences, Unsubscribe } from './host.ts';
export { addPendingFiles, onPendingFiles, takePendingFiles } from './pending-files.ts';
