import { execFileSync } from 'node:child_process';
import { readFileSync } from 'node:fs';
import { createServer } from 'node:http';
import { connect } from 'node:net';
import { join } from 'node:path';
import { createServer as createTlsServer } from 'node:tls';
import type { Page } from '@playwright/test';
import { findOnPath } from '../../scripts/launcher/environment.js';
import { ROOT } from '../support/index.ts';
import { command, expect, listen, notLoopback, pageAt, test, watchShell, windowsOf } from './helpers.ts';

/** A site of the test's own, which notes every request. */
async function startSite(pages: Record<string, string> = {}) {
  const requests: string[] = [];
  const site = createServer(({ url = '', headers }, response) => {
    requests.push([url, headers.cookie].filter(Boolean).join(' '));
    const page = pages[url] ?? '';
    if (page.startsWith('http')) return response.writeHead(302, { location: page }).end();
    const type = url === '/file' ? 'application/zip' : 'text/html';
    response.writeHead(200, { 'content-type': type, 'set-cookie': 'seen=1' }).end(page);
  });
  return { url: `http://127.0.0.1:${await listen(site)}`, requests, pages };
}

test('a page has no Node, runs no inline script, reaches no other server, and is checked when it asks', async ({
  launch,
}) => {
  const site = await startSite();
  const app = await launch();
  const page = await app.firstWindow();
  await page.getByText('Welcome to Portolan').waitFor();
  const shellCalls = await watchShell(app);

  const found = await page.evaluate(async (url) => {
    document.head.append(Object.assign(document.createElement('script'), { text: 'window.ran = true' }));
    new Image().src = `${url}/picture`;
    return {
      node: [typeof require, typeof process],
      ran: 'ran' in window,
      fetched: await fetch(url, { mode: 'no-cors' }).then(
        () => true,
        () => false,
      ),
      permission: await Notification.requestPermission(),
    };
  }, site.url);
  expect(found).toEqual({ node: ['undefined', 'undefined'], ran: false, fetched: false, permission: 'denied' });

  for (const [name, input] of [
    ['constructor', {}],
    ['openWindow', { path: '//elsewhere' }],
    ['setPreferences', { theme: 'dark', extra: 1 }],
    ['saveFile', { url: 'file:///nothing', fileName: 'x' }],
  ]) {
    expect(await command(page, name, input)).toMatchObject({ ok: false, error: { code: 'invalidInput' } });
  }

  await test.step('a window that is not one of the app is not heard, even with the preload', async () => {
    const heard = await app.electron.evaluate(
      async ({ BrowserWindow }, preload) => {
        const stranger = new BrowserWindow({ show: false, webPreferences: { preload } });
        await stranger.loadURL('data:text/html,stranger');
        const script = `portolan.command('copyText', { text: 'x' }).then((result) => [portolan.initialState, result.error.code])`;
        return stranger.webContents.executeJavaScript(script).finally(() => stranger.destroy());
      },
      join(ROOT, 'out', 'preload', 'index.cjs'),
    );
    expect(heard).toEqual([null, 'forbidden']);
  });

  await page.evaluate((url) => {
    window.open('unknown-program:run');
    location.href = `${url}/away`;
  }, site.url);
  await expect.poll(shellCalls).toEqual([['openExternal', `${site.url}/away`]]);
  expect(page.url()).toMatch(/^app:/);
  expect(site.requests).toEqual([]);
});

