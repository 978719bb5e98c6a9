import type { Connection } from '../dialects.ts';

export async function wordIndex({ db }: Connection): Promise<void> {
  await db.schema.alterTable('trade_segments').addColumn('words_sha256', 'text').execute();
  await db.schema.alterTable('trade_segments').addColumn('common_words', 'text').execute();
}
