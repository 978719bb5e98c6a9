import type { Connection } from '../dialects.ts';

export async function rollUps({ db }: Connection): Promise<void> {
  await db.schema.alterTable('trade_segments').addColumn('roll_ups_sha256', 'text').execute();
}
