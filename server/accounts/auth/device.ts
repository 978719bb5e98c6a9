import { CLIENT_HEADER } from '../../../contract/core/call.ts';
import type { CallContext } from '../../http/index.ts';

// The first match wins, since browsers also name the ones they descend from.
const PROGRAMS = { Edge: /Edg/, Firefox: /Firefox|FxiOS/, Chrome: /Chrom|CriOS/, Safari: /Safari/ };
const SYSTEMS = { Android: /Android/, iOS: /iPhone|iPad/, Windows: /Windows/, macOS: /Mac OS/, Linux: /Linux/ };

/** Enough for people to tell their devices apart, such as "Firefox, Windows". */
export function deviceLabel({ request: { headers } }: CallContext): string | undefined {
  const agent = headers['user-agent'] ?? '';
  const firstOf = (names: Record<string, RegExp>): string | undefined =>
    Object.entries(names).find(([, pattern]) => pattern.test(agent))?.[0];
  const program = headers[CLIENT_HEADER] === 'desktop' ? 'Portolan' : firstOf(PROGRAMS);
  return [program, firstOf(SYSTEMS)].filter(Boolean).join(', ') || agent.slice(0, 40) || undefined;
}
