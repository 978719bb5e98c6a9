import { readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { systemClock, type Clock } from '../../engine/runtime/clock.ts';
import type { ServiceConfigs, ServiceId } from '../../server/providers/sources/index.ts';
import { listenOnLoopback, readBody } from '../loopback.ts';
import { census } from './census.ts';
import { comexstat } from './comexstat.ts';
import { comext } from './comext.ts';
import { comtrade } from './comtrade.ts';
import { ecb } from './ecb.ts';
import { FictionalTrade } from './fictional-trade.ts';
import { hmrc } from './hmrc.ts';
import { unsd } from './references.ts';
import { NOT_FOUND, type Asked, type Reply, type Service, type Setting } from './service.ts';
import { wits } from './wits.ts';

const SIMULATED: Partial<Record<ServiceId, (setting: Setting) => Service>> = {
  comtrade,
  comext,
  census,
  hmrc,
  comexstat,
  ecb,
  wits,
  unsd,
};

interface Options {
  /** A folder of recorded answers, with a folder for each service. Without it, the trade is fictional. */
  recordings?: string;
  /** The one key that is accepted. Without it, any is. */
  key?: string;
  clock?: Clock;
}

export interface SourceSimulators {
  config: ServiceConfigs;
  trade: FictionalTrade;
  limits: Setting['limits'];
  /** The latest thousand requests. */
  requests: (Asked & { service: string })[];
  /** A test's reply in place of the service's own, where it gives one. */
  intercept?: (asked: Asked, service: string) => Reply | undefined | Promise<Reply | undefined>;
  close(): Promise<void>;
}

function textsIn(folder: string, names: RegExp): string[] {
  const files = readdirSync(folder, { recursive: true, encoding: 'utf8' });
  return files
    .filter((name) => /\.\w+$/.test(name) && names.test(name))
    .map((name) => readFileSync(join(folder, name), 'utf8'));
}

/** Stand-ins for the public data services, with their caps, errors and traps, each under its own path on loopback. */
export async function startSourceSimulators({
  recordings,
  key,
  clock = systemClock,
}: Options = {}): Promise<SourceSimulators> {
  const services = new Map<string, Service>();
  const server = await listenOnLoopback(async (request, response) => {
    const { pathname, searchParams: query } = new URL(request.url ?? '', 'http://localhost');
    const [, service = '', path = ''] = /^\/(\w+)(\/.*)$/.exec(pathname) ?? [];
    const asked = {
      method: request.method ?? '',
      path,
      query,
      headers: request.headers,
      body: await readBody(request),
    };
    if (simulators.requests.push({ ...asked, service }) > 1000) simulators.requests.shift();
    const { status, headers, body } =
      (await simulators.intercept?.(asked, service)) ?? services.get(service)?.(asked) ?? NOT_FOUND;
    response.writeHead(status, headers).end(body);
  });
  const simulators: SourceSimulators = {
    config: {},
    trade: new FictionalTrade(clock),
    limits: {
      spacingMs: 0,
      quota: Infinity,
      previewRows: 500,
      queuedCells: 500_000,
      refusedCells: 5_000_000,
      hmrcPageRows: 40_000,
    },
    requests: [],
    close: () => server.close(),
  };
  for (const [service, create] of Object.entries(SIMULATED)) {
    const url = `${server.url}/${service}`;
    const recorded = recordings
      ? (names: RegExp) => textsIn(join(recordings, service === 'wits' ? 'tariffs' : service), names)
      : undefined;
    services.set(service, create({ url, trade: simulators.trade, recorded, key, limits: simulators.limits }));
    simulators.config[service as ServiceId] = {
      url,
      spacingMs: 0,
      key: service === 'census' ? (key ?? 'fictional') : undefined,
    };
  }
  return simulators;
}
