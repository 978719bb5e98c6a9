import { readFileSync } from 'node:fs';
import { createServer } from 'node:http';
import { join } from 'node:path';
import { expect, listen, test } from './helpers.ts';

const KEY = 'key-c4n4ry';

test("a source is asked through the system's proxy, with a key from the keychain @long", async ({ launch }) => {
  const tunnels = [];
  const proxy = createServer().on('connect', (request, socket) => {
    tunnels.push(request.url);
    socket.end('HTTP/1.1 502 Bad Gateway\r\n\r\n');
  });
  const host = `127.0.0.1:${await listen(proxy)}`;
  const app = await launch({
    args: [`--proxy-server=${host}`, '--proxy-bypass-list=<-loopback>'],
    env: { PORTOLAN_CENSUS_URL: `https://${host}` },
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

  await call('PUT', '/business/source/census/key', { secret: KEY });
  expect(await keyIn()).toBe('keychain');
  const { id } = await call('POST', '/business/source/fetch', { source: 'census', hs: ['0901'], from: '2024-01' });
  await expect.poll(async () => (await call('GET', `/system/job/${id}`)).error?.code).toBe('sourceUnreachable');
  expect(tunnels).toContain(host);
  expect(readFileSync(join(app.profile, 'logs', 'portolan.log'), 'utf8')).not.toContain(KEY);

  await call('PUT', '/business/source/census/key', { secret: null });
  expect(await keyIn()).toBeNull();
});
