import type { Connection } from '../dialects.ts';

const COLUMNS = {
  trade_segments: 'names_sha256',
  trade_imports: 'set_aside_sha256',
  attachments: 'sha256',
  webinar_files: 'sha256',
};

/** The files that are stored already get theirs when the workspace opens. */
export async function checksums({ db }: Connection): Promise<void> {
  for (const [table, column] of Object.entries(COLUMNS))
    await db.schema.alterTable(table).addColumn(column, 'text').execute();
}
