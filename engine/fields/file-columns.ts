import { z } from 'zod';
import type { DecimalMark } from '../../contract/data/imports/index.ts';
import { FIELD_NAMES, isOneOf, type FieldName } from '../../contract/trade/fields.ts';
import { fromJson, type Db } from '../db/index.ts';
import { EVERYTHING, Reader, type Engine } from '../query/index.ts';
import type { Snapshot, StoredFile } from '../store/index.ts';
import { cellProfileSchema, profileCells, type CellProfile } from './cell-profiles.ts';
import { chargeRoles, isAssessedValue, type Charge, type ChargeRole } from './charges.ts';

/** What holds for a whole file, also for a caller who gets only some of its columns. */
interface FileFacts {
  /** That of its values: a code, or `currency` where each record has its own. */
  currency: string;
  charges: Charge[];
  /** Its value has freight and insurance in it, whatever the terms of sale. */
  isAssessed: boolean;
}

/** One column of one imported file. The import either kept its cells, or read it as a built-in field. */
export type FileColumn = { name: string; importId: number; fileNo: number; file: FileFacts } & (
  { cells: CellProfile; mark: DecimalMark; charge?: ChargeRole } | { readAs: FieldName; scale: number }
);

const mark = z.enum(['point', 'comma']).nullish();

/** The parts of an import's report that tell of its columns. */
const reportSchema = z.object({
  files: z.array(
    z.object({
      separator: z.string().nullable(),
      decimal: mark,
      spreadColumns: z.array(z.string()),
      fields: z.array(
        z.object({
          field: z.string(),
          column: z.string().nullable(),
          constant: z.string().nullable(),
          scale: z.number(),
        }),
      ),
    }),
  ),
  /** What the user answered, by layout. */
  mappings: z.record(z.string(), z.object({ decimal: mark })).optional(),
});
type Report = z.infer<typeof reportSchema>;

function markShownBy(profiles: CellProfile[]): DecimalMark | undefined {
  const lead = profiles.reduce((sum, { points, commas }) => sum + points - commas, 0);
  return lead === 0 ? undefined : lead > 0 ? 'point' : 'comma';
}

function columnsOfFile(stored: StoredFile, report: Report | undefined, profiles: CellProfile[]): FileColumn[] {
  const { importId, fileNo, otherColumns, layout } = stored;
  const { fields = [], spreadColumns = [], decimal, separator } = report?.files[fileNo - 1] ?? {};
  const own = profiles.filter((profile) => profile.fileNo === fileNo);
  const ofFile =
    decimal ??
    report?.mappings?.[layout ?? '']?.decimal ??
    markShownBy(own.filter(({ numbers, filled }) => numbers * 2 > filled)) ??
    (separator === ';' ? 'comma' : 'point');
  // A row with a record for each period or flow repeats its other cells in each, so their sum would be a multiple.
  const isUnfolded = spreadColumns.some((name) => !fields.some(({ column }) => column === name));
  const kept = own.map((cells) => ({
    name: otherColumns[cells.place] ?? '',
    cells: isUnfolded && cells.numbers > 0 ? { ...cells, numbers: 0, isText: true } : cells,
  }));
  const roles = chargeRoles(kept);
  const values = fields.filter(({ field }) => field === 'value' || field === 'valueUsd');
  const isInDollars = values.length > 0 && values.every(({ field }) => field === 'valueUsd');
  const file = {
    currency: isInDollars ? 'USD' : (fields.find(({ field }) => field === 'currency')?.constant ?? 'currency'),
    charges: [...new Set(roles.flatMap((role) => role?.kind ?? []))],
    isAssessed: values.length > 0 && values.every(({ column }) => isAssessedValue(column ?? '')),
  };
  const taken = fields.flatMap(({ field, column, scale }) =>
    column !== null && !spreadColumns.includes(column) && !otherColumns.includes(column) && isOneOf(FIELD_NAMES, field)
      ? { name: column, importId, fileNo, file, readAs: field, scale }
      : [],
  );
  return [
    ...taken.filter(({ name }, index) => taken.findIndex((other) => other.name === name) === index),
    ...kept.map((column, place) => ({
      ...column,
      importId,
      fileNo,
      file,
      mark: markShownBy([column.cells]) ?? ofFile,
      charge: roles[place],
    })),
  ];
}

async function readColumns(db: Db, engine: Engine, snapshot: Snapshot): Promise<FileColumn[]> {
  const live = new Set(snapshot.imported.map(({ importId }) => importId));
  const files = Map.groupBy(snapshot.files, ({ importId }) => importId);
  const rows = await db.selectFrom('trade_imports').select(['id', 'report', 'cell_profiles']).orderBy('id').execute();
  const columns: FileColumn[] = [];
  for (const { id, report, cell_profiles } of rows.filter((row) => live.has(row.id))) {
    const profiles =
      cell_profiles === null
        ? await profileCells(new Reader(engine, snapshot, EVERYTHING), id)
        : fromJson(z.array(cellProfileSchema), cell_profiles);
    if (cell_profiles === null)
      await db
        .updateTable('trade_imports')
        .set({ cell_profiles: JSON.stringify(profiles) })
        .where('id', '=', id)
        .execute();
    const told = reportSchema.safeParse(JSON.parse(report)).data;
    for (const file of files.get(id) ?? []) columns.push(...columnsOfFile(file, told, profiles));
  }
  return columns;
}

const known = new WeakMap<Snapshot, Promise<FileColumn[]>>();

/** The columns of every file that has records. An import's cells are looked at once, when they are first asked for. */
export function fileColumnsOf(db: Db, engine: Engine, snapshot: Snapshot): Promise<FileColumn[]> {
  const columns = known.get(snapshot) ?? readColumns(db, engine, snapshot);
  known.set(snapshot, columns);
  columns.catch(() => known.delete(snapshot));
  return columns;
}
