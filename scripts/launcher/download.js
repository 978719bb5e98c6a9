// Node.js 20 runs this before any package is installed, and its `fetch` knows no proxy.
import { once } from 'node:events';
import { createWriteStream } from 'node:fs';
import http from 'node:http';
import https from 'node:https';
import { isIP } from 'node:net';
import { pipeline } from 'node:stream/promises';
import tls from 'node:tls';
import { say, SetupError } from './environment.js';

const MAX_REDIRECTS = 5;
const REPORT_MS = 10_000;

const setting = (...names) => names.map((name) => process.env[name]).find(Boolean);
const clientOf = (url) => (url.protocol === 'https:' ? https : http);

/** npm hands its own settings to the scripts that it starts. */
function proxyFor({ protocol, hostname }) {
  const address = setting('npm_config_https_proxy', 'https_proxy', 'HTTPS_PROXY', 'npm_config_proxy');
  const exempt = (setting('npm_config_noproxy', 'no_proxy', 'NO_PROXY') ?? '').split(/[\s,]+/).filter(Boolean);
  const isExempt = exempt.some((name) => name === '*' || `.${hostname}`.endsWith(name.replace(/^\*?\.?/, '.')));
  if (!address || isExempt || protocol !== 'https:') return undefined;
  return new URL(address.includes('://') ? address : `http://${address}`);
}

async function tunnel(proxy, { hostname, port }, signal) {
  const path = `${hostname}:${port || 443}`;
  const login = Buffer.from(decodeURIComponent(`${proxy.username}:${proxy.password}`)).toString('base64');
  const headers = { host: path, ...(proxy.username && { 'proxy-authorization': `Basic ${login}` }) };
  const request = clientOf(proxy).request(proxy.origin, { method: 'CONNECT', path, headers, signal });
  const [{ statusCode }, socket] = await once(request.end(), 'connect');
  if (statusCode === 200) return tls.connect({ socket, host: hostname, servername: isIP(hostname) ? '' : hostname });
  socket.destroy();
  const advice = statusCode === 407 ? '. Give its password in HTTPS_PROXY, as http://USER:PASSWORD@HOST:PORT' : '';
  throw new Error(`the proxy ${proxy.host} answered ${statusCode}${advice}`);
}

async function get(url, signal, redirects = 0) {
  const proxy = proxyFor(url);
  const socket = proxy && (await tunnel(proxy, url, signal));
  const route = socket ? { createConnection: () => socket, defaultPort: 443 } : { agent: false };
  const response = await new Promise((resolve, reject) =>
    clientOf(url)
      .get(url, { ...route, signal }, resolve)
      .on('error', reject),
  );
  if (response.statusCode === 200) return response;
  response.destroy();
  const { location } = response.headers;
  if (!location || redirects === MAX_REDIRECTS) throw new Error(`it answered ${response.statusCode}`);
  const next = new URL(location, url);
  if (url.protocol === 'https:' && next.protocol !== 'https:') throw new Error('it leads to an address without https');
  return get(next, signal, redirects + 1);
}

/** Saves an address as a file. It waits for as long as bytes come, and gives up after `silenceMs` without one. */
export async function download(address, path, { silenceMs = 60_000 } = {}) {
  if (!URL.canParse(address)) throw new SetupError(`"${address}" is not a web address.`);
  const url = new URL(address);
  const silence = new AbortController();
  const timer = setTimeout(() => silence.abort(), silenceMs);
  let reports;
  try {
    const response = await get(url, silence.signal);
    const file = createWriteStream(path);
    const megabytes = (bytes) => Math.round(bytes / 1e6);
    const whole = response.headers['content-length'] ? ` of ${megabytes(response.headers['content-length'])}` : '';
    reports = setInterval(() => say(`${megabytes(file.bytesWritten)}${whole} MB`), REPORT_MS);
    const saved = pipeline(response, file);
    response.on('data', () => timer.refresh());
    await saved;
  } catch (error) {
    const reason = silence.signal.aborted ? `nothing came for ${silenceMs / 1000} s` : error.message || error.code;
    throw new SetupError(`Cannot download ${url.origin}${url.pathname}: ${reason}.`);
  } finally {
    clearTimeout(timer);
    clearInterval(reports);
  }
}
