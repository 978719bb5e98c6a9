import { stat } from 'node:fs/promises';
import { AppError, message, type MessageCode } from '../../../contract/catalogue.ts';
import type { ImportReport } from '../../../contract/imports/index.ts';
import { checkLines } from './check/footers.ts';
import { joinMeasure } from './check/join.ts';
import { checkTotals } from './check/totals.ts';
import type { Plan } from './detect/plan.ts';
import { planFile, type Planning, type Sheet } from './plan-files.ts';
import type { InputFile } from './read/book.ts';
import { unpackAll } from './read/unpack.ts';
import { stageTable } from './rows/stage.ts';
import type { Scratch } from './scratch.ts';
import { ASIDE, STAGED } from './staging.ts';

export interface ReadFiles {
  /** The tables that get a report, each with those whose amounts it took. */
  sheets: (Sheet & { joined: Plan[] })[];
  skipped: ImportReport['skipped'];
}

/** The share of a file's time that goes on reading its cells. */
const READING = 0.45;

/** A table of which no row can be read was probably mapped wrongly. */
async function askIfAllRejected(scratch: Scratch, { plan, fileNo }: Sheet): Promise<void> {
  if ((await scratch.count(`${STAGED} WHERE file_no = ${fileNo}`)) > 0) return;
  const [first] = await scratch.rows<{ code: MessageCode; line: number; cell: string | null }>(
    `SELECT code, line, cell FROM ${ASIDE} WHERE file_no = ${fileNo} AND kind = 'rejected' ORDER BY row_no LIMIT 1`,
  );
  if (!first) return;
  const { code, line, cell } = first;
  const field = code === 'rowWithoutDate' ? 'date' : code === 'rowWithoutFlow' ? 'flow' : 'valueUsd';
  const codes = { date: 'noUsableDate', flow: 'noUsableFlow', valueUsd: 'noUsableAmount' } as const;
  const text = message(codes[field], { file: plan.table.file.name, line, cell: cell ?? '' });
  plan.questions.push({ kind: 'missing', field, column: null, examples: [], message: text, rows: [], answers: [] });
}

async function stageAndCheck(scratch: Scratch, sheet: Sheet): Promise<void> {
  const { plan, fileNo } = sheet;
  await stageTable(scratch, plan, sheet);
  if (plan.questions.length > 0) return;
  await checkLines(scratch, plan, fileNo);
  await askIfAllRejected(scratch, sheet);
  await checkTotals(scratch, plan, fileNo);
}

/** Stages the records of every file that raises no question, without its totals and its rejected rows. */
export async function readFiles(
  planning: Planning,
  inputs: InputFile[],
  onProgress: (done: number, stage: 'reading' | 'checking') => void,
): Promise<ReadFiles> {
  const { scratch } = planning;
  const files = await unpackAll(scratch, inputs);
  const sizes = await Promise.all(
    files.map(({ path }) =>
      stat(path).then(
        ({ size }) => size + 1,
        () => 1,
      ),
    ),
  );
  const total = sizes.reduce((sum, size) => sum + size, 0);
  const result: ReadFiles = { sheets: [], skipped: [] };
  let done = 0;
  for (const [index, file] of files.entries()) {
    const size = sizes[index] ?? 0;
    const report = (share: number): void =>
      onProgress((done + share * size) / total, share < READING ? 'reading' : 'checking');
    report(0);
    const { groups, skipped } = await planFile(planning, file, index + 1, (share) =>
      report(Math.min(share, 0.99) * READING),
    );
    result.skipped.push(...skipped);
    report(READING);
    for (const { main, joined } of groups) {
      for (const sheet of [...main, ...joined]) await stageAndCheck(scratch, sheet);
      result.sheets.push(...main.map((sheet) => ({ ...sheet, joined: joined.map(({ plan }) => plan) })));
      if (main.some(({ plan }) => plan.questions.length > 0)) continue;
      for (const sheet of joined) {
        const standsAlone =
          sheet.plan.questions.length > 0 ||
          (await joinMeasure(
            scratch,
            main.map(({ fileNo }) => fileNo),
            sheet.fileNo,
          ));
        if (standsAlone) result.sheets.push({ ...sheet, joined: [] });
      }
    }
    done += size;
  }
  if (result.sheets.length === 0 && !result.skipped.some(({ reason }) => reason.code === 'leftOut')) {
    throw new AppError('noTradeFiles', {
      files: inputs
        .slice(0, 5)
        .map(({ name }) => name)
        .join(', '),
    });
  }
  return result;
}
