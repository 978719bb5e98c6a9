import { AppError } from '../../../contract/catalogue.ts';
import { CLIENT_HEADER } from '../../../contract/core/call.ts';
import { readAnswer, type Caller } from '../../../contract/client.ts';
import { toHttpRequest } from '../../../contract/core/request.ts';
import { exportCalls, type ExportRequestInput } from '../../../contract/analysis/exports/index.ts';
import { followJob } from '../../../contract/platform/jobs/follow.ts';
import { followChanges } from './browser-changes.ts';
import { createBrowserPreferences } from './browser-preferences.ts';
import type { Host } from './host.ts';

const callServer: Caller = async (call, input, signal) => {
  const { method, url, body } = toHttpRequest(call, input);
  const headers = { [CLIENT_HEADER]: 'browser', ...(body && { 'content-type': 'application/json' }) };
  const response = await fetch(url, { method, body, headers, signal }).catch((cause: unknown) => {
    throw new AppError('unreachable', { address: location.host, reason: String(cause) }, { cause });
  });
  return readAnswer(call, response.status, await response.text());
};

function download(url: string, fileName: string): void {
  Object.assign(document.createElement('a'), { href: url, download: fileName }).click();
}

function blobOf(png: string): Blob {
  const bytes = Uint8Array.from(atob(png.slice(png.indexOf(',') + 1)), (byte) => byte.charCodeAt(0));
  return new Blob([bytes], { type: 'image/png' });
}

async function saveExport(request: ExportRequestInput, name: string): Promise<void> {
  const fileName = `${name.slice(0, 200)}.${request.format}`;
  const { id } = await callServer(exportCalls.startExport, { request, fileName });
  await followJob(callServer, id);
  download(toHttpRequest(exportCalls.exportFile, { id }).url, fileName);
}

export function createBrowserHost(): Host {
  return {
    kind: 'browser',
    ...createBrowserPreferences(),
    onChange: followChanges,
    saveExport,
    async saveExports(exports) {
      for (const { request, fileName } of exports) await saveExport(request, fileName);
      return true;
    },
    saveFile(url, fileName) {
      download(url, fileName);
      return Promise.resolve();
    },
    savePdf: () => Promise.resolve().then(() => window.print()),
    copyText: (text) => navigator.clipboard.writeText(text),
    async copyTable(table) {
      const part = async (form: 'text' | 'html', type: string) => new Blob([(await table)[form]], { type });
      const parts = { 'text/plain': part('text', 'text/plain'), 'text/html': part('html', 'text/html') };
      // The table's own failure comes first, and says more than the clipboard's.
      await Promise.all([table, ...Object.values(parts), navigator.clipboard.write([new ClipboardItem(parts)])]);
    },
    copyPicture: async (png) => navigator.clipboard.write([new ClipboardItem({ 'image/png': png.then(blobOf) })]),
    openWindow: (path) => void window.open(path, '_blank', 'noopener'),
  };
}
