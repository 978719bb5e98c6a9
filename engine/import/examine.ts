import { AppError } from '../../contract/catalogue.ts';
import type { ImportSettings, ImportStage } from '../../contract/data/imports/index.ts';
import type { Rate, Snapshot } from '../store/index.ts';
import { answersFor, type StoredLayout } from './compare/layout-match.ts';
import { restate, type Restating } from './compare/restate.ts';
import { compare, type Settling } from './compare/settle.ts';
import { loadRates } from './compare/stored.ts';
import type { Plan } from './detect/plan.ts';
import { readFiles, type ReadFiles } from './read-files.ts';
import type { InputFile } from './read/book.ts';
import type { Recall } from './remembered.ts';
import type { Scratch } from './scratch.ts';
import { createStaging } from './staging.ts';

export interface Examination {
  files: InputFile[];
  settings: ImportSettings;
  layouts: StoredLayout[];
  /** Rates that the import adds to the workspace, for the report to count with. */
  newRates?: Rate[];
  /** For a source's answers, of which there may be none. */
  restating?: Restating;
}

/** Files whose rows stand staged, checked, and compared with the workspace. What to do about an overlap is still open. */
export interface Examined {
  scratch: Scratch;
  files: InputFile[];
  read: ReadFiles;
  settling: Settling;
}

/** Equal keys give equal rows. Only a file with a stage has one, since the stage changes when the file does. */
export function keyOf({ files, settings, newRates = [] }: Examination, { version }: Snapshot): string | undefined {
  if (files.length === 0 || !files.every(({ stage }) => stage)) return undefined;
  return JSON.stringify([version, files, { ...settings, overlap: undefined }, newRates]);
}

/** Among files of both kinds, the option is for those that have fiscal years. */
function refuseUnusedFiscalStart(sheets: ReadFiles['sheets']): void {
  const given = sheets.map(({ plan }) => plan).filter(({ options }) => options.fiscalStart !== undefined);
  const mayNeedIt = ({ questions, warnings }: Plan): boolean =>
    questions.some(({ kind, field }) => kind === 'sheet' || field === 'date') ||
    warnings.some(({ code }) => code === 'fiscalYearsRead');
  if (given.length === 0 || given.some(mayNeedIt)) return;
  throw new AppError('fiscalStartUnused', {
    files: [...new Set(given.map(({ table }) => table.file.name))].join(', '),
  });
}

/** The progress is that of reading the files. */
export async function examine(
  scratch: Scratch,
  snapshot: Snapshot,
  { files, settings, layouts, newRates = [], restating }: Examination,
  onProgress: (done: number, stage: ImportStage) => void,
): Promise<Examined> {
  const rates = new Map([...snapshot.rates, ...newRates].map((rate) => [rate.currency + rate.month, rate]));
  await createStaging(scratch);
  let fileNo = 0;
  const recall: Recall = (table) => answersFor(table, layouts);
  const read =
    restating && files.length === 0
      ? { sheets: [], skipped: restating.skipped }
      : await readFiles({ scratch, settings, recall, nextFileNo: () => ++fileNo }, files, onProgress);
  onProgress(1, 'comparing');
  refuseUnusedFiscalStart(read.sheets);
  await loadRates(scratch, { ...snapshot, rates: [...rates.values()] });
  const settling: Settling = restating
    ? () => Promise.resolve(() => restate(scratch, snapshot, read.sheets, restating))
    : await compare(scratch, snapshot, read.sheets, layouts);
  return { scratch, files, read, settling };
}
