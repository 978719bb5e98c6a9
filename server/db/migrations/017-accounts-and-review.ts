import type { Connection } from '../dialects.ts';

export async function accountsAndReview(_connection: Connection): Promise<void> {
  await Promise.resolve();
}
