import type { WorkspaceConfig } from '../config.ts';
import { refuse, type Settings } from './source.ts';

function databaseAddress(value: string): string {
  if (/^postgres(ql)?:$/.test(URL.parse(value)?.protocol ?? '')) return value;
  throw refuse('DATABASE_URL', 'it must look like postgres://user:password@host:5432/database.');
}

/** What every command needs to open a workspace. */
export function readWorkspaceSettings({ optional, whole }: Settings): Partial<WorkspaceConfig> {
  const databaseUrl = optional('DATABASE_URL');
  return {
    dataDir: optional('DATA'),
    databaseUrl: databaseUrl && databaseAddress(databaseUrl),
    databaseConnections: whole('DATABASE_CONNECTIONS', 4, 500),
  };
}
