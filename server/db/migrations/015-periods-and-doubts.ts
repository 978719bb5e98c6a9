import { z } from 'zod';
import type { Connection } from '../dialects.ts';

const OF_WARNINGS: Record<string, string> = {
  rowCapReached: 'doubtCutOff',
  textInNumbers: 'doubtTextAmounts',
  formulasWithoutValues: 'doubtFormulas',
  partsDiffer: 'doubtTotalsDiffer',
  groupsOverlap: 'doubtCountedTwice',
  undecodableText: 'doubtGarbledText',
};

const fileSchema = z.object({
  warnings: z.array(z.object({ code: z.string() })).default([]),
  counts: z.object({ rejected: z.number() }).nullish(),
});
const reportSchema = z.object({ files: z.array(fileSchema).default([]) });

/** From here on, segments may also hold quarters, half years and other runs of months, which earlier builds would misread. */
export async function periodsAndDoubts({ db }: Connection): Promise<void> {
  await db.schema
    .alterTable('trade_files')
    .addColumn('doubts', 'text', (column) => column.notNull().defaultTo('[]'))
    .execute();
  for (const { id } of await db.selectFrom('trade_imports').select('id').execute()) {
    const { report } = await db
      .selectFrom('trade_imports')
      .select('report')
      .where('id', '=', id)
      .executeTakeFirstOrThrow();
    for (const [index, { warnings, counts }] of (
      reportSchema.safeParse(JSON.parse(report)).data?.files ?? []
    ).entries()) {
      // These reports count their rejected rows, and do not say which had an amount.
      const doubts = new Set([
        ...warnings.flatMap(({ code }) => OF_WARNINGS[code] ?? []),
        ...(counts?.rejected ? ['doubtRejectedRows'] : []),
      ]);
      if (doubts.size === 0) continue;
      await db
        .updateTable('trade_files')
        .set({ doubts: JSON.stringify([...doubts]) })
        .where('import_id', '=', id)
        .where('file_no', '=', index + 1)
        .execute();
    }
  }
}
