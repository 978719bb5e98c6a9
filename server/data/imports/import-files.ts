import { AppError } from '../../../contract/catalogue.ts';
import type { ImportReport } from '../../../contract/data/imports/index.ts';
import { runImport, type ImportRun } from '../../../engine/import/index.ts';
import { isSample, type Workspace } from '../../workspace.ts';
import { contentsOf, rememberContents, type HashedFile } from './contents.ts';
import { readReport } from './history.ts';

const MAX_ATTEMPTS = 3;

export async function refuseSample({ db }: Workspace): Promise<void> {
  if (await isSample(db)) throw new AppError('sampleIsSeparate');
}

/** A mapping is kept with its import, so undoing an import also forgets what was chosen for it. */
async function storedLayouts(workspace: Workspace): Promise<ImportRun['layouts']> {
  const { files } = await workspace.store.snapshot();
  const latest = new Set(new Map(files.map((file) => [file.layout, file])).values());
  const layouts: ImportRun['layouts'] = [];
  for (const [importId, own] of Map.groupBy(
    files.filter((file) => latest.has(file)),
    (file) => file.importId,
  )) {
    const report = await readReport(workspace, importId);
    for (const { layout: key, fileNo } of own) {
      if (key !== null)
        layouts.push({ key, columns: report.files[fileNo - 1]?.columns ?? [], answers: report.mappings[key] });
    }
  }
  return layouts;
}

export async function importFiles(
  workspace: Workspace,
  run: Omit<ImportRun, 'store' | 'tempDir' | 'keptPreview' | 'layouts' | 'files'> & { files: HashedFile[] },
): Promise<ImportReport> {
  const { store, tempDir, keptPreview } = workspace;
  const contents = run.dryRun || run.restating ? [] : await contentsOf(run.files);
  const alongside: ImportRun['alongside'] = async (transaction, report) => {
    await run.alongside?.(transaction, report);
    await rememberContents(transaction, contents, report.importId);
  };
  for (let attempt = 1; ; attempt++) {
    await refuseSample(workspace);
    try {
      return await runImport({
        ...run,
        alongside,
        store,
        tempDir,
        keptPreview,
        layouts: await storedLayouts(workspace),
      });
    } catch (error) {
      // Another import came first, so this one is checked again, against that one's rows too.
      if (!(error instanceof AppError && error.code === 'workspaceChanged') || attempt === MAX_ATTEMPTS) throw error;
    }
  }
}
