import { randomUUID } from 'node:crypto';
import { existsSync } from 'node:fs';
import { writeFile } from 'node:fs/promises';
import { basename, dirname, extname, join, parse } from 'node:path';
import { app, dialog } from 'electron';
import { AppError, message } from '../contract/catalogue.ts';
import type { ParsedCommandInput } from '../contract/desktop/index.ts';
import type { ExportRequest } from '../contract/analysis/exports/index.ts';
import { localeOf } from './preferences.ts';
import { servesFile } from './protocol/api.ts';
import type { Services } from './services.ts';
import { text } from './texts.ts';
import type { AppWindow } from './windows/app-window.ts';
import { safeStem } from '../contract/core/file-names.ts';
import { claimPath, partPathOf, putInPlace, removePart, writeError } from './downloads/files.ts';
import type { Source } from './downloads/stored.ts';

const exportOf = (request: ExportRequest): Source => ({ kind: 'export', request, jobId: null });

function workspaceIdOf({ workspace }: AppWindow): string {
  if (!workspace) throw new AppError('workspaceUnknown');
  return workspace.id;
}

function usualFolder({ settings }: Services): string {
  const last = settings.get('saveFolder');
  return last && existsSync(last) ? last : app.getPath('downloads');
}

async function mayReplace({ settings }: Services, window: AppWindow, path: string): Promise<boolean> {
  const locale = localeOf(settings);
  const { response } = await dialog.showMessageBox(window.native, {
    type: 'warning',
    message: text('replaceQuestion', locale, { name: basename(path) }),
    buttons: [text('replace', locale), text('cancel', locale)],
    defaultId: 1,
    cancelId: 1,
  });
  return response === 0;
}

/** `extension` has its dot. Gives `undefined` if the user chose nothing. */
export async function askPath(services: Services, window: AppWindow, stem: string, extension: string) {
  const { canceled, filePath } = await dialog.showSaveDialog(window.native, {
    defaultPath: join(usualFolder(services), safeStem(stem) + extension),
    filters: extension ? [{ name: extension.slice(1).toUpperCase(), extensions: [extension.slice(1)] }] : [],
    properties: ['createDirectory', 'showOverwriteConfirmation'],
  });
  if (canceled || !filePath) return undefined;
  // Linux's dialog adds no extension, and so has not asked about the file that has one.
  const path = filePath.toLowerCase().endsWith(extension.toLowerCase()) ? filePath : filePath + extension;
  if (path !== filePath && existsSync(path) && !(await mayReplace(services, window, path))) return undefined;
  services.settings.set('saveFolder', dirname(path));
  return path;
}

export async function saveExport(
  services: Services,
  window: AppWindow,
  { request, fileName }: ParsedCommandInput<'saveExport'>,
): Promise<boolean> {
  const path = await askPath(services, window, fileName, `.${request.format}`);
  if (path) services.downloads.add(workspaceIdOf(window), [{ path, source: exportOf(request) }]);
  return path !== undefined;
}

/** No file that is in the folder already is replaced. */
export async function saveExports(
  services: Services,
  window: AppWindow,
  { exports }: ParsedCommandInput<'saveExports'>,
): Promise<boolean> {
  const { settings, downloads } = services;
  const { filePaths } = await dialog.showOpenDialog(window.native, {
    title: text('chooseExportFolder', localeOf(settings)),
    defaultPath: usualFolder(services),
    properties: ['openDirectory', 'createDirectory'],
  });
  const [folder] = filePaths;
  if (!folder) return false;
  settings.set('saveFolder', folder);
  const claimed = new Set(downloads.active.map(({ path }) => path.toLowerCase()));
  const wanted = exports.map(({ request, fileName }) => ({
    path: claimPath(folder, safeStem(fileName), request.format, claimed),
    source: exportOf(request),
  }));
  downloads.add(workspaceIdOf(window), wanted);
  return true;
}

async function writeAtOnce(window: AppWindow, content: Uint8Array, path: string): Promise<void> {
  const target = { id: randomUUID(), path };
  try {
    await writeFile(partPathOf(target), content).catch((error: unknown) => {
      throw writeError(error, path);
    });
    await putInPlace(partPathOf(target), path);
  } finally {
    await removePart(target);
  }
  window.send({ type: 'notice', message: message('downloadSaved', { name: basename(path) }), intent: 'success' });
}

export async function savePdf(
  services: Services,
  window: AppWindow,
  { fileName }: ParsedCommandInput<'savePdf'>,
): Promise<boolean> {
  const path = await askPath(services, window, fileName, '.pdf');
  if (path)
    await writeAtOnce(
      window,
      await window.native.webContents.printToPDF({ pageSize: 'A4', preferCSSPageSize: true }),
      path,
    );
  return path !== undefined;
}

export async function saveFile(
  services: Services,
  window: AppWindow,
  { url, fileName }: ParsedCommandInput<'saveFile'>,
): Promise<boolean> {
  const isInline = url.startsWith('data:');
  if (!isInline && !(await servesFile(url.replace(/\?.*/s, '')))) throw new AppError('notFound');
  const extension = /\.\w{1,10}$/.exec(fileName)?.[0] ?? '';
  const path = await askPath(services, window, fileName.slice(0, fileName.length - extension.length), extension);
  if (!path) return false;
  if (isInline) {
    await writeAtOnce(window, await (await fetch(url)).bytes(), path);
  } else {
    services.downloads.add(workspaceIdOf(window), [{ path, source: { kind: 'media', url } }]);
  }
  return true;
}

export async function redirectDownload(services: Services, window: AppWindow, id: string): Promise<void> {
  const { name } = services.downloads.get(id);
  const path = await askPath(services, window, parse(name).name, extname(name));
  if (path) await services.downloads.retry(id, path);
}
