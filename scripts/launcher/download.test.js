import { execFile, execFileSync } from 'node:child_process';
import { hash } from 'node:crypto';
import { once } from 'node:events';
import {
  existsSync,
  mkdirSync,
  mkdtempSync,
  readFileSync,
  readlinkSync,
  rmSync,
  statSync,
  symlinkSync,
  writeFileSync,
} from 'node:fs';
import { createServer } from 'node:http';
import { createServer as createHttpsServer } from 'node:https';
import { connect } from 'node:net';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { buffer } from 'node:stream/consumers';
import { promisify } from 'node:util';
import { afterEach, beforeEach, describe, expect, it, onTestFinished, vi } from 'vitest';
import { ZipFile } from 'yazl';
import { download } from './download.js';
import { findOnPath } from './environment.js';
import { installOfficialElectron } from './official-electron.js';
import { installOfficialNode } from './official-node.js';

let folder;
let mirror;
/** The mirror's files by path. A function answers by itself. */
let files;

function serveFiles({ url }, response) {
  if (typeof files[url] === 'function') return files[url](response);
  response.writeHead(url in files ? 200 : 404).end(files[url]);
}

async function listen(server) {
  await once(server.listen(0, '127.0.0.1'), 'listening');
  onTestFinished(() => server.close().closeAllConnections());
  return `127.0.0.1:${server.address().port}`;
}

/** Runs a script in a process that has only these variables. Gives all that it printed. */
async function runScript(code, env) {
  const script = join(folder, 'script.mjs');
  writeFileSync(script, code.replace("from './", `from '${new URL('.', import.meta.url).href}`));
  const { stdout, stderr } = await promisify(execFile)(process.execPath, [script], { cwd: folder, env }).catch(
    (end) => end,
  );
  return stderr + stdout;
}

beforeEach(async () => {
  folder = mkdtempSync(join(tmpdir(), 'portolan 下载-'));
  files = {};
  mirror = `http://${await listen(createServer(serveFiles))}`;
});
afterEach(() => {
  vi.useRealTimers();
  vi.unstubAllEnvs();
  rmSync(folder, { recursive: true });
});

describe('a download', () => {
  /** Starts one whose bytes and clock the test holds. */
  async function startSlowly() {
    vi.useFakeTimers({ toFake: ['setTimeout', 'clearTimeout'] });
    const path = join(folder, 'saved');
    const asked = new Promise((resolve) => (files['/file'] = resolve));
    const ended = download(`${mirror}/file`, path).catch((error) => error.message);
    const response = await asked;
    async function sendAndWait(ms) {
      const size = () => statSync(path, { throwIfNoEntry: false })?.size ?? 0;
      const before = size();
      response.write('x');
      while (size() === before) await new Promise(setImmediate);
      vi.advanceTimersByTime(ms);
    }
    return { path, ended, response, sendAndWait };
  }

  it('goes on for as long as bytes come', async () => {
    const { path, ended, response, sendAndWait } = await startSlowly();
    for (let sent = 0; sent < 20; sent++) await sendAndWait(50_000);
    response.end();
    expect(await ended).toBeUndefined();
    expect(readFileSync(path, 'utf8')).toBe('x'.repeat(20));
  });

  it('is given up after a silent minute', async () => {
    const { ended, sendAndWait } = await startSlowly();
    await sendAndWait(60_000);
    expect(await ended).toBe(`Cannot download ${mirror}/file: nothing came for 60 s.`);
  });

  it('fails when it is cut short', async () => {
    files['/file'] = (response) =>
      response.writeHead(200, { 'content-length': 9 }).write('x', () => response.destroy());
    await expect(download(`${mirror}/file`, join(folder, 'saved'))).rejects.toThrow('Cannot download');
  });

  it.skipIf(!findOnPath('openssl'))('follows a redirect through a proxy that asks for a password', async () => {
    const [key, cert] = [join(folder, 'key.pem'), join(folder, 'cert.pem')];
    const request = 'req -x509 -newkey rsa:2048 -nodes -subj /CN=test -addext subjectAltName=IP:127.0.0.1';
    execFileSync('openssl', [...request.split(' '), '-keyout', key, '-out', cert], { stdio: 'ignore' });
    const host = await listen(createHttpsServer({ key: readFileSync(key), cert: readFileSync(cert) }, serveFiles));
    files = { '/old': (response) => response.writeHead(302, { location: '/new' }).end(), '/new': 'content' };
    let tunnels = 0;
    const proxy = createServer().on('connect', ({ headers }, socket) => {
      socket.on('error', () => undefined);
      if (headers['proxy-authorization'] !== `Basic ${btoa('li:p@ss')}`) return socket.end('HTTP/1.1 407 No\r\n\r\n');
      tunnels++;
      socket.write('HTTP/1.1 200 OK\r\n\r\n');
      socket.pipe(connect(host.split(':')[1], '127.0.0.1').on('error', () => socket.destroy())).pipe(socket);
    });
    const address = await listen(proxy);
    const fetchWith = (env) =>
      runScript(`import { download } from './download.js'; await download('https://${host}/old', 'saved');`, {
        NODE_EXTRA_CA_CERTS: cert,
        ...env,
      });

    expect(await fetchWith({ HTTPS_PROXY: address })).toContain('answered 407. Give its password in HTTPS_PROXY');
    expect(await fetchWith({ HTTPS_PROXY: `http://li:p%40ss@${address}` })).toBe('');
    expect([tunnels, readFileSync(join(folder, 'saved'), 'utf8')]).toEqual([2, 'content']);
    expect(await fetchWith({ HTTPS_PROXY: address, NO_PROXY: 'localhost, 127.0.0.1' })).toBe('');
  });
});

