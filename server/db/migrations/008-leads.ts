import type { Connection } from '../dialects.ts';

export async function leads(_connection: Connection): Promise<void> {}
