import type { Agent } from 'node:http';
import { Agent as HttpsAgent } from 'node:https';
import {
  checkServerIdentity,
  createSecureContext,
  getCACertificates,
  type PeerCertificate,
  type SecureContext,
} from 'node:tls';
import { session } from 'electron';
import { proxyLogins } from './proxy-logins.ts';

const PROXY_SCHEMES: Record<string, string | undefined> = {
  PROXY: 'http',
  HTTPS: 'https',
  SOCKS: 'socks4a',
  SOCKS5: 'socks5h',
};

/** A proxy refused, and the next agent will have the user's answer. */
export class LoginAsked extends Error {}

const agents = new Map<string, Promise<Agent>>();
// Each holds the login that it was made with.
proxyLogins.on('changed', () => agents.clear());
let trust: SecureContext | undefined;

const addressOf = (proxy: string): string => proxy.replace(/^\w+:\/\//, '');

/** The first choice of an answer such as `PROXY host:8080; DIRECT`. */
function proxyUrlOf(answer: string): string | undefined {
  const [kind = '', address] = answer.split(';')[0]?.trim().split(/\s+/) ?? [];
  const scheme = PROXY_SCHEMES[kind];
  return scheme && address ? `${scheme}://${address}` : undefined;
}

/** Signs in to the proxy, if it asks, with what the user has given. Node's client speaks only the scheme Basic. */
async function tunnellingAgent(proxy: string) {
  const { HttpsProxyAgent } = await import('https-proxy-agent');
  const address = addressOf(proxy);
  const login = await proxyLogins.of(address);
  const basic = login && Buffer.from(`${login.username}:${login.password}`).toString('base64');
  return new HttpsProxyAgent(proxy, {
    headers: basic ? { 'Proxy-Authorization': `Basic ${basic}` } : {},
    async onProxyAuth({ response, scheme }) {
      const isBasic = /(^|,)\s*basic\b/i.test(String(response.headers['proxy-authenticate']));
      // A platform is tried again for ever, so a user who declines is asked only when they try by hand.
      const isAsked = isBasic && (await proxyLogins.ask(address, login, Infinity));
      throw new (isAsked ? LoginAsked : Error)(`HTTP 407 Proxy Authentication Required: ${address}, ${scheme}`);
    },
  });
}

async function createAgent(proxy: string | undefined): Promise<Agent> {
  const options = { keepAlive: true, timeout: 5000 };
  trust ??= createSecureContext({ ca: [...getCACertificates('default'), ...getCACertificates('system')] });
  if (!proxy) return new HttpsAgent({ ...options, secureContext: trust });
  const agent = proxy.startsWith('socks')
    ? new (await import('socks-proxy-agent')).SocksProxyAgent(proxy)
    : await tunnellingAgent(proxy);
  // These agents take the TLS settings for the far end from each request.
  const connect = agent.connect.bind(agent);
  agent.connect = (request, target) => {
    // They drop the host, so the certificate of an IP address would be checked against "localhost".
    const isFor = (_name: string, certificate: PeerCertificate) => checkServerIdentity(target.host ?? '', certificate);
    return connect(request, Object.assign(target, { secureContext: trust, checkServerIdentity: isFor }));
  };
  return agent;
}

/** Node's client knows neither the system's proxy nor its certificates, so its agent is given both. */
export async function agentFor(origin: string): Promise<Agent | undefined> {
  if (!origin.startsWith('https:')) return undefined;
  const proxy = proxyUrlOf(await session.defaultSession.resolveProxy(origin));
  const agent = agents.get(proxy ?? '') ?? createAgent(proxy);
  agents.set(proxy ?? '', agent);
  return agent;
}
