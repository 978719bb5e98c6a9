import { hash } from 'node:crypto';
import { join } from 'node:path';
import { z } from 'zod';
import { messageSchema } from '../../../contract/core/messages.ts';
import { FILE_FORMATS } from '../../../contract/data/imports/index.ts';
import { textLiteral } from '../../duckdb/index.ts';
import { readParquetSql } from '../../store/index.ts';
import type { Book, Reading } from './book.ts';
import type { Grid } from './spool.ts';
import { addToStage, readNote, writeNote } from './stage-files.ts';

const bookSchema = z.object({
  format: z.enum(FILE_FORMATS),
  sheets: z.array(z.object({ name: z.string().nullable(), hidden: z.boolean() })),
  warnings: z.array(messageSchema),
  encoding: z.string().optional(),
  separator: z.string().optional(),
  opensLikeOurCsv: z.boolean().optional(),
  date1904: z.boolean().optional(),
});

/** A sheet's cells, and what loading them told of the book. */
const sheetSchema = z.object({
  cells: z.string(),
  width: z.number(),
  merges: z.array(z.object({ column: z.number(), first: z.number(), last: z.number() })).optional(),
  indents: z.array(z.tuple([z.number(), z.number(), z.number()])).optional(),
  warnings: z.array(messageSchema),
  cutLine: z.number().nullish(),
});
type StagedSheet = z.infer<typeof sheetSchema>;

/** Gives the book from its stage. The file itself is opened only for what no earlier job has read of it. */
export async function openStaged(
  reading: Reading,
  stage: string,
  open: (reading: Reading) => Promise<Book>,
): Promise<Book> {
  const { scratch, file } = reading;
  const noteFor = (encoding = ''): string => hash('sha1', JSON.stringify([file.key, encoding.toLowerCase()]));
  const detected = await readNote(stage, noteFor(), bookSchema);
  const asDetected = detected && [undefined, reading.encoding?.toLowerCase()].includes(detected.encoding);
  const note = noteFor(asDetected ? undefined : reading.encoding);
  let source: Book | undefined;
  const opened = async (): Promise<Book> => (source ??= await open(reading));

  async function stageSheet(index: number): Promise<[StagedSheet, Grid]> {
    const own = await opened();
    const warned = own.warnings.length;
    const grid = await own.sheets[index]?.load();
    if (!grid) throw new Error('The stage lists a sheet that its file lacks');
    const cells = await addToStage(stage, (path) =>
      scratch.run(`COPY ${grid.table} TO ${textLiteral(path)} (FORMAT parquet, COMPRESSION lz4)`),
    );
    const sheet = {
      cells,
      width: grid.width,
      merges: grid.merges,
      indents: grid.indents,
      warnings: own.warnings.slice(warned),
      cutLine: own.cutLine,
    };
    await writeNote(stage, `${note}-${index}`, sheet);
    return [sheet, grid];
  }

  async function restore({ cells, width, merges, indents }: StagedSheet): Promise<Grid> {
    const table = scratch.newName('grid');
    await scratch.run(`CREATE TABLE ${table} AS FROM ${readParquetSql([join(stage, cells)]).text}`);
    return { table, width, merges, indents };
  }

  async function load(index: number): Promise<Grid> {
    const staged = await readNote(stage, `${note}-${index}`, sheetSchema);
    const [sheet, grid] = staged ? [staged, await restore(staged)] : await stageSheet(index);
    book.warnings.push(...sheet.warnings);
    book.cutLine = sheet.cutLine;
    return grid;
  }

  let about = await readNote(stage, note, bookSchema);
  if (!about) {
    about = bookSchema.parse(await opened());
    await writeNote(stage, note, about).catch((error: unknown) => {
      source?.close?.();
      throw error;
    });
  }
  const book: Book = {
    ...about,
    sheets: about.sheets.map((sheet, index) => ({ ...sheet, load: () => load(index) })),
    close: () => source?.close?.(),
  };
  return book;
}
