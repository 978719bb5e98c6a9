import { z } from 'zod';
import type { Range, Sheet, SheetRow } from './sheet.ts';

const pathsSchema = z.array(z.array(z.union([z.string(), z.null(), z.boolean()]))).optional();

/** Selected cells by their keys, which other records do not move. An axis that is left out is selected whole. */
const cellsSchema = z.object({ rows: pathsSchema, columns: pathsSchema, valueIndex: z.int().default(0) });
export type Cells = z.infer<typeof cellsSchema>;

export function cellsIn(text = '{}'): Cells {
  try {
    return cellsSchema.parse(JSON.parse(text));
  } catch {
    return { valueIndex: 0 };
  }
}

/** One figure makes no chart, so a lone cell stands for its row, or for its column where nothing runs across. */
export function chartedCells(sheet: Sheet, { rows: [top, bottom], columns: [left, right] }: Range): Cells {
  const valueIndex = sheet.columns[left]?.valueIndex ?? 0;
  const rows = sheet.rows.slice(top, bottom + 1).map(({ path }) => path);
  const columns = sheet.columns
    .slice(left, right + 1)
    .flatMap((column) => (column.valueIndex === valueIndex ? [column.path] : []));
  const isLone = top === bottom && left === right;
  const hasAllRows = rows.length === sheet.rows.length || (isLone && sheet.layout.across.length === 0);
  const hasAllColumns = columns.length === sheet.pivot.columns.length || isLone;
  return { rows: hasAllRows ? undefined : rows, columns: hasAllColumns ? undefined : columns, valueIndex };
}

export function linesAmong<Line extends SheetRow>(lines: Line[], paths: Cells['rows']): Line[] {
  const chosen = new Set(paths?.map((path) => JSON.stringify(path)));
  return paths ? lines.filter(({ path }) => chosen.has(JSON.stringify(path))) : lines;
}
