import pg from 'pg';
import { AppError } from '../../contract/catalogue.ts';

/** PostgreSQL is down, restarting or out of connections, so the same work may succeed later. */
function isDatabaseAway(error: unknown): boolean {
  if (error instanceof pg.DatabaseError) return /^(08|57P0|53300)/.test(error.code ?? '');
  if (!(error instanceof Error)) return false;
  // Kysely adds its callers to the stack of an error from the driver.
  const isFromDriver = /node_modules[\\/](pg|kysely)/.test(error.stack ?? '');
  return (
    isFromDriver && /ECONN|EPIPE|ETIMEDOUT|Connection terminated|not queryable|timeout exceeded/.test(error.message)
  );
}

export function reasonOf(error: unknown): string {
  return error instanceof Error ? error.message : String(error);
}

/** The error as the user should hear of it, or nothing if it is a fault of ours. */
export function explain(error: unknown): AppError | undefined {
  if (error instanceof AppError) return error;
  if (error instanceof Error && error.name === 'AbortError') return new AppError('canceled');
  if (isDatabaseAway(error)) return new AppError('databaseUnreachable');
  // Node, SQLite and DuckDB each have their own words for it.
  if (/ENOSPC|EDQUOT|No space left on device|disk is full/i.test(reasonOf(error))) return new AppError('diskFull');
  if (/Out of Memory Error/.test(reasonOf(error))) return new AppError('outOfMemory');
  // SQLite keeps the system's reason to itself. Its shared memory is the first thing that needs room.
  const code = error instanceof Error && 'code' in error ? String(error.code) : '';
  if (code === 'SQLITE_IOERR_SHMSIZE') return new AppError('diskFull');
  if (code.startsWith('SQLITE_IOERR') || code === 'EIO') return new AppError('diskFailed', { code });
  return undefined;
}
