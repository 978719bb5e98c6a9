import { stat } from 'node:fs/promises';
import { AppError, message } from '../../contract/catalogue.ts';
import type {
  FileOptions,
  FileReport,
  ImportReport,
  ImportSettings,
  ImportStage,
} from '../../contract/data/imports/index.ts';
import { discard } from '../../contract/platform/system/files.ts';
import type { Db } from '../db/index.ts';
import { sha256OfFile } from '../runtime/files.ts';
import { recordCount, type Change, type Rate, type Snapshot, type TradeStore } from '../store/index.ts';
import { answersFor, type StoredLayout } from './compare/layout-match.ts';
import { restate, type Restating } from './compare/restate.ts';
import { settle, type Settlement } from './compare/settle.ts';
import { loadRates } from './compare/stored.ts';
import type { Plan } from './detect/plan.ts';
import { doubtsOf } from './doubts.ts';
import { describeSheet } from './file-report.ts';
import { readFiles, type ReadFiles } from './read-files.ts';
import type { InputFile } from './read/book.ts';
import { worthRemembering, type Recall } from './remembered.ts';
import { withScratch, type Scratch } from './scratch.ts';
import { setAsidePath, writeSetAside } from './set-aside.ts';
import { ASIDE, createStaging, STAGED } from './staging.ts';
import { NO_COUNTS, summarise } from './summary.ts';

export interface ImportRun {
  store: TradeStore;
  tempDir: string;
  files: InputFile[];
  settings: ImportSettings;
  dryRun: boolean;
  userId: number | null;
  layouts: StoredLayout[];
  /** Rates that `alongside` adds to the workspace, for the report to count with. */
  newRates?: Rate[];
  /** For a source's answers, of which there may be none. */
  restating?: Restating;
  signal?: AbortSignal;
  onProgress?: (progress: number, stage: ImportStage) => void;
  /** Further writes that stand or fall with the import. */
  alongside?: (transaction: Db, report: ImportReport) => Promise<void>;
}

/** What is kept with an import. The mappings are by layout. */
export type StoredReport = ImportReport & { mappings: Record<string, FileOptions> };

const [READ, COMPARED] = [0.6, 0.7];

const SMALL = { bytes: 50_000, records: 100_000 };

