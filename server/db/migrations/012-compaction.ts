import type { Connection } from '../dialects.ts';

export async function compaction({ db }: Connection): Promise<void> {
  for (const column of ['compaction', 'compacted_in'])
    await db.schema.alterTable('trade_segments').addColumn(column, 'bigint').execute();
}
