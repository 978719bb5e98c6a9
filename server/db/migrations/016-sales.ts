import type { Connection } from '../dialects.ts';

export async function sales(_connection: Connection): Promise<void> {
  await Promise.resolve();
}
