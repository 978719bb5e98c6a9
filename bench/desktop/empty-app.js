// The baseline: Electron with empty windows, of the size and with the isolation that ours have.
import { app, BrowserWindow } from 'electron';

function open() {
  const window = new BrowserWindow({ width: 1440, height: 900, webPreferences: { sandbox: true, spellcheck: false } });
  window.webContents.setWindowOpenHandler(() => {
    open();
    return { action: 'deny' };
  });
  void window.loadURL('data:text/html,<body>');
}

app.setPath('userData', process.env.PORTOLAN_PROFILE);
void app.whenReady().then(open);
