import type { Db } from '../../db/index.ts';

export async function createLeads(_db: Db, _now: number): Promise<void> {}