test('the controlled window catches the return address, and gives its page nothing', async ({ launch }) => {
  const site = await startSite();
  Object.assign(site.pages, {
    '/login': `<a href="/approve">Approve</a> <a href="/file">File</a> <a href="/plain">Plain</a>`,
    '/approve': `${site.url}/return?code=42`,
    '/plain': `${notLoopback(site.url)}/unencrypted`,
  });
  const app = await launch();
  const parent = await app.firstWindow();
  await parent.getByText('Welcome to Portolan').waitFor();
  const shellCalls = await watchShell(app);
  const addresses = { url: `${site.url}/login`, returnUrl: `${site.url}/return` };

  const open = async () => {
    await expect.poll(() => app.electron.windows().length).toBe(1);
    const result = command(parent, 'openControlled', addresses);
    return { result, page: await pageAt(app, site.url), bar: await pageAt(app, 'data:') };
  };
  /** The window may close with the click. */
  const follow = (page: Page, name: string) =>
    page
      .getByRole('link', { name })
      .click({ noWaitAfter: true })
      .catch(() => undefined);

  const first = await open();
  await expect(first.bar.locator('strong')).toHaveText(site.url);
  expect(await first.page.evaluate(async () => ['portolan' in window, await Notification.requestPermission()])).toEqual(
    [false, 'denied'],
  );
  expect(
    await app.electron.evaluate(
      ({ BrowserWindow }) => BrowserWindow.getAllWindows().filter((window) => window.isModal()).length,
    ),
  ).toBe(1);
  await follow(first.page, 'Approve');
  expect((await first.result).output).toEqual({ outcome: 'returned', url: `${site.url}/return?code=42` });

  const second = await open();
  await follow(second.page, 'Plain');
  await expect(second.bar.getByRole('alert')).toContainText('is not encrypted');
  await app.electron.evaluate(({ BrowserWindow }) =>
    BrowserWindow.getAllWindows()
      .find((window) => window.isModal())
      .close(),
  );
  expect((await second.result).output).toEqual({ outcome: 'canceled' });

  const third = await open();
  await app.electron.evaluate(({ webContents }, url) => {
    const { session } = webContents.getAllWebContents().find((contents) => contents.getURL() === url);
    globalThis.refusal = new Promise((resolve) =>
      session.on('will-download', (event) => resolve(event.defaultPrevented)),
    );
  }, addresses.url);
  await follow(third.page, 'File');
  expect(await app.electron.evaluate(() => globalThis.refusal)).toBe(true);
  await follow(third.bar, 'Continue in my browser');
  expect((await third.result).output).toEqual({ outcome: 'browser' });
  expect(await shellCalls()).toEqual([['openExternal', addresses.url]]);

  // No visit begins with an earlier one's cookie, and neither the return address nor the plain one is asked for.
  expect(site.requests.filter((request) => !request.startsWith('/favicon'))).toEqual([
    '/login',
    '/approve seen=1',
    '/login',
    '/plain seen=1',
    '/login',
    '/file seen=1',
  ]);
  const refused = await command(parent, 'openControlled', { ...addresses, url: notLoopback(addresses.url) });
  expect(refused.error.code).toBe('addressInsecure');
});

test("an https platform is reached through the system's proxy and certificates, and nothing else is contacted @long", async ({
  launch,
  folder,
  samplePlatform,
}) => {
  test.skip(
    process.platform !== 'linux' || !findOnPath('openssl'),
    "Needs OpenSSL, and its way to name the system's certificates",
  );
  const [key, cert] = [join(folder, 'key.pem'), join(folder, 'cert.pem')];
  const subject = ['-subj', '/CN=localhost', '-addext', 'subjectAltName=DNS:localhost'];
  execFileSync('openssl', ['req', '-x509', '-newkey', 'rsa:2048', '-nodes', '-keyout', key, '-out', cert, ...subject], {
    stdio: 'ignore',
  });
  const splice = (socket, port) => {
    const onward = connect(port, '127.0.0.1').on('error', () => socket.destroy());
    socket
      .on('error', () => onward.destroy())
      .pipe(onward)
      .pipe(socket);
  };
  const tls = createTlsServer({ key: readFileSync(key), cert: readFileSync(cert) }, (socket) =>
    splice(socket, new URL(samplePlatform.url).port),
  );
  const tlsPort = await listen(tls);
  const host = `localhost:${tlsPort}`;

  const asked = new Set<string>();
  const proxy = createServer(({ url }, response) => asked.add(url) && response.destroy());
  proxy.on('connect', ({ url }, socket) => {
    asked.add(url);
    if (url !== host) return socket.destroy();
    socket.write('HTTP/1.1 200 OK\r\n\r\n');
    splice(socket, tlsPort);
  });
  const args = [`--proxy-server=127.0.0.1:${await listen(proxy)}`, '--proxy-bypass-list=<-loopback>'];
  const address = (await samplePlatform.loginLink('admin')).replace(samplePlatform.url, `https://${host}`);

  const wary = await launch({ args });
  const [welcome] = await windowsOf(wary, 1);
  await welcome.getByText('Welcome to Portolan').waitFor();
  expect((await command(welcome, 'connectPlatform', { address })).error.params.reason).toMatch(/self.signed/);
  await wary.close();

  const app = await launch({ args, env: { SSL_CERT_FILE: cert } });
  const [start] = await windowsOf(app, 1);
  await start.getByText('Welcome to Portolan').waitFor();
  const page = await app.windowAfter(() => command(start, 'connectPlatform', { address }).catch(() => undefined));
  await page.getByRole('link', { name: 'Countries' }).click();
  await expect(page.locator('.choroplethlocation').first()).toBeAttached();
  expect([...asked]).toEqual([host]);
});
