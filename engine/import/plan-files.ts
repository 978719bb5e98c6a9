import { AppError, message, type MessageCode } from '../../contract/catalogue.ts';
import type { FileOptions, ImportReport, ImportSettings } from '../../contract/data/imports/index.ts';
import { layoutKeyOf } from './detect/layout-key.ts';
import { chooseTables } from './detect/choose-tables.ts';
import { makePlan } from './detect/make-plan.ts';
import { measuresOf } from './detect/measures.ts';
import type { Plan } from './detect/plan.ts';
import { linesAbout, tablesIn } from './detect/sheet-tables.ts';
import type { Finding, Table } from './detect/table.ts';
import { narrowed } from './detect/questions.ts';
import type { Book, BookSheet, InputFile } from './read/book.ts';
import { openBook } from './read/open-book.ts';
import { fitting, type Recall } from './remembered.ts';
import type { Scratch } from './scratch.ts';
import { squeeze } from './values/text.ts';

/** One table of the import. */
export interface Sheet {
  key: string;
  plan: Plan;
  layoutKey: string;
  fileNo: number;
  sourceNo: number;
}

export interface PlannedFile {
  /** The amounts of `joined` go to the rows of `main`. */
  groups: { main: Sheet[]; joined: Sheet[] }[];
  skipped: ImportReport['skipped'];
}

export interface Planning {
  scratch: Scratch;
  settings: ImportSettings;
  recall: Recall;
  nextFileNo: () => number;
}

/** Files that a folder or an archive may hold beside its data. */
const NO_DATA: MessageCode[] = ['notATable', 'jsonIsNoTable', 'fileIsBinary', 'fileEmpty', 'noRows'];

/** Sheets that may state the units of the one that the user chose. */
const IS_ABOUT = /about|note|meta|info|read.?me|param|source|说明|注/i;

function sheetsToRead({ sheets }: Book, file: InputFile, wanted: string | undefined): BookSheet[] {
  if (wanted === undefined || sheets[0]?.name === null)
    return sheets.some(({ hidden }) => !hidden) ? sheets.filter(({ hidden }) => !hidden) : sheets;
  const found =
    sheets.find(({ name }) => name === wanted) ?? sheets.find(({ name }) => squeeze(name ?? '') === squeeze(wanted));
  if (found) return [found];
  throw new AppError('sheetNotFound', {
    file: file.name,
    sheet: wanted,
    sheets: sheets.map(({ name }) => name).join(', '),
  });
}

export const findingOf = ({ map = {}, layout }: FileOptions): Finding => ({
  mapped: Object.values(map).filter((name) => name !== null),
  withoutLayouts: layout === 'none',
});

