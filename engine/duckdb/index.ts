import { randomUUID } from 'node:crypto';
import { mkdir } from 'node:fs/promises';
import { availableParallelism } from 'node:os';
import { join } from 'node:path';
import { DuckDBInstance, type DuckDBConnection, type DuckDBValue } from '@duckdb/node-api';
import { discard } from '../../contract/platform/system/files.ts';
import { reasonOf } from '../runtime/errors.ts';

export type { DuckDBConnection };

export interface Duck {
  instance: DuckDBInstance;
  /** A folder of this instance's own, removed when it closes. */
  scratchDir: string;
  close(): Promise<void>;
}

export interface DuckOptions {
  /** The workspace's folder for temporary files. */
  tempDir: string;
  /** Such as `1GB`. Past it, DuckDB spills to disk. */
  memoryLimit?: string;
  /** Each thread needs memory of its own, so a limit holds only with few of them. */
  maxThreads?: number;
  /** Keeps tables in a compressed scratch file instead of memory. */
  onDisk?: boolean;
  /** For work that reads its files once or twice: it keeps neither them nor memory that it has freed. */
  frugal?: boolean;
}

const FRUGAL = {
  enable_external_file_cache: 'false',
  allocator_flush_threshold: '4MB',
  allocator_bulk_deallocation_flush_threshold: '16MB',
};

export async function openDuck({ tempDir, memoryLimit, maxThreads, onDisk, frugal }: DuckOptions): Promise<Duck> {
  // The process id lets clean-up tell the leftovers of a dead process from work in hand.
  const scratchDir = join(tempDir, `${process.pid}-${randomUUID()}`);
  await mkdir(scratchDir, { recursive: true });
  const instance = await DuckDBInstance.create(onDisk ? join(scratchDir, 'scratch.duckdb') : ':memory:', {
    temp_directory: join(scratchDir, 'spill'),
    autoinstall_known_extensions: 'false',
    ...(maxThreads ? { threads: String(Math.min(maxThreads, availableParallelism())) } : {}),
    ...(frugal ? FRUGAL : {}),
    ...(memoryLimit ? { memory_limit: memoryLimit } : {}),
  });
  return {
    instance,
    scratchDir,
    async close() {
      instance.closeSync();
      await discard(scratchDir);
    },
  };
}

/** Runs `work` in a database of its own, which goes when it ends. */
export async function withConnection<T>(
  options: DuckOptions,
  work: (connection: DuckDBConnection) => Promise<T>,
): Promise<T> {
  const duck = await openDuck(options);
  const connection = await duck.instance.connect();
  try {
    return await work(connection);
  } finally {
    connection.closeSync();
    await duck.close();
  }
}

/** Runs `work` on the connection, and interrupts its statement when the signal fires. */
export async function interruptible<T>(
  connection: DuckDBConnection,
  signal: AbortSignal | undefined,
  work: () => Promise<T>,
): Promise<T> {
  signal?.throwIfAborted();
  let timer: NodeJS.Timeout | undefined;
  // An interrupt that arrives between two statements is forgotten, so it is repeated.
  const interrupt = (): void => {
    connection.interrupt();
    timer = setInterval(() => connection.interrupt(), 20);
  };
  signal?.addEventListener('abort', interrupt, { once: true });
  try {
    return await work();
  } catch (error) {
    signal?.throwIfAborted();
    throw error;
  } finally {
    signal?.removeEventListener('abort', interrupt);
    clearInterval(timer);
  }
}

export const isOutOfMemory = (error: unknown): boolean => /Out of Memory/i.test(reasonOf(error));

/** The caller names the row's type, which the statement's columns must match. BIGINT arrives as `bigint`. */
export async function selectRows<Row>(
  connection: DuckDBConnection,
  statement: string | { text: string },
  values?: DuckDBValue[] | Record<string, DuckDBValue>,
): Promise<Row[]> {
  return (
    await connection.runAndReadAll(typeof statement === 'string' ? statement : statement.text, values)
  ).getRowObjectsJS() as Row[];
}

/** For places that take no bound value, such as a file's path. */
export function textLiteral(text: string): string {
  return `'${text.replaceAll('\0', '').replaceAll("'", "''")}'`;
}

export function identifier(name: string): string {
  return `"${name.replaceAll('\0', '').replaceAll('"', '""')}"`;
}
