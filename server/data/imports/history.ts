import { z } from 'zod';
import { AppError } from '../../../contract/catalogue.ts';
import {
  fileOptionsSchema,
  importReportSchema,
  type Dataset,
  type ImportCounts,
  type ImportEntry,
  type ImportReport,
} from '../../../contract/data/imports/index.ts';
import { monthsOfAll } from '../../../contract/trade/periods.ts';
import type { Workspace } from '../../workspace.ts';

/** The sample's import has only `files`, and none of them. */
const storedReportSchema = importReportSchema.extend({
  importId: z.number().nullable().default(null),
  ready: z.boolean().default(true),
  skipped: importReportSchema.shape.skipped.default([]),
  overlap: importReportSchema.shape.overlap.default(null),
  summary: importReportSchema.shape.summary.default(null),
  mappings: z.record(z.string(), fileOptionsSchema).default({}),
});

export async function readReport({ db }: Workspace, id: number): Promise<z.infer<typeof storedReportSchema>> {
  const row = await db.selectFrom('trade_imports').select('report').where('id', '=', id).executeTakeFirst();
  if (!row) throw new AppError('notFound');
  return { ...storedReportSchema.parse(JSON.parse(row.report)), importId: id };
}

export function countsOf({ files }: ImportReport): ImportCounts {
  const sum = (key: keyof ImportCounts): number => files.reduce((total, { counts }) => total + (counts?.[key] ?? 0), 0);
  return {
    read: sum('read'),
    imported: sum('imported'),
    totalsRows: sum('totalsRows'),
    duplicates: sum('duplicates'),
    rejected: sum('rejected'),
    replaced: sum('replaced'),
  };
}

export async function listImports({ db, store }: Workspace): Promise<ImportEntry[]> {
  const rows = await db
    .selectFrom('trade_imports')
    .leftJoin('users', 'users.id', 'trade_imports.user_id')
    .selectAll('trade_imports')
    .select('users.username')
    .orderBy('trade_imports.id', 'desc')
    .execute();
  const { imported } = await store.snapshot();
  const entries: ImportEntry[] = [];
  for (const row of rows) {
    const report = storedReportSchema.parse(JSON.parse(row.report));
    // What has no report, as the sample has none, is described by its records.
    const own = report.files.length > 0 ? [] : imported.filter(({ importId }) => importId === row.id);
    const records = own.reduce((sum, segment) => sum + segment.records, 0);
    const coverage = own.flatMap((segment) => segment.coverage);
    const periods = coverage.map(({ period }) => period).sort();
    entries.push({
      ...countsOf(report),
      ...(records > 0 ? { read: records, imported: records } : {}),
      id: row.id,
      createdAt: row.created_at,
      user: row.username,
      undoneAt: row.undone_at,
      files: [...new Set((report.files.length > 0 ? report.files : report.skipped).map(({ file }) => file))],
      datasets: [
        ...new Set([
          ...report.files.flatMap(({ dataset }) => dataset?.name ?? []),
          ...coverage.map(({ dataset }) => dataset),
        ]),
      ],
      from: report.summary?.from ?? periods[0] ?? null,
      to: report.summary?.to ?? periods.at(-1) ?? null,
      covers: row.covers_from && row.covers_to ? { from: row.covers_from, to: row.covers_to } : null,
      dependents: row.undone_at === null ? await store.dependentsOf(row.id) : [],
    });
  }
  return entries;
}

export async function listDatasets({ store }: Workspace): Promise<Dataset[]> {
  const { imported } = await store.snapshot();
  const spans = imported.flatMap(({ importId, coverage }) => coverage.map((span) => ({ ...span, importId })));
  return [...Map.groupBy(spans, ({ dataset }) => dataset)]
    .map(([name, own]) => {
      const periods = own.map(({ period }) => period).sort();
      const files = new Set(own.map(({ importId, fileNo }) => `${importId}/${fileNo}`)).size;
      return { name, files, from: periods[0] ?? '', to: periods.at(-1) ?? '' };
    })
    .sort((a, b) => a.name.localeCompare(b.name));
}

export async function setCovers({ store }: Workspace, id: number, covers: ImportEntry['covers']): Promise<void> {
  const own = (await store.snapshot()).imported.filter(({ importId }) => importId === id);
  const months = monthsOfAll(own.flatMap(({ coverage }) => coverage.map(({ period }) => period)));
  const [from = '', to = ''] = [months[0], months.at(-1)];
  if (covers && from && (covers.from > from || covers.to < to))
    throw new AppError('coversLeavesOutRecords', { from, to });
  await store.amend(async (transaction) => {
    const changed = await transaction
      .updateTable('trade_imports')
      .set({ covers_from: covers?.from ?? null, covers_to: covers?.to ?? null })
      .where('id', '=', id)
      .returning('id')
      .executeTakeFirst();
    if (!changed) throw new AppError('notFound');
  });
}
