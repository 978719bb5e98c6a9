import { contextBridge, ipcRenderer, webUtils } from 'electron';
import { BRIDGE_NAME, CHANNELS, type Bridge, type CommandResult } from '../contract/desktop/bridge.ts';
import type { DesktopEvent } from '../contract/desktop/events.ts';
import type { DesktopState } from '../contract/desktop/state.ts';

const early: DesktopEvent[] = [];
let deliver = (event: DesktopEvent): void => void early.push(event);
ipcRenderer.on(CHANNELS.event, (_sender, event: DesktopEvent) => deliver(event));

const bridge: Bridge = {
  // Asked for at once, so that the first frame is drawn in the right language and theme.
  initialState: ipcRenderer.sendSync(CHANNELS.state) as DesktopState,
  command: (name, input) => ipcRenderer.invoke(CHANNELS.command, name, input) as Promise<CommandResult>,
  importElsewhere(files) {
    // A file that a script made has no path.
    ipcRenderer.send(CHANNELS.dropped, files.map((file) => webUtils.getPathForFile(file)).filter(Boolean));
  },
  listen(listener) {
    deliver = listener;
    for (const event of early.splice(0)) listener(event);
  },
};
contextBridge.exposeInMainWorld(BRIDGE_NAME, bridge);