describe.skipIf(process.platform === 'win32')('a launcher on Node 20', () => {
  const RELEASE = `node-v24.99.0-${process.platform}-${process.arch}`;
  const program = (path, script) => writeFileSync(join(folder, path), `#!/bin/sh\n${script}\n`, { mode: 0o755 });
  const launchOld = () =>
    runScript(
      `import { launch } from './node.js';
      Object.defineProperty(process.versions, 'node', { value: '20.0.0' });
      await launch(() => console.log('old Node'));`,
      { PATH: join(folder, 'bin'), PORTOLAN_CACHE: join(folder, 'cache'), NODEJS_ORG_MIRROR: `${mirror}/` },
    );

  beforeEach(() => {
    for (const path of ['bin', `${RELEASE}/bin`]) mkdirSync(join(folder, path), { recursive: true });
    for (const tool of ['tar', 'gzip', 'mkdir', 'cp']) symlinkSync(findOnPath(tool), join(folder, 'bin', tool));
    program(`${RELEASE}/bin/node`, 'echo official Node');
    const archive = execFileSync('tar', ['-czf', '-', RELEASE], { cwd: folder });
    const release = { [`${RELEASE}.tar.xz`]: 'other', [`${RELEASE}.tar.gz`]: archive, 'win-x64/node.exe': 'MZ' };
    for (const [name, content] of Object.entries(release)) files[`/v24.99.0/${name}`] = content;
    files['/latest-v24.x/SHASUMS256.txt'] = Object.entries(release)
      .map(([name, content]) => `${hash('sha256', content)}  ${name}\n`)
      .join('');
  });

  it('fetches the official Node 24 once, with no micromamba', async () => {
    expect(await launchOld()).toMatch(/installing Node 24.*\nofficial Node\n$/);
    files = {};
    expect(await launchOld()).toBe('official Node\n');
  });

  it('keeps nothing of a download with the wrong sum, and then takes conda-forge if it can', async () => {
    files[`/v24.99.0/${RELEASE}.tar.gz`] = 'changed';
    expect(await launchOld()).toMatch(/not have its published checksum.\n.*Node 24 is needed.*NODEJS_ORG_MIRROR/);
    expect(existsSync(join(folder, 'cache', 'node-24'))).toBe(false);
    program('conda-node', 'echo conda Node');
    program('bin/micromamba', `mkdir -p "$4/bin" && cp '${folder}/conda-node' "$4/bin/node"`);
    expect(await launchOld()).toMatch(/taking Node 24 from conda-forge\nconda Node\n$/);
  });

  it('takes the bare program for Windows, and names a system that has no release', async () => {
    vi.stubEnv('NODEJS_ORG_MIRROR', mirror);
    await installOfficialNode(folder, 24, { platform: 'win32', arch: 'x64' });
    expect(readFileSync(join(folder, 'node.exe'), 'utf8')).toBe('MZ');
    vi.stubEnv('NODEJS_ORG_MIRROR', mirror.replace('//', '//user:hunter2@'));
    await expect(installOfficialNode(folder, 24, { platform: 'aix', arch: 'ppc' })).rejects.toThrow(
      `${mirror} lists no Node 24 for aix`,
    );
  });
});

it.skipIf(process.platform === 'win32')('unpacks Electron from ELECTRON_MIRROR, if its sum is right', async () => {
  const zip = new ZipFile();
  zip.addBuffer(Buffer.from('program'), 'Versions/A/electron', { mode: 0o100755 });
  zip.addBuffer(Buffer.from('A'), 'Versions/Current', { mode: 0o120755 });
  zip.end();
  const archive = await buffer(zip.outputStream);
  const name = `electron-v45.0.0-${process.platform}-${process.arch}.zip`;
  writeFileSync(join(folder, 'package.json'), JSON.stringify({ version: '45.0.0' }));
  writeFileSync(join(folder, 'checksums.json'), JSON.stringify({ [name]: hash('sha256', archive) }));
  // npm's own setting would come before the variable.
  vi.stubEnv('npm_config_electron_mirror', undefined);
  vi.stubEnv('ELECTRON_MIRROR', `${mirror}/`);
  vi.stubEnv('electron_config_cache', join(folder, 'cache'));

  files[`/v45.0.0/${name}`] = 'changed';
  await expect(installOfficialElectron(folder)).rejects.toThrow(/refused.*checksum/);
  expect(existsSync(join(folder, 'path.txt'))).toBe(false);

  files[`/v45.0.0/${name}`] = archive;
  await installOfficialElectron(folder);
  expect(existsSync(join(folder, 'path.txt'))).toBe(true);
  expect(readlinkSync(join(folder, 'dist/Versions/Current'))).toBe('A');
  expect(readFileSync(join(folder, 'dist/Versions/Current/electron'), 'utf8')).toBe('program');
  expect(statSync(join(folder, 'dist/Versions/A/electron')).mode & 0o100).toBe(0o100);
});
