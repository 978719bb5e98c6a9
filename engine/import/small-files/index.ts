import { NEED_NO_CHECK } from '../check/footers.ts';
import { noteUnknownNames } from '../check/unknown-names.ts';
import { layoutKeyOf } from '../detect/layout-key.ts';
import type { Plan } from '../detect/plan.ts';
import type { Planning, Sheet } from '../plan-files.ts';
import type { InputFile } from '../read/book.ts';
import { cellNames } from '../read/spool.ts';
import { POSITION, recordQueries } from '../rows/stage.ts';
import { TableReader } from '../rows/table-reader.ts';
import type { Scratch } from '../scratch.ts';
import { nextPlace, rowNoSql, STAGED } from '../staging.ts';
import { planSmallFile, unlessFaulty, type SmallFile } from './plan.ts';
import { SharedGrid } from './shared-grid.ts';

/*
 * Reading a file takes some seventy statements, however few its rows. Small text files of shipments share theirs.
 * One that raises a question, or has a row that may be a total or a fault, is left to be read alone.
 */

const SMALL_BYTES = 2 ** 18;
/** What is read together is held in memory. */
const TOGETHER = { files: 1000, bytes: 2 ** 22 };

export interface Sized {
  file: InputFile;
  size: number;
}

/** The files in their order, cut so that the small ones of each batch can be read together. */
export function inBatches<File extends Sized>(files: File[]): File[][] {
  const batches: File[][] = [];
  let bytes = Infinity;
  for (const file of files) {
    if (bytes >= TOGETHER.bytes || batches.at(-1)?.length === TOGETHER.files) {
      batches.push([]);
      bytes = 0;
    }
    batches.at(-1)?.push(file);
    if (file.size <= SMALL_BYTES) bytes += file.size;
  }
  return batches;
}

async function fillGrid(scratch: Scratch, table: string, files: Map<number, SmallFile>): Promise<void> {
  const names = cellNames(Math.max(...files.values().map(({ plan }) => plan.table.grid.width)));
  const columns = {
    part_no: 'INTEGER',
    line: 'INTEGER',
    ...Object.fromEntries(names.map((name) => [name, 'VARCHAR'])),
  };
  const rows = files
    .entries()
    .flatMap(([part, own]) =>
      own.rows.map(({ line, cells }) => [part, line, ...names.map((_, index) => (cells[index] ?? '') || null)]),
    );
  await scratch.tableOf(columns, rows, table);
}

/** Returns a table like the staged one, whose `file_no` is the part. */
async function holdRecords(scratch: Scratch, table: string, files: Map<number, SmallFile>): Promise<string> {
  const grid = new SharedGrid(scratch, table);
  const all = [...files].map(async ([part, { plan }]) => {
    const queries = await recordQueries(new TableReader(scratch, plan, grid.cellsOf(part))).catch(unlessFaulty);
    return (queries ?? []).map((query) => ({ query, part }));
  });
  // No reader may still be at work when a failure closes the database.
  await Promise.allSettled(all);
  const held = scratch.newName('held');
  await scratch.run(`CREATE TABLE ${held} AS FROM ${STAGED} LIMIT 0`);
  for (const [query, own] of Map.groupBy((await Promise.all(all)).flat(), (each) => each.query)) {
    await scratch.run(
      `INSERT INTO ${held} BY NAME SELECT * EXCLUDE (${POSITION}), part_no AS file_no, grid_row AS place
       FROM (${query}) WHERE part_no IN (${own.map(({ part }) => part).join(', ')})`,
    );
  }
  return held;
}

/** Those of a batch's files that were read together. Their records wait to be staged in the order of all files. */
export class SmallFiles {
  readonly #planning: Planning;
  readonly #plans = new Map<InputFile, Plan>();
  #held = '';
  #taken: Sheet[] = [];

  private constructor(planning: Planning) {
    this.#planning = planning;
  }

  static async read(planning: Planning, batch: Sized[], onProgress: (bytes: number) => void): Promise<SmallFiles> {
    const { scratch } = planning;
    const together = new SmallFiles(planning);
    const small = batch.filter(({ size }) => size <= SMALL_BYTES);
    if (small.length < 2) return together;
    const table = scratch.newName('grid');
    const files = new Map<number, SmallFile>();
    for (const [part, { file, size }] of small.entries()) {
      scratch.signal?.throwIfAborted();
      const planned = await planSmallFile(planning, file, { table, part }).catch(unlessFaulty);
      if (!planned) continue;
      files.set(part, planned);
      onProgress(size);
    }
    if (files.size < 2) return together;
    await fillGrid(scratch, table, files);
    together.#held = await holdRecords(scratch, table, files);
    const whole = await scratch.rows<{ part: number }>(
      `SELECT file_no AS part FROM ${together.#held} GROUP BY file_no HAVING ${NEED_NO_CHECK}`,
    );
    for (const { plan } of whole.flatMap(({ part }) => files.get(part) ?? []))
      together.#plans.set(plan.table.file, plan);
    return together;
  }

  /** Gives the file its number, if it is one of these. */
  take(file: InputFile, sourceNo: number): Sheet | undefined {
    const plan = this.#plans.get(file);
    if (!plan) return undefined;
    const sheet = {
      key: file.key,
      plan,
      layoutKey: layoutKeyOf(plan.table),
      fileNo: this.#planning.nextFileNo(),
      sourceNo,
    };
    this.#taken.push(sheet);
    return sheet;
  }

  /** Stages the files that were taken since the last call. */
  async stage(): Promise<void> {
    const { scratch } = this.#planning;
    const sheets = this.#taken;
    if (sheets.length === 0) return;
    this.#taken = [];
    const numbers = await scratch.tableOf(
      { part: 'INTEGER', own_file: 'INTEGER', own_source: 'INTEGER' },
      sheets.map(({ plan, fileNo, sourceNo }) => [plan.table.grid.part ?? null, fileNo, sourceNo]),
    );
    await scratch.run(
      `INSERT INTO ${STAGED} BY NAME SELECT held.* REPLACE (own_file AS file_no, own_source AS source_no,
         ${rowNoSql('own_file', '0')} AS row_no, ${await nextPlace(scratch)} + row_number() OVER (ORDER BY held.place) - 1 AS place)
       FROM ${this.#held} AS held JOIN ${numbers} ON part = held.file_no ORDER BY held.place`,
    );
    await noteUnknownNames(scratch, sheets);
  }
}
