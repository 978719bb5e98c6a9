import { readFileSync } from 'node:fs';
import { createServer } from 'node:http';
import { connect } from 'node:net';
import { join } from 'node:path';
import { createServer as createTlsServer } from 'node:tls';
import type { Page } from '@playwright/test';
import { findOnPath } from '../../scripts/launcher/environment.js';
import { startSourceSimulators } from '../../simulators/sources/index.ts';
import { button, field } from '../accounts/steps.ts';
import { expect, listen, run, statusBar, test } from './helpers.ts';

test.skip(process.platform !== 'linux' || !findOnPath('openssl'), "Needs OpenSSL's way to name certificates");

function splice(socket, port) {
  const onward = connect(port, '127.0.0.1').on('error', () => socket.destroy());
  socket.pipe(onward).pipe(socket);
  socket.on('error', () => onward.destroy());
}

/** Serves `url` over https, behind a proxy that wants `password` of the user `li`. */
async function behindProxy(folder: string, url: string) {
  const [key, cert] = [join(folder, 'key.pem'), join(folder, 'cert.pem')];
  const request = 'req -x509 -newkey rsa:2048 -nodes -subj /CN=test -addext subjectAltName=IP:127.0.0.1';
  await run('openssl', [...request.split(' '), '-keyout', key, '-out', cert]);
  const tls = { key: readFileSync(key), cert: readFileSync(cert) };
  const port = await listen(createTlsServer(tls, (socket) => splice(socket, new URL(url).port)));
  const server = createServer().on('connect', ({ url: wanted, headers }, socket) => {
    socket.on('error', () => undefined);
    if (wanted !== `127.0.0.1:${port}`) return socket.destroy();
    if (headers['proxy-authorization'] !== `Basic ${Buffer.from(`li:${proxy.password}`).toString('base64')}`)
      return socket.end('HTTP/1.1 407 No\r\nProxy-Authenticate: Basic realm="Office"\r\nContent-Length: 0\r\n\r\n');
    socket.write('HTTP/1.1 200 OK\r\n\r\n');
    splice(socket, port);
  });
  const proxy = {
    password: 'p@ss:密码',
    origin: `https://127.0.0.1:${port}`,
    cert,
    args: [`--proxy-server=127.0.0.1:${await listen(server)}`, '--proxy-bypass-list=<-loopback>'],
  };
  return proxy;
}

const question = (page: Page) => page.getByRole('dialog', { name: 'Sign in to your proxy' });

async function answer(page: Page, password: string) {
  await field(question(page), 'User name').fill('li');
  await field(question(page), 'Password').fill(password);
  await button(question(page), 'Sign in').click();
}

async function answerWrongly(page: Page) {
  await answer(page, 'wrong');
  await expect(question(page).getByRole('alert')).toContainText('did not accept');
}

test("a proxy's password is asked for a platform, kept, and asked again once it has changed @long", async ({
  launch,
  folder,
  samplePlatform,
}) => {
  const proxy = await behindProxy(folder, samplePlatform.url);
  const start = () => launch({ args: proxy.args, env: { SSL_CERT_FILE: proxy.cert } });
  const first = await start();
  const welcome = await first.firstWindow();
  await welcome.getByRole('button', { name: 'Connect to a platform' }).click();
  const link = (await samplePlatform.loginLink('admin')).replace(samplePlatform.url, proxy.origin);
  await welcome.getByLabel('Address or login link').fill(link);
  await button(welcome, 'Connect').click();
  await button(question(welcome), 'Cancel').click();
  await expect(welcome.getByRole('alert')).toContainText('407');

  await button(welcome, 'Connect').click();
  await answerWrongly(welcome);
  const page = await first.windowAfter(() => answer(welcome, proxy.password).catch(() => undefined));
  await expect(statusBar(page)).toContainText('20,000 records');
  await first.close();

  const second = await start();
  await expect(statusBar(await second.firstWindow())).toContainText('20,000 records');
  await second.close();

  proxy.password = 'changed';
  const later = await (await start()).firstWindow();
  await button(question(later), 'Cancel').click();
  await button(later, 'Try now').click();
  await answer(later, proxy.password);
  await expect(statusBar(later)).toContainText('20,000 records');
});

test("a proxy's password is asked for an official source @long", async ({ launch, folder }) => {
  const simulators = await startSourceSimulators({ key: 'key' });
  const proxy = await behindProxy(folder, simulators.config.census.url);
  const app = await launch({
    // The certificate is the test's own.
    args: [...proxy.args, '--ignore-certificate-errors'],
    env: { PORTOLAN_CENSUS_URL: `${proxy.origin}/census`, PORTOLAN_CENSUS_KEY: 'key' },
  });
  const page = await app.choose('Import my files');
  const call = (path, body?) =>
    page.evaluate(
      async ([path, body]) => {
        const request = { method: body ? 'POST' : 'GET', headers: { 'content-type': 'application/json' }, body };
        return (await (await fetch(`/api${path}`, request)).json()).data;
      },
      [path, JSON.stringify(body)],
    );
  const { id } = await call('/business/source/fetch', {
    source: 'census',
    hs: ['0901'],
    from: '2024-01',
    to: '2024-02',
  });
  await answerWrongly(page);
  await answer(page, proxy.password);
  await expect.poll(() => call(`/system/job/${id}`)).toMatchObject({ status: 'done', result: { latest: '2024-02' } });
  await expect(question(page)).toBeHidden();
  await simulators.close();
});
