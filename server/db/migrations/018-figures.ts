import type { Connection } from '../dialects.ts';

export async function figures(_connection: Connection): Promise<void> {
  await Promise.resolve();
}
