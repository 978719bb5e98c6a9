import type { Call } from '../../contract/core/call.ts';
import type { HttpConfig } from '../config.ts';

const LOOPBACK = /^(localhost|127(\.\d{1,3}){3}|::1|\[::1\])$/i;

export const DEFAULT_HOST = '127.0.0.1';

/** A page on another site can point its own name at loopback. Refusing unknown names keeps it out. */
export function answersTo(
  { host = DEFAULT_HOST, allowedHosts = [], publicUrl }: HttpConfig,
  hostname: string,
): boolean {
  if (!LOOPBACK.test(host) && allowedHosts.length === 0) return true;
  const names = publicUrl ? [...allowedHosts, new URL(publicUrl).hostname] : allowedHosts;
  return LOOPBACK.test(hostname) || names.some((allowed) => allowed.toLowerCase() === hostname.toLowerCase());
}

export const isLoopback = (host: string): boolean => LOOPBACK.test(host);

/** Whether a public call answers someone who is not signed in. A local server serves the desktop app alone. */
export function admitsVisitor({ mode, visitorToken }: HttpConfig, call: Call, token: string | undefined): boolean {
  if (mode === 'platform') return true;
  return visitorToken !== undefined && (token === visitorToken || call.fromOutside === true);
}

const PROXY_HEADERS = ['forwarded', 'x-forwarded-for', 'x-forwarded-host', 'x-real-ip'];

/** Whether no proxy says that it passed the request on. */
export const isDirect = (headers: object): boolean => !PROXY_HEADERS.some((name) => name in headers);
