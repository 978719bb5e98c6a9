import { isIP } from 'node:net';
import { SECOND } from '../../engine/runtime/clock.ts';
import type { HttpConfig, JobsConfig } from '../config.ts';
import { LOG_LEVELS, type LogLevel } from '../logging.ts';
import type { ProviderConfig } from '../providers/index.ts';
import { readProviders, simulatedSetting } from './providers.ts';
import { refuse, webAddress, type Settings } from './source.ts';

export type PlatformSettings = ProviderConfig & JobsConfig & Omit<HttpConfig, 'mode'> & { logLevel: LogLevel };

function proxyAddress(text: string): string {
  const [address = '', bits = '1', ...rest] = text.split('/');
  const mostBits = { 4: 32, 6: 128 }[isIP(address)] ?? 0;
  if (rest.length === 0 && /^\d+$/.test(bits) && Number(bits) >= 1 && Number(bits) <= mostBits) return text;
  throw refuse('TRUSTED_PROXIES', 'it must list IP addresses or ranges, separated by commas.');
}

/** What `portolan serve` runs with. */
export function readPlatformSettings(settings: Settings): PlatformSettings {
  const { optional, whole, oneOf, list } = settings;
  const providers = readProviders(settings);
  const publicUrl = optional('PUBLIC_URL');
  return {
    ...providers,
    simulatedBy: simulatedSetting(providers),
    sandbox: ['1', 'true'].includes(oneOf('SANDBOX', ['1', 'true', '0', 'false']) ?? ''),
    host: optional('HOST'),
    port: whole('PORT', 0, 65_535) ?? 8420,
    allowedHosts: list('ALLOWED_HOSTS'),
    publicUrl: publicUrl && webAddress('PUBLIC_URL', publicUrl).origin,
    trustedProxies: list('TRUSTED_PROXIES')?.map(proxyAddress),
    metricsToken: optional('METRICS_TOKEN'),
    logLevel: oneOf('LOG_LEVEL', LOG_LEVELS) ?? 'info',
    requestsPerMinute: whole('REQUESTS_PER_MINUTE', 100, 10_000_000) ?? 6000,
    queryMs: (whole('QUERY_SECONDS', 1, 86_400) ?? 120) * SECOND,
    shutdownMs: (whole('SHUTDOWN_SECONDS', 0, 3600) ?? 20) * SECOND,
    jobsAtOnce: whole('JOBS_AT_ONCE', 2, 64),
    leaseMs: (whole('JOB_LEASE_SECONDS', 2, 3600) ?? 30) * SECOND,
  };
}
