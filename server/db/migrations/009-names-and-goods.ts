import type { Connection } from '../dialects.ts';

export async function namesAndGoods(_connection: Connection): Promise<void> {}
