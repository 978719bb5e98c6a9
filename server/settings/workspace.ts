import type { WorkspaceConfig } from '../config.ts';
import type { TrinoConfig } from '../../engine/trino/index.ts';
import { refuse, type Settings } from './source.ts';

function databaseAddress(value: string): string {
  if (/^postgres(ql)?:$/.test(URL.parse(value)?.protocol ?? '')) return value;
  throw refuse('DATABASE_URL', 'it must look like postgres://user:password@host:5432/database.');
}

function readTrino({ optional, required, uses }: Settings): TrinoConfig | undefined {
  if (!uses('TRINO_')) return undefined;
  const url = URL.parse(required('TRINO_URL', 'Trino'));
  const [, catalog, schema] = /^\/(\w+)\/(\w+)\/?$/.exec(url?.pathname.toLowerCase() ?? '') ?? [];
  if (!url || !/^https?:$/.test(url.protocol) || url.username || url.password || !catalog || !schema)
    throw refuse('TRINO_URL', 'it must look like https://host:8443/catalog/schema.');
  const [user = 'portolan', password, location] = ['USER', 'PASSWORD', 'LOCATION'].map((name) =>
    optional(`TRINO_${name}`),
  );
  if (!/^[!-9;-~]+$/.test(user)) throw refuse('TRINO_USER', 'it must be ASCII, with no space or colon.');
  if (password && url.protocol !== 'https:') throw refuse('TRINO_PASSWORD', 'it is only sent to an https address.');
  if (location && !/^\w+:\/\/./.test(location))
    throw refuse('TRINO_LOCATION', 'it must look like file:///mnt/portolan/trade/records.');
  return { url: url.origin, user, password, catalog, schema, location };
}

/** What every command needs to open a workspace. */
export function readWorkspaceSettings(settings: Settings): Partial<WorkspaceConfig> {
  const { optional, whole } = settings;
  const databaseUrl = optional('DATABASE_URL');
  return {
    dataDir: optional('DATA'),
    databaseUrl: databaseUrl && databaseAddress(databaseUrl),
    databaseConnections: whole('DATABASE_CONNECTIONS', 4, 500),
    queryMemory: whole('QUERY_MEMORY_MB', 100, 1_000_000),
    trino: readTrino(settings),
  };
}
