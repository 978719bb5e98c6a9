import type { Agent } from 'node:http';
import { Agent as HttpsAgent } from 'node:https';
import { createSecureContext, getCACertificates, type SecureContext } from 'node:tls';
import { session } from 'electron';

const PROXY_SCHEMES: Record<string, string | undefined> = {
  PROXY: 'http',
  HTTPS: 'https',
  SOCKS: 'socks4a',
  SOCKS5: 'socks5h',
};

const agents = new Map<string, Promise<Agent>>();
let trust: SecureContext | undefined;

/** The first choice of an answer such as `PROXY host:8080; DIRECT`. */
function proxyUrlOf(answer: string): string | undefined {
  const [kind = '', address] = answer.split(';')[0]?.trim().split(/\s+/) ?? [];
  const scheme = PROXY_SCHEMES[kind];
  return scheme && address ? `${scheme}://${address}` : undefined;
}

async function createAgent(proxy: string | undefined): Promise<Agent> {
  const options = { keepAlive: true, timeout: 5000 };
  trust ??= createSecureContext({ ca: [...getCACertificates('default'), ...getCACertificates('system')] });
  if (!proxy) return new HttpsAgent({ ...options, secureContext: trust });
  const agent = proxy.startsWith('socks')
    ? new (await import('socks-proxy-agent')).SocksProxyAgent(proxy)
    : new (await import('https-proxy-agent')).HttpsProxyAgent(proxy);
  // These agents take the TLS settings for the far end from each request.
  const connect = agent.connect.bind(agent);
  agent.connect = (request, target) => connect(request, Object.assign(target, { secureContext: trust }));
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
