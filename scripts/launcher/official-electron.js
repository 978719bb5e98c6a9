import { createWriteStream, mkdirSync, readFileSync, rmSync, symlinkSync, writeFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { text } from 'node:stream/consumers';
import { pipeline } from 'node:stream/promises';
import { download } from './download.js';
import { SetupError } from './environment.js';

export const PROGRAM =
  { darwin: 'Electron.app/Contents/MacOS/Electron', win32: 'electron.exe' }[process.platform] ?? 'electron';

const FILE_TYPE = 0o170000;
const LINK = 0o120000;

/** Only for an archive whose checksum is known, since its links are trusted. */
async function unzip(archive, folder) {
  const zip = await (await import('yauzl')).default.openPromise(archive);
  for await (const entry of zip.eachEntry()) {
    const path = join(folder, entry.fileName);
    const isFolder = entry.fileName.endsWith('/');
    mkdirSync(isFolder ? path : dirname(path), { recursive: true });
    if (isFolder) continue;
    const mode = entry.externalFileAttributes >>> 16;
    const content = await zip.openReadStreamPromise(entry);
    if ((mode & FILE_TYPE) === LINK) symlinkSync(await text(content), path);
    else await pipeline(content, createWriteStream(path, { mode: mode & 0o777 || 0o644 }));
  }
}

/**
 * Does the work of `install.js` in Electron's npm package, with the same mirror settings, cache and checksums. That
 * script cannot tell a slow download from a dead one, and its unpacker needs Visual C++'s runtime on Windows.
 */
export async function installOfficialElectron(folder) {
  const read = (name) => JSON.parse(readFileSync(join(folder, name), 'utf8'));
  const { downloadArtifact } = await import('@electron/get');
  const archive = await downloadArtifact({
    artifactName: 'electron',
    version: read('package.json').version,
    checksums: read('checksums.json'),
    cacheRoot: process.env.electron_config_cache,
    downloader: { download },
  }).catch((error) => {
    throw error instanceof SetupError ? error : new SetupError(`Electron's download is refused: ${error.message}`);
  });
  rmSync(join(folder, 'dist'), { recursive: true, force: true });
  await unzip(archive, join(folder, 'dist'));
  writeFileSync(join(folder, 'path.txt'), PROGRAM);
}