/** Over so few rows, handing a statement from thread to thread costs more than it gains. */
async function isSmall(files: InputFile[], { segments }: Snapshot): Promise<boolean> {
  const sizes = await Promise.all(files.map(({ path }) => stat(path).catch(() => ({ size: 0 }))));
  return sizes.reduce((sum, { size }) => sum + size, 0) < SMALL.bytes && recordCount(segments) < SMALL.records;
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

async function reportOn(
  scratch: Scratch,
  { sheets, skipped }: ReadFiles,
  settlement: Settlement,
  isRestating: boolean,
): Promise<ImportReport> {
  const summaryOf = await summarise(scratch);
  const files: FileReport[] = [];
  for (const sheet of sheets) {
    const file = describeSheet(sheet);
    files.push(file);
    // A fetch has seen to it that its answers are whole, however many rows they add up to.
    if (isRestating) file.warnings = file.warnings.filter(({ code }) => code !== 'rowCapReached');
    if (file.questions.length > 0) continue;
    file.dataset = settlement.datasets.get(sheet.fileNo) ?? null;
    file.counts = settlement.counts.get(sheet.fileNo) ?? NO_COUNTS;
    file.summary = summaryOf(sheet.fileNo);
    const currencies = Object.keys(file.summary.unconverted).join(', ');
    if (currencies) file.warnings.push(message('ratesMissing', { currencies }));
  }
  const isRead = files.every(({ questions }) => questions.length === 0);
  return {
    importId: null,
    ready: isRead && settlement.isSettled && (files.length > 0 || isRestating),
    files,
    skipped,
    overlap: isRead ? settlement.overlap : null,
    summary: isRead ? summaryOf() : null,
  };
}

async function store(
  run: ImportRun,
  scratch: Scratch,
  change: Change,
  { sheets }: ReadFiles,
  settlement: Settlement,
  checked: ImportReport,
): Promise<ImportReport> {
  const importId = await change.importId();
  const report = { ...checked, importId, files: checked.files.map((file) => ({ ...file, preview: [] })) };
  const asidePath = setAsidePath(change.snapshot.dir, importId);
  const progress = (done: number): void => run.onProgress?.(COMPARED + done * 0.29, 'storing');
  try {
    progress(0);
    await writeSetAside(scratch, sheets, asidePath);
    if (settlement.carried) await scratch.run(`INSERT INTO ${STAGED} BY NAME FROM ${settlement.carried}`);
    for (const grid of new Set(sheets.map(({ plan }) => plan.table.grid.table)))
      await scratch.run(`DROP TABLE ${grid}`);
    const rejections = await scratch.rows<{ fileNo: number; code: string }>(
      `SELECT DISTINCT file_no AS fileNo, code FROM ${ASIDE} WHERE kind = 'rejected'`,
    );
    for (const [index, sheet] of sheets.entries()) {
      const { file, sheet: name } = sheet.plan.table;
      const columns = sheet.plan.kept.map((column) => column.name);
      const codes = rejections.flatMap(({ fileNo, code }) => (fileNo === sheet.fileNo ? code : []));
      const doubts = report.files[index] && doubtsOf(report.files[index], codes);
      const fileNo = change.addFile({
        name: file.name,
        sheet: name,
        // No file of the user's is then taken for one more of a source's.
        layout: run.restating ? null : sheet.layoutKey,
        askedCode: run.restating?.codes.get(file.key),
        otherColumns: columns,
        doubts,
      });
      // Tables that were joined or passed over leave gaps in the numbers.
      if (fileNo !== sheet.fileNo)
        await scratch.run(`UPDATE ${STAGED} SET file_no = ${fileNo} WHERE file_no = ${sheet.fileNo}`);
    }
    await change.add(scratch.connection, STAGED, { onProgress: progress, place: 'place' });
    if (settlement.retiring) await change.retire(scratch.connection, settlement.retiring);
    run.signal?.throwIfAborted();
  } catch (error) {
    await discard(asidePath);
    throw error;
  }
  const mappings = Object.fromEntries(sheets.map(({ layoutKey, plan }) => [layoutKey, worthRemembering(plan)]));
  await change.commit({
    userId: run.userId,
    report: { ...report, mappings } satisfies StoredReport,
    setAsideSha256: await sha256OfFile(asidePath),
    dependsOn: settlement.dependsOn,
    alongside: async (transaction) => run.alongside?.(transaction, report),
  });
  return report;
}

/** Imports the files, all or nothing. With a question open, or in a dry run, it only reports. */
export async function runImport(run: ImportRun): Promise<ImportReport> {
  const { settings, layouts, onProgress, newRates = [], restating } = run;
  const recall: Recall = (table) => answersFor(table, layouts);
  const change = await run.store.beginImport();
  const { snapshot } = change;
  const share = run.dryRun ? 1 / COMPARED : 1;
  try {
    return await withScratch({ ...run, isSmall: await isSmall(run.files, snapshot) }, async (scratch) => {
      const rates = new Map([...snapshot.rates, ...newRates].map((rate) => [rate.currency + rate.month, rate]));
      await createStaging(scratch);
      let fileNo = 0;
      const planning = { scratch, settings, recall, nextFileNo: () => ++fileNo };
      const read =
        restating && run.files.length === 0
          ? { sheets: [], skipped: restating.skipped }
          : await readFiles(planning, run.files, (done, stage) => onProgress?.(done * READ * share, stage));
      onProgress?.(READ * share, 'comparing');
      refuseUnusedFiscalStart(read.sheets);
      await loadRates(scratch, { ...snapshot, rates: [...rates.values()] });
      const settlement = await (restating
        ? restate(scratch, snapshot, read.sheets, restating)
        : settle(scratch, snapshot, read.sheets, layouts, settings.overlap));
      const report = await reportOn(scratch, read, settlement, restating !== undefined);
      const isNothingNew = restating && !restating.hasNewParts && !settlement.retiring && !report.summary?.records;
      return run.dryRun || !report.ready || isNothingNew
        ? report
        : store(run, scratch, change, read, settlement, report);
    });
  } finally {
    await change.close();
  }
}
