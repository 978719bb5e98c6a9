import { useSyncExternalStore } from 'react';
import { AppError } from '../../../contract/catalogue.ts';
import type { Caller } from '../../../contract/core/client.ts';
import {
  IMPORT_LIMITS,
  importReportSchema,
  type ImportReport,
  type ImportSettings,
  type OverlapChoice,
  type Upload,
} from '../../../contract/imports/index.ts';
import { followJob } from '../../../contract/jobs/follow.ts';
import { callServer, failureOf, type Failure } from '../../app/api/index.ts';
import { send } from '../../app/api/send.ts';
import { host } from '../../host/index.ts';
import { corrected, type Correction } from './corrections.ts';
import { discardUpload, uploadFile, type ChosenFile } from './upload.ts';

export interface Work {
  step: 'uploading' | 'previewing' | 'importing';
  progress: number;
  /** The file being sent, or the job's stage. */
  detail: string | null;
}

export interface WizardState {
  uploads: Upload[];
  settings: ImportSettings;
  /** The last dry run. It stays on screen while the next one works. */
  report?: ImportReport;
  /** Whether `report` answers the present uploads and settings. */
  isCurrent: boolean;
  work?: Work;
  failure?: Failure;
  /** The report of the import that was just stored. */
  outcome?: ImportReport;
}

const EMPTY: WizardState = { uploads: [], settings: { options: {}, overrides: {} }, isCurrent: false };

// Kept outside React, so that an import goes on, and corrections stay, while the user looks at another page.
let state = EMPTY;
let running: AbortController | undefined;
let waitingFiles: ChosenFile[] = [];
let cancelImport: (() => void) | undefined;
const listeners = new Set<() => void>();

function update(change: Partial<WizardState>, base = state): void {
  state = { ...base, ...change };
  for (const listener of listeners) listener();
}

function subscribe(listener: () => void): () => void {
  listeners.add(listener);
  return () => listeners.delete(listener);
}

export function useWizard(): WizardState {
  return useSyncExternalStore(subscribe, () => state);
}

const caller: Caller = (call, input, signal) => send(call, input, { client: host.kind, signal });

function cancelJob(id: string): void {
  callServer('cancelJob', { id }, { quiet: true }).catch(() => undefined);
}

/** Does one piece of work at a time: a new one takes the place of the one in hand. */
async function perform(step: Work['step'], work: (signal: AbortSignal) => Promise<void>): Promise<void> {
  running?.abort();
  const own = (running = new AbortController());
  update({ work: { step, progress: 0, detail: null }, failure: undefined });
  try {
    await work(own.signal);
  } catch (error) {
    const wasCanceled = own.signal.aborted || (error instanceof AppError && error.code === 'canceled');
    if (!wasCanceled) update({ failure: failureOf(error) });
  }
  if (running !== own) return;
  running = undefined;
  update({ work: undefined });
  if (waitingFiles.length > 0) addFiles(waitingFiles.splice(0));
}

async function runJob(step: 'previewing' | 'importing', signal: AbortSignal): Promise<ImportReport> {
  const request = { ...state.settings, uploads: state.uploads.map(({ id }) => id) };
  const { id } = await callServer(step === 'importing' ? 'startImport' : 'previewImport', request, { quiet: true });
  if (step === 'importing') cancelImport = () => cancelJob(id);
  try {
    const result = await followJob(caller, id, {
      signal,
      onProgress: ({ progress, stage }) => update({ work: { step, progress, detail: stage } }),
    });
    signal.throwIfAborted();
    return importReportSchema.parse(result);
  } finally {
    if (step === 'importing') cancelImport = undefined;
    if (signal.aborted) cancelJob(id);
  }
}

async function dryRun(signal: AbortSignal): Promise<void> {
  update({ isCurrent: false, work: { step: 'previewing', progress: 0, detail: null } });
  update({ report: await runJob('previewing', signal), isCurrent: true });
}

export function preview(): void {
  void perform('previewing', dryRun);
}

export function addFiles(files: ChosenFile[]): void {
  if (files.length === 0) return;
  if (state.work && state.work.step !== 'previewing') {
    waitingFiles.push(...files);
    return;
  }
  if (state.uploads.length + files.length > IMPORT_LIMITS.files) {
    update({ failure: { code: null, key: 'imports.tooManyFiles', params: { limit: IMPORT_LIMITS.files } } });
    return;
  }
  update({ outcome: undefined, isCurrent: false, settings: { ...state.settings, overlap: undefined } });
  const totalBytes = Math.max(
    1,
    files.reduce((sum, { file }) => sum + file.size, 0),
  );
  void perform('uploading', async (signal) => {
    let doneBytes = 0;
    for (const chosen of files) {
      const onSent = (bytes: number): void =>
        update({ work: { step: 'uploading', progress: (doneBytes + bytes) / totalBytes, detail: chosen.name } });
      onSent(0);
      const upload = await uploadFile(chosen, { signal, onSent });
      update({ uploads: [...state.uploads, upload] });
      doneBytes += chosen.file.size;
    }
    await dryRun(signal);
  });
}

export function removeUpload(upload: Upload): void {
  const uploads = state.uploads.filter(({ id }) => id !== upload.id);
  if (uploads.length === 0) {
    startOver();
    return;
  }
  update({ uploads, report: undefined, settings: { ...state.settings, overlap: undefined } });
  preview();
  discardUpload(upload);
}

export function correct(keys: string[], correction: Correction): void {
  update({ settings: corrected(state.settings, keys, correction) });
  preview();
}

export function settleOverlap(overlap: OverlapChoice): void {
  update({ settings: { ...state.settings, overlap } });
  preview();
}

export function forgetCorrections(): void {
  update({ settings: EMPTY.settings });
  preview();
}

export function startImport(): void {
  void perform('importing', async (signal) => {
    const report = await runJob('importing', signal);
    // Another window may have imported meanwhile, and so raised a question.
    if (report.importId === null) update({ report });
    else {
      state.uploads.forEach(discardUpload);
      update({ outcome: report }, EMPTY);
    }
  });
}

export function cancel(): void {
  waitingFiles = [];
  // An import may already be past stopping, so only the job can say how it ended.
  if (state.work?.step === 'importing') cancelImport?.();
  else running?.abort();
}

export function startOver(): void {
  cancel();
  state.uploads.forEach(discardUpload);
  update({}, EMPTY);
}
