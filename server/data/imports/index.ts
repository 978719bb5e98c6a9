import { existsSync } from 'node:fs';
import { Readable } from 'node:stream';
import { AppError } from '../../../contract/catalogue.ts';
import { IMPORT_LIMITS, importRequestSchema, type importCalls } from '../../../contract/data/imports/index.ts';
import type { Job } from '../../../contract/platform/jobs/index.ts';
import type { HttpConfig } from '../../config.ts';
import { attachment, type Feature } from '../../http/index.ts';
import type { JobHandlers } from '../../jobs/index.ts';
import type { InputFile } from '../../../engine/import/index.ts';
import type { Workspace } from '../../workspace.ts';
import { compactInBackground } from './compacting.ts';
import { coverageByCountry } from './coverage.ts';
import { listDatasets, listImports, readReport, setCovers } from './history.ts';
import { importFiles, refuseSample } from './import-files.ts';
import { deleteOrphanedSetAside, setAsideCsv, setAsidePage } from './set-aside.ts';
import { lossesOfUndo, undoImport } from './undoing.ts';
import { Uploads } from './uploads.ts';

export { compactIfCrowded, FEWEST_IN_MARKET_FILE } from './compacting.ts';
export { knownContent, rememberContents } from './contents.ts';
export { countsOf, listImports, readReport } from './history.ts';
export { importFiles, refuseSample } from './import-files.ts';
export { setAsideCsv } from './set-aside.ts';
export { undoImport, type TermsLoss } from './undoing.ts';
export { Uploads } from './uploads.ts';

export function importsFeature(workspace: Workspace, { mode }: HttpConfig): Feature<typeof importCalls> {
  const uploads = new Uploads(workspace);

  async function filesOf(userId: number, ids: string[]): Promise<InputFile[]> {
    const files: InputFile[] = [];
    for (const id of new Set(ids)) files.push(await uploads.file(userId, id));
    return files;
  }

  async function start(
    kind: 'import' | 'importPreview',
    userId: number,
    { jobId, ...input }: { uploads: string[]; jobId?: string },
  ): Promise<Job> {
    await refuseSample(workspace);
    const [first, ...others] = await filesOf(userId, input.uploads);
    const title = `${first?.name ?? ''}${others.length > 0 ? ` +${others.length}` : ''}`;
    return workspace.jobs.enqueue({ id: jobId, kind, title, userId, input });
  }

  const job = (dryRun: boolean): JobHandlers[string] => ({
    // On the desktop, whoever started it has closed the app, and would not expect records to arrive later.
    restartable: mode === 'platform',
    async run(input, { userId, signal, report, completeIn }) {
      const { uploads: ids, ...settings } = importRequestSchema.parse(input);
      // Making a stage pays only where another job will follow.
      const files = (await filesOf(userId, ids)).map(({ stage, ...file }) =>
        stage && (dryRun || existsSync(stage)) ? { ...file, stage } : file,
      );
      return importFiles(workspace, {
        files,
        settings,
        dryRun,
        userId,
        signal,
        onProgress: report,
        alongside: completeIn,
      });
    },
  });

  return {
    handlers: {
      beginUpload: async ({ name, size }, { caller }) => {
        await refuseSample(workspace);
        return uploads.begin(caller.userId, name, size);
      },
      uploadSlice: async ({ id, offset }, { caller, request }) => {
        const part = request.isMultipart()
          ? await request.file({ limits: { fileSize: IMPORT_LIMITS.sliceBytes } })
          : undefined;
        if (!part) throw new AppError('invalidInput', { detail: 'the body has no file' });
        const upload = await uploads.write(caller.userId, id, offset, part.file);
        if (part.file.truncated) throw new AppError('lengthExceeded');
        return upload;
      },
      deleteUpload: async ({ id }, { caller }) => {
        await uploads.delete(caller.userId, id);
        await workspace.keptPreview.dropIfOf(id);
        return null;
      },
      previewImport: (input, { caller }) => start('importPreview', caller.userId, input),
      startImport: (input, { caller }) => start('import', caller.userId, input),
      imports: () => listImports(workspace),
      importReport: ({ id }) => readReport(workspace, id),
      setAsideRows: (input) => setAsidePage(workspace, input),
      setAsideFile: async ({ id, kind, language }, { reply }) => {
        const lines = await setAsideCsv(workspace, id, kind, language);
        const name = `import-${id}-${kind ?? 'set-aside'}.csv`;
        void reply.headers({ 'content-type': 'text/csv; charset=utf-8', 'content-disposition': attachment(name) });
        return Readable.from(lines, { objectMode: false });
      },
      undoLosses: ({ id }) => lossesOfUndo(workspace, id),
      undoImport: async ({ id, ...consent }) => ({ undone: await undoImport(workspace, id, consent) }),
      setImportCovers: async ({ id, covers }) => {
        await setCovers(workspace, id, covers);
        return null;
      },
      importCoverage: (input, { signal }) => coverageByCountry(workspace, input, signal),
      importDatasets: () => listDatasets(workspace),
    },
    jobs: { import: job(false), importPreview: job(true) },
    background: () => compactInBackground(workspace),
    async tidy() {
      await uploads.deleteOld();
      await deleteOrphanedSetAside(workspace);
    },
  };
}
