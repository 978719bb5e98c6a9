import { existsSync } from 'node:fs';
import { message } from '../../contract/catalogue.ts';
import type { FileOptions, FileReport, ImportReport, ImportStage } from '../../contract/data/imports/index.ts';
import { discard } from '../../contract/platform/system/files.ts';
import type { Db } from '../db/index.ts';
import { explain } from '../runtime/errors.ts';
import { sha256OfFile } from '../runtime/files.ts';
import type { Change, TradeStore } from '../store/index.ts';
import type { Settlement } from './compare/settle.ts';
import { doubtsOf } from './doubts.ts';
import { examine, keyOf, type Examination, type Examined } from './examine.ts';
import { describeSheet } from './file-report.ts';
import { jobSize, type JobSize } from './job-size.ts';
import type { KeptPreview } from './kept-preview.ts';
import { worthRemembering } from './remembered.ts';
import { Scratch } from './scratch.ts';
import { setAsidePath, writeSetAside } from './set-aside.ts';
import { ASIDE, STAGED } from './staging.ts';
import { NO_COUNTS, summarise } from './summary.ts';

export interface ImportRun extends Examination {
  store: TradeStore;
  tempDir: string;
  keptPreview: KeptPreview;
  dryRun: boolean;
  userId: number | null;
  signal?: AbortSignal;
  onProgress?: (progress: number, stage: ImportStage) => void;
  /** Further writes that stand or fall with the import. */
  alongside?: (transaction: Db, report: ImportReport) => Promise<void>;
}

/** What is kept with an import. The mappings are by layout. */
export type StoredReport = ImportReport & { mappings: Record<string, FileOptions> };

const [READ, COMPARED] = [0.6, 0.7];

async function reportOn(
  { scratch, read: { sheets, skipped } }: Examined,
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
    file.warnings.push(...(settlement.warnings?.get(sheet.fileNo) ?? []));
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
  change: Change,
  { scratch, read: { sheets } }: Examined,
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

/** A dry run leaves the rows as it found them. */
async function conclude(run: ImportRun, change: Change, examined: Examined): Promise<ImportReport> {
  const { restating } = run;
  const isRestating = restating !== undefined;
  const settle = await examined.settling(run.settings.overlap);
  if (run.dryRun) return examined.scratch.onTrial(async () => reportOn(examined, await settle(), isRestating));
  const settlement = await settle();
  const report = await reportOn(examined, settlement, isRestating);
  const isNothingNew = restating && !restating.hasNewParts && !settlement.retiring && !report.summary?.records;
  return !report.ready || isNothingNew ? report : store(run, change, examined, settlement, report);
}

async function runOn(run: ImportRun, change: Change, size: JobSize): Promise<ImportReport> {
  const { snapshot } = change;
  const key = keyOf(run, snapshot);
  const kept = await run.keptPreview.take(key);
  const scratch = kept?.scratch ?? (await Scratch.open(run.tempDir, size));
  const share = run.dryRun ? READ / COMPARED : READ;
  const onProgress = (done: number, stage: ImportStage): void => run.onProgress?.(done * share, stage);
  let isKept = false;
  try {
    if (kept) onProgress(1, 'comparing');
    const examined = kept ?? (await scratch.stoppedBy(run.signal, () => examine(scratch, snapshot, run, onProgress)));
    const report = await scratch.stoppedBy(run.signal, () => conclude(run, change, examined));
    // The answer to a file's question changes its rows, and a file may have been deleted meanwhile.
    if (key && run.dryRun && report.summary && run.files.every(({ path }) => existsSync(path))) {
      run.keptPreview.keep(key, examined);
      isKept = true;
    }
    return report;
  } finally {
    if (!isKept) await scratch.close();
  }
}

async function runAs(size: JobSize, run: ImportRun): Promise<ImportReport> {
  const change = await run.store.beginImport();
  try {
    return await runOn(run, change, size);
  } finally {
    await change.close();
  }
}

/** Imports the files, all or nothing. With a question open, or in a dry run, it only reports. */
export async function runImport(run: ImportRun): Promise<ImportReport> {
  const size = await jobSize(run.files, await run.store.snapshot());
  try {
    return await runAs(size, run);
  } catch (error) {
    // Bytes only hint at a job's size: rows may be short, packed tightly, or compared with very many stored ones.
    if (size === 'large' || explain(error)?.code !== 'outOfMemory') throw error;
    return runAs('large', run);
  }
}
