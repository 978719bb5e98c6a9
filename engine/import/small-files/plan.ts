import { AppError } from '../../../contract/catalogue.ts';
import type { Row } from '../detect/header.ts';
import { makePlan } from '../detect/make-plan.ts';
import { hasMeasures } from '../detect/measures.ts';
import { isSpread, namesShipments, type Plan } from '../detect/plan.ts';
import { narrowed } from '../detect/questions.ts';
import { areAllData } from '../detect/sheet-tables.ts';
import { smallTable } from '../detect/table.ts';
import { findingOf, type Planning } from '../plan-files.ts';
import type { InputFile } from '../read/book.ts';
import { openDelimited } from '../read/delimited.ts';
import { showEncoding } from '../read/encoding-samples.ts';
import { JOINED_KEYS } from '../read/joined-keys.ts';
import { sniff } from '../read/sniff.ts';
import { fitting } from '../remembered.ts';

/** A shared grid is as wide as its widest file. */
const WIDEST = 200;

export interface SmallFile {
  plan: Plan;
  /** Those below the header. */
  rows: Row[];
}

/** A fault of the file is told when it is read alone. */
export function unlessFaulty(error: unknown): undefined {
  if (error instanceof AppError) return undefined;
  throw error;
}

/** Plans a text file of shipments with no statement, as a part of the grid `table`. Nothing for any other file. */
export async function planSmallFile(
  { scratch, settings, recall }: Planning,
  file: InputFile,
  grid: { table: string; part: number },
): Promise<SmallFile | undefined> {
  const options = narrowed(settings.options, settings.overrides[file.key]);
  if (options.skip === true || options.table !== undefined) return undefined;
  const { container, head } = await sniff(file);
  if (container !== 'text') return undefined;
  const book = await openDelimited({ scratch, file, encoding: options.encoding, onProgress: () => undefined }, head);
  const all = await book.rows();
  const width = all.reduce((widest, { cells }) => Math.max(widest, cells.length), 1);
  if (width > WIDEST || JOINED_KEYS.test(all[0]?.cells[0] ?? '')) return undefined;
  const source = { file, book, sheet: null, grid: { ...grid, width } };
  const table = smallTable(source, all, findingOf(options));
  if (!table?.rows || hasMeasures(table)) return undefined;
  const plan = makePlan(table, options, fitting(recall(table) ?? {}, table, options));
  if (plan.questions.length > 0 || isSpread(plan) || !namesShipments(plan)) return undefined;
  const rows = all.slice(-table.rows);
  if (!areAllData(table, rows)) return undefined;
  showEncoding(
    book,
    all.flatMap(({ cells }) => cells),
  );
  return { plan, rows };
}
