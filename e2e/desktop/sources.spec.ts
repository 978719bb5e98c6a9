import { readFileSync } from 'node:fs';
import { createServer } from 'node:http';
import { connect } from 'node:net';
import { join } from 'node:path';
import { createServer as createTlsServer } from 'node:tls';
import { findOnPath } from '../../scripts/launcher/environment.js';
import { startSourceSimulators } from '../../simulators/sources/index.ts';
import { expect, listen, run, test } from './helpers.ts';

const KEY = 'key-c4n4ry';

function splice(socket, port) {
  const onward = connect(port, '127.0.0.1').on('error', () => socket.destroy());
  socket
    .on('error', () => onward.destroy())
    .pipe(onward)
    .pipe(socket);
}

test("a source is asked through the system's proxy, with a key from the keychain @long", async ({ launch, folder }) => {
  test.skip(!findOnPath('openssl'), 'Needs OpenSSL');
  const simulators = await startSourceSimulators({ key: KEY });
  const [key, cert] = [join(folder, 'key.pem'), join(folder, 'cert.pem')];
  await run('openssl', [
    ...'req -x509 -newkey rsa:2048 -nodes -subj /CN=localhost'.split(' '),
    '-keyout',
    key,
    '-out',
    cert,
  ]);
  const tlsPort = await listen(
    createTlsServer({ key: readFileSync(key), cert: readFileSync(cert) }, (socket) =>
      splice(socket, new URL(simulators.config.census.url).port),
    ),
  );
  const host = `127.0.0.1:${tlsPort}`;
  const tunnels = new Set();
  const proxy = createServer().on('connect', ({ url }, socket) => {
    tunnels.add(url);
    if (url !== host) return socket.destroy();
    socket.write('HTTP/1.1 200 OK\r\n\r\n');
    splice(socket, tlsPort);
  });
  const app = await launch({
    // The certificate is the test's own.
    args: [
      `--proxy-server=127.0.0.1:${await listen(proxy)}`,
      '--proxy-bypass-list=<-loopback>',
      '--ignore-certificate-errors',
    ],
    env: { PORTOLAN_CENSUS_URL: `https://${host}/census` },
  });
  const page = await app.choose('Import my files');
  const call = (method, path, body) =>
    page.evaluate(
      async ([method, path, body]) => {
        const headers = { 'content-type': 'application/json', 'x-portolan-client': '1' };
        return (await (await fetch(`/api${path}`, { method, headers, body })).json()).data;
      },
      [method, path, JSON.stringify(body)],
    );
  const keyIn = async () => (await call('GET', '/business/source/list')).find(({ id }) => id === 'census').keyIn;
  async function fetched() {
    const { id } = await call('POST', '/business/source/fetch', {
      source: 'census',
      hs: ['0901'],
      from: '2024-01',
      to: '2024-02',
    });
    await expect.poll(async () => (await call('GET', `/system/job/${id}`)).status).toMatch(/done|failed/);
    return call('GET', `/system/job/${id}`);
  }

  await call('PUT', '/business/source/census/key', { secret: KEY });
  expect(await keyIn()).toBe('keychain');
  simulators.intercept = () => ({ status: 302, headers: { location: '/census/missing_key.html' } });
  expect((await fetched()).error.code).toBe('sourceKeyRefused');
  expect(simulators.requests).toHaveLength(1);

  simulators.intercept = undefined;
  expect(await fetched()).toMatchObject({ error: null, result: { importId: 1, latest: '2024-02', gaps: [] } });
  expect([...tunnels]).toEqual([host]);
  expect(readFileSync(join(app.profile, 'logs', 'portolan.log'), 'utf8')).not.toContain(KEY);

  await call('PUT', '/business/source/census/key', { secret: null });
  expect(await keyIn()).toBeNull();
  await simulators.close();
});
