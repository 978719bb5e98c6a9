import type { TrinoConfig } from '../engine/trino/index.ts';
import type { Clock } from '../engine/runtime/clock.ts';
import type { Log } from '../engine/runtime/log.ts';

export interface WorkspaceConfig {
  dataDir: string;
  /** A PostgreSQL address. Without one, the database is SQLite in `dataDir`. */
  databaseUrl?: string;
  databaseConnections?: number;
  /** In megabytes, for the engine that serves views. Past it, a query spills to disk. */
  queryMemory?: number;
  /** In megabytes, for markets that are kept warm. By default it follows `queryMemory`. */
  warmMemory?: number;
  /** Without it, DuckDB serves views and exports. */
  trino?: TrinoConfig;
  clock?: Clock;
  log?: Log;
}

export interface HttpConfig {
  /** `local` serves only the desktop app: on loopback, with a token on every call. */
  mode: 'local' | 'platform';
  host?: string;
  port: number;
  /** Host names to answer to, besides loopback's. A server that is not on loopback and has none answers to all. */
  allowedHosts?: string[];
  /** The built renderer, to serve to browsers. */
  rendererDir?: string;
  /** The origin under which users reach the server, for links in mail and the return from single sign-on. */
  publicUrl?: string;
  /** Addresses and ranges of proxies whose `X-Forwarded-For` names the client. */
  trustedProxies?: string[];
  /** In `local` mode, a token that signs nobody in but opens the public calls. The desktop's sample has one. */
  visitorToken?: string;
  /** It may use simulators, and every page says that nothing in it is real. */
  sandbox?: boolean;
  /** Opens `/metrics` to others than this machine. */
  metricsToken?: string;
  /** For each user, or each address of visitors. Without it there is no limit. */
  requestsPerMinute?: number;
  /** How long a call's queries may run. Without it there is no limit. */
  queryMs?: number;
  /** How long closing waits for the calls in hand. */
  shutdownMs?: number;
  /** Hears of each answered request. */
  onAnswered?: (answered: Answered) => void;
}

export interface Answered {
  requestId: string;
  method: string;
  /** The route's pattern. The address itself may hold a code or someone's e-mail address. */
  route: string;
  status: number;
  /** The code of a failure, which mostly travels with the status 200. */
  failure?: string;
  milliseconds: number;
  userId?: number;
  client: string;
}

export interface JobsConfig {
  jobsAtOnce?: number;
  /** How long after a node's last sign of life its jobs are taken over. */
  leaseMs?: number;
}

export const hasAccounts = ({ mode, visitorToken }: HttpConfig): boolean =>
  mode === 'platform' || visitorToken !== undefined;
