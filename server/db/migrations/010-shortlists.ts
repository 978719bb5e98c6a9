import type { Connection } from '../dialects.ts';

export async function shortlists(_connection: Connection): Promise<void> {}
