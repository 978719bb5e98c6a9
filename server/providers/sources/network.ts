import { getCACertificates } from 'node:tls';
import type { Send } from './services.ts';

async function connect(): Promise<Send> {
  const { EnvHttpProxyAgent, fetch } = await import('undici');
  const tls = { ca: [...getCACertificates('default'), ...getCACertificates('system')] };
  const dispatcher = new EnvHttpProxyAgent({ connect: tls, requestTls: tls });
  // The package and Node.js declare the same types apart.
  return (url, init) => fetch(url, { ...(init as object), dispatcher }) as unknown as Promise<Response>;
}

let connected: Promise<Send> | undefined;

/** Follows `HTTPS_PROXY` and `NO_PROXY`, and trusts the system's certificates beside Node's own. */
export const sendByEnvironment: Send = async (url, init) => (await (connected ??= connect()))(url, init);
