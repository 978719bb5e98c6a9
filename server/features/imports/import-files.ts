import { AppError } from '../../../contract/catalogue.ts';
import type { FileOptions, ImportReport } from '../../../contract/imports/index.ts';
import { runImport, type ImportRun } from '../../trade/import/index.ts';
import { isSample, type Workspace } from '../../workspace.ts';
import { readReport } from './history.ts';

const MAX_ATTEMPTS = 3;

export async function refuseSample({ db }: Workspace): Promise<void> {
  if (await isSample(db)) throw new AppError('sampleIsSeparate');
}

/** A mapping is kept with its import, so undoing an import also forgets what was chosen for it. */
function mappingsOf(workspace: Workspace): ImportRun['recall'] {
  const known = new Map<string, FileOptions | undefined>();
  return async (layoutKey) => {
    if (!known.has(layoutKey)) {
      const last = (await workspace.store.snapshot()).files.findLast(({ layout }) => layout === layoutKey);
      known.set(layoutKey, last && (await readReport(workspace, last.importId)).mappings[layoutKey]);
    }
    return known.get(layoutKey);
  };
}

export async function importFiles(
  workspace: Workspace,
  run: Omit<ImportRun, 'store' | 'tempDir' | 'recall'>,
): Promise<ImportReport> {
  const { store, tempDir } = workspace;
  for (let attempt = 1; ; attempt++) {
    await refuseSample(workspace);
    try {
      return await runImport({ ...run, store, tempDir, recall: mappingsOf(workspace) });
    } catch (error) {
      // Another import came first, so this one is checked again, against that one's rows too.
      if (!(error instanceof AppError && error.code === 'workspaceChanged') || attempt === MAX_ATTEMPTS) throw error;
    }
  }
}
