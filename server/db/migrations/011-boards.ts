import type { Connection } from '../dialects.ts';

export async function boards(_connection: Connection): Promise<void> {}