async function planBook(
  { scratch, settings, recall, nextFileNo }: Planning,
  file: InputFile,
  book: Book,
  sourceNo: number,
  fileOptions: FileOptions,
): Promise<PlannedFile> {
  const skipped: PlannedFile['skipped'] = [];
  const skip = (
    key: string,
    sheet: string | null | undefined,
    reason: ImportReport['skipped'][number]['reason'],
  ): void => void skipped.push({ key, file: sheet ? `${file.name} (${sheet})` : file.name, reason });
  const keyOf = (sheet: string | null): string => (sheet === null ? file.key : `${file.key}#${sheet}`);
  const wanted = sheetsToRead(book, file, fileOptions.sheet);
  if (fileOptions.sheet === undefined) {
    for (const { name } of book.sheets.filter((sheet) => !wanted.includes(sheet)))
      skip(keyOf(name), name, message('hiddenSheet'));
  }
  const found = new Map<Plan, Pick<Sheet, 'key' | 'layoutKey'>>();
  const misfits: { name: string | null; error: AppError }[] = [];
  const tables: { table: Table; key: string; options: FileOptions }[] = [];
  const about: string[] = [];
  for (const sheet of book.sheets.filter((each) => wanted.includes(each) || IS_ABOUT.test(each.name ?? ''))) {
    const sheetKey = keyOf(sheet.name);
    const options = narrowed(fileOptions, settings.overrides[sheetKey]);
    if (options.skip) {
      skip(sheetKey, sheet.name, message('leftOut'));
      continue;
    }
    const source = { file, book, sheet: sheet.name, grid: await sheet.load() };
    if (book.sheets.length > 1) about.push(...(await linesAbout(scratch, source)));
    if (!wanted.includes(sheet)) continue;
    const own = await tablesIn(scratch, source, findingOf(options));
    for (const table of own.filter(({ header }) => header.line === (options.table ?? header.line)))
      tables.push({ table, options, key: own.length > 1 ? `${sheetKey}@${table.header.line}` : sheetKey });
  }
  if (tables.length === 0 && fileOptions.table !== undefined)
    throw new AppError('optionUnused', { option: `table ${fileOptions.table}`, file: file.name });
  for (const { table, key: tableKey, options: ofSheet } of tables) {
    table.about = about;
    const tableOptions = narrowed(ofSheet, table.isStacked ? settings.overrides[tableKey] : undefined);
    const layoutKey = layoutKeyOf(table);
    const recalled = recall(table) ?? {};
    const measures = await measuresOf(scratch, table);
    const keyed = (measures.length > 0 ? measures : [undefined]).map((measure) => {
      const key = measures.length > 1 ? `${tableKey}#${measure?.name ?? ''}` : tableKey;
      return { measure, key, options: narrowed(tableOptions, settings.overrides[key]) };
    });
    // Choosing one measure, in the options of any of them, leaves out the others.
    const only = keyed.reduce((all, { options }) => ({ ...all, ...options.only }), { ...recalled.only });
    for (const { measure, key, options } of keyed) {
      try {
        if (options.skip || (measure && (only[measure.column.name] ?? measure.cell) !== measure.cell))
          skip(key, measure?.name, message('leftOut'));
        else found.set(makePlan(table, options, fitting(recalled, table, options), measure), { key, layoutKey });
      } catch (error) {
        // A column that the user names need only be in the sheets that hold the data.
        if (!(error instanceof AppError) || error.code !== 'columnNotFound') throw error;
        misfits.push({ name: table.sheet, error });
      }
    }
  }
  if (found.size === 0 && !skipped.some(({ reason }) => reason.code === 'leftOut'))
    throw misfits.at(-1)?.error ?? new AppError('noRows', { file: file.name });
  for (const { name, error } of misfits) skip(keyOf(name), name, message(error.code, error.params));

  const choice = chooseTables([...found.keys()]);
  for (const { plan, reason } of choice.skipped)
    skip(found.get(plan)?.key ?? file.key, plan.measure?.name ?? plan.table.sheet, reason);
  const numbered = (plan: Plan): Sheet => ({
    key: file.key,
    layoutKey: '',
    ...found.get(plan),
    plan,
    sourceNo,
    fileNo: nextFileNo(),
  });
  return {
    groups: choice.groups.map(({ main, joined }) => ({ main: main.map(numbered), joined: joined.map(numbered) })),
    skipped,
  };
}

const lacksDateAndAmount = ({ plan }: Sheet): boolean =>
  ['date', 'valueUsd'].every((field) => plan.questions.some((question) => question.field === field));

/** Reads a file's cells, and works out which of its tables to import and how. */
export async function planFile(
  planning: Planning,
  file: InputFile,
  sourceNo: number,
  onProgress: (done: number) => void,
): Promise<PlannedFile> {
  const { scratch, settings } = planning;
  const options = narrowed(settings.options, settings.overrides[file.key]);
  const skipped = (reason: ImportReport['skipped'][number]['reason']): PlannedFile => ({
    groups: [],
    skipped: [{ key: file.key, file: file.name, reason }],
  });
  if (options.skip) return skipped(message('leftOut'));
  let book: Book | undefined;
  try {
    book = await openBook({ scratch, file, encoding: options.encoding, onProgress });
    const planned = await planBook(planning, file, book, sourceNo, options);
    const sheets = planned.groups.flatMap(({ main }) => main);
    const isNoData = file.incidental && sheets.length > 0 && sheets.every(lacksDateAndAmount);
    return isNoData ? skipped(message('noRecordsInSheet')) : planned;
  } catch (error) {
    if (file.incidental && error instanceof AppError && NO_DATA.includes(error.code))
      return skipped(message(error.code, error.params));
    throw error;
  } finally {
    book?.close?.();
  }
}
