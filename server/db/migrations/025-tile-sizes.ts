import { sql } from 'kysely';
import type { Connection } from '../dialects.ts';

export async function tileSizes({ db }: Connection): Promise<void> {
  const tiles = db.schema.alterTable('board_tiles');
  const steps = [
    tiles.addColumn('width', 'integer', (column) => column.notNull().defaultTo(6)),
    tiles.addColumn('height', 'integer', (column) => column.notNull().defaultTo(10)),
    tiles.addColumn('name', 'text'),
    tiles.addColumn('text', 'text'),
    db
      .updateTable('board_tiles')
      .set({ width: 12, height: 13 })
      .where(sql`wide`, '=', 1),
    tiles.dropColumn('wide'),
  ];
  for (const step of steps) await step.execute();
}
