import { once } from 'node:events';
import { createServer } from 'node:http';
import { expect, it, onTestFinished, vi } from 'vitest';
import { listenOnLoopback } from '../../../simulators/loopback.ts';
import { Sources } from './index.ts';

const KEY = 'c4n/4ry+';

async function asking(...replies) {
  const seen = [];
  const server = await listenOnLoopback(async (request, response) => {
    const [status, headers, body] = replies[Math.min(seen.push(request.url), replies.length) - 1];
    if (status === 0) request.socket.destroy();
    else response.writeHead(status, headers).end(body ?? request.url);
  });
  onTestFinished(() => server.close());
  const requester = new Sources({ sources: { census: { url: server.url, key: KEY, spacingMs: 0 } } }).of('census');
  return { seen, ask: (more, signal) => requester.ask({ path: '/a', key: { query: 'key' }, ...more }, { signal }) };
}

it('tries again after a pause, an error and a lost connection', async () => {
  const { ask, seen } = await asking([429, { 'retry-after': '0' }], [503], [0], [200, {}, 'done']);
  expect([(await ask()).text, seen.length]).toEqual(['done', 4]);
});

it('waits as long as it is told, unless it is canceled', async () => {
  const { ask, seen } = await asking([429, { 'retry-after': '120' }], [200]);
  await expect(ask({}, AbortSignal.timeout(1000))).rejects.toThrow(/abort/i);
  expect(seen.length).toBeLessThan(2);
});

it.each([
  [[400], 'sourceRefused'],
  [[302, { location: '/missing_key.html' }], 'sourceKeyRefused'],
  [[401], 'sourceKeyRefused'],
  [[403, { 'retry-after': '600' }], 'sourceQuotaSpent'],
  [[429, { 'retry-after': new Date(Date.now() + 1e8).toUTCString() }], 'sourceQuotaSpent'],
  [[0], 'sourceUnreachable'],
])('fails on %j without the key, though the answer repeats it', async (reply, code) => {
  const { ask, seen } = await asking(reply);
  const error = await ask({ followsRedirects: true }).catch((thrown) => thrown);
  expect(error.code).toBe(code);
  expect(JSON.stringify([error.message, error.params, error.stack, error.cause])).not.toContain('c4n');
  expect(new Set(seen)).toEqual(new Set([`/a?key=${encodeURIComponent(KEY)}`]));
});

it('goes through the proxy that the environment names', async () => {
  const tunnels = [];
  const proxy = createServer().on('connect', (request, socket) => {
    tunnels.push(request.url);
    socket.end('HTTP/1.1 502 Bad Gateway\r\n\r\n');
  });
  await once(proxy.listen(0, '127.0.0.1'), 'listening');
  onTestFinished(() => void (proxy.close(), vi.unstubAllEnvs()));
  const host = `127.0.0.1:${proxy.address().port}`;
  for (const name of ['HTTPS_PROXY', 'https_proxy']) vi.stubEnv(name, `http://${host}`);
  for (const name of ['NO_PROXY', 'no_proxy']) vi.stubEnv(name, '');
  const requester = new Sources({ sources: { ecb: { url: `https://${host}`, spacingMs: 0 } } }).of('ecb');
  await expect(requester.ask({ path: '/' })).rejects.toMatchObject({ code: 'sourceUnreachable' });
  expect(tunnels).toContain(host);
});
