import { stat } from 'node:fs/promises';
import { AppError } from '../../contract/catalogue.ts';
import type { ImportReport, Reconciliation } from '../../contract/data/imports/index.ts';
import { joinMeasure } from './check/join.ts';
import type { Plan } from './detect/plan.ts';
import { readOrAsk } from './interview.ts';
import { planFile, type Planning, type Sheet } from './plan-files.ts';
import type { InputFile } from './read/book.ts';
import { unpackAll } from './read/unpack.ts';
import { reconcile } from './check/reconciliation.ts';
import { inBatches, SmallFiles } from './small-files/index.ts';
import { unstage } from './staging.ts';
import { refuseUnusedOptions } from './unused-options.ts';

export interface ReadFiles {
  /** The tables that get a report, each with those whose amounts it took. */
  sheets: (Sheet & { joined: Plan[]; reconciliation: Reconciliation | null })[];
  skipped: ImportReport['skipped'];
}

/** The share of a file's time that goes on reading its cells. */
const READING = 0.45;

/** Reads one file by itself, and returns the plans of all its tables. */
async function readAlone(
  planning: Planning,
  { file, sourceNo }: { file: InputFile; sourceNo: number },
  result: ReadFiles,
  onProgress: (share: number) => void,
): Promise<Plan[]> {
  const { scratch } = planning;
  onProgress(0);
  const { groups, skipped } = await planFile(planning, file, sourceNo, (share) =>
    onProgress(Math.min(share, 0.99) * READING),
  );
  result.skipped.push(...skipped);
  onProgress(READING);
  const isOpen = ({ plan }: Sheet): boolean => plan.questions.length > 0;
  const report = async (sheet: Sheet, taken: Sheet[]): Promise<void> => {
    const reconciliation = isOpen(sheet) ? null : await reconcile(scratch, sheet);
    result.sheets.push({ ...sheet, joined: taken.map(({ plan }) => plan), reconciliation });
  };
  for (const { main, joined } of groups) {
    await readOrAsk(scratch, main);
    for (const sheet of joined) await readOrAsk(scratch, [sheet]);
    for (const sheet of main) await report(sheet, joined);
    const fileNos = main.map(({ fileNo }) => fileNo);
    for (const sheet of joined) {
      if (isOpen(sheet) || (!main.some(isOpen) && (await joinMeasure(scratch, fileNos, sheet.fileNo))))
        await report(sheet, []);
      else if (main.some(isOpen)) await unstage(scratch, sheet.fileNo);
    }
  }
  return groups.flatMap(({ main, joined }) => [...main, ...joined].map(({ plan }) => plan));
}

const sizeOf = ({ path }: InputFile): Promise<number> =>
  stat(path).then(
    ({ size }) => size + 1,
    () => 1,
  );

/** Stages the records of every file that raises no question, without its totals and its rejected rows. */
export async function readFiles(
  planning: Planning,
  inputs: InputFile[],
  onProgress: (done: number, stage: 'reading' | 'checking') => void,
): Promise<ReadFiles> {
  const { scratch } = planning;
  const files = await Promise.all(
    (await unpackAll(scratch, inputs)).map(async (file, index) => ({
      file,
      sourceNo: index + 1,
      size: await sizeOf(file),
    })),
  );
  const total = files.reduce((sum, { size }) => sum + size, 0);
  const result: ReadFiles = { sheets: [], skipped: [] };
  const plans: Plan[] = [];
  let done = 0;
  for (const batch of inBatches(files)) {
    // A small file may yet be read alone, so progress counts it as only partly done.
    let begun = done;
    const small = await SmallFiles.read(planning, batch, (size) =>
      onProgress((begun += size * READING) / total, 'reading'),
    );
    for (const each of batch) {
      const sheet = small.take(each.file, each.sourceNo);
      if (sheet) {
        plans.push(sheet.plan);
        result.sheets.push({ ...sheet, joined: [], reconciliation: null });
      } else {
        await small.stage();
        const report = (share: number): void =>
          onProgress(Math.max(begun, done + share * each.size) / total, share < READING ? 'reading' : 'checking');
        plans.push(...(await readAlone(planning, each, result, report)));
      }
      done += each.size;
    }
    await small.stage();
  }
  if (result.sheets.length === 0 && !result.skipped.some(({ reason }) => reason.code === 'leftOut')) {
    throw new AppError('noTradeFiles', {
      files: inputs
        .slice(0, 5)
        .map(({ name }) => name)
        .join(', '),
    });
  }
  await refuseUnusedOptions(scratch, plans);
  return result;
}
