import { useLayoutEffect, useSyncExternalStore } from 'react';
import { AppError } from '../../../contract/catalogue.ts';
import {
  IMPORT_LIMITS,
  type ImportReport,
  type ImportSettings,
  type OverlapChoice,
  type Upload,
} from '../../../contract/data/imports/index.ts';
import type { LoadedRates } from '../../../contract/data/rates/index.ts';
import { callServer } from '../../client/api/index.ts';
import { failureOf, type Failure } from '../../client/failure.ts';
import { corrected, isInForce, takenBack, type Correction } from './corrections.ts';
import { EMPTY_DRAFT, keptDraft, type Draft, type GivenAnswer, type WizardJob } from './draft.ts';
import { findRateTables } from './rate-tables.ts';
import { discardUpload, uploadFile, type ChosenFile } from './upload.ts';
import { cancelJob, leavesJobOpen, seeThrough } from './wizard-job.ts';

export interface Work {
  step: 'uploading' | WizardJob['step'];
  progress: number;
  /** The file being sent, or the job's stage. */
  detail: string | null;
  /** The server does not answer, and is being asked again. */
  isCut?: boolean;
}

export interface WizardState extends Draft {
  /** The last dry run. It stays on screen while the next one works. */
  report?: ImportReport;
  /** Whether `report` answers the present uploads and settings. */
  isCurrent: boolean;
  /** The files of `report` are being read again with a correction. */
  isCorrecting?: boolean;
  /** Import was clicked meanwhile, and follows if that reading raises no question. */
  importsNext?: boolean;
  /** How many fields hold text that is not yet a correction. */
  typing: number;
  work?: Work;
  failure?: Failure;
  /** The report of the import that was just stored. */
  outcome?: ImportReport;
  loadedRates?: LoadedRates;
}

const EMPTY: WizardState = { ...EMPTY_DRAFT, isCurrent: false, typing: 0 };

// Kept outside React, so that an import goes on, and corrections stay, while the user looks at another page.
let state = EMPTY;
let owner: string | undefined;
let running: AbortController | undefined;
let waitingFiles: ChosenFile[] = [];
let isImportCanceled = false;
const listeners = new Set<() => void>();

function update(change: Partial<WizardState>, base = state): void {
  const before = state;
  state = { ...base, ...change, typing: change.typing ?? before.typing };
  const { uploads, unsent, settings, answers, holdsRates, job } = state;
  const draft: Draft = { uploads, unsent, settings, answers, holdsRates, job };
  const hasChanged = Object.entries(draft).some(([key, value]) => before[key as keyof Draft] !== value);
  if (owner !== undefined && hasChanged) keptDraft(owner).write(draft);
  for (const listener of listeners) listener();
}

function subscribe(listener: () => void): () => void {
  listeners.add(listener);
  return () => listeners.delete(listener);
}

/** Takes up this user's draft in this workspace where it was left, after a reload or a new sign-in. */
function open(newOwner: string): void {
  if (newOwner !== owner) {
    running?.abort();
    [owner, running, waitingFiles] = [newOwner, undefined, []];
    const draft = keptDraft(newOwner).read();
    update(draft, EMPTY);
    if (draft.uploads.length > 0) resume();
  } else if (state.job && !state.work) resume();
}

export function useWizard(forOwner: string): WizardState {
  useLayoutEffect(() => open(forOwner), [forOwner]);
  return useSyncExternalStore(subscribe, () => (owner === forOwner ? state : EMPTY));
}

/** Does one piece of work at a time: a new one takes the place of the one in hand. */
async function perform(step: Work['step'], work: (signal: AbortSignal) => Promise<void>): Promise<void> {
  running?.abort();
  const own = (running = new AbortController());
  update({ work: { step, progress: 0, detail: null }, failure: undefined, importsNext: false });
  try {
    await work(own.signal);
  } catch (error) {
    const wasCanceled = own.signal.aborted || (error instanceof AppError && error.code === 'canceled');
    if (!wasCanceled) update({ failure: failureOf(error) });
  }
  if (running !== own) return;
  running = undefined;
  const { importsNext } = state;
  update({ work: undefined, isCorrecting: false, importsNext: false });
  if (waitingFiles.length > 0) addFiles(waitingFiles.splice(0));
  else if (importsNext) startImport();
}

// A page on plain HTTP has no `crypto.randomUUID`.
function newJobId(): string {
  const digit = (): string => ((crypto.getRandomValues(new Uint8Array(1))[0] ?? 0) % 16).toString(16);
  return 'xxxxxxxx-xxxx-4xxx-8xxx-xxxxxxxxxxxx'.replaceAll('x', digit);
}

function dropPreview(): void {
  if (state.job?.step !== 'previewing') return;
  cancelJob(state.job.id);
  update({ job: undefined });
}

async function runJob(step: WizardJob['step'], signal: AbortSignal): Promise<ImportReport> {
  const job = state.job ?? { id: newJobId(), step };
  update({ job });
  const request = { ...state.settings, uploads: state.uploads.map(({ id }) => id) };
  try {
    const report = await seeThrough(job, request, {
      signal,
      isCanceled: () => step === 'importing' && isImportCanceled,
      onProgress: ({ progress, stage }) => update({ work: { step, progress, detail: stage } }),
      onOutage: () => update({ work: { step, progress: state.work?.progress ?? 0, detail: null, isCut: true } }),
    });
    update({ job: undefined });
    return report;
  } catch (error) {
    if (!signal.aborted && !leavesJobOpen(error)) update({ job: undefined });
    throw error;
  }
}

async function dryRun(signal: AbortSignal): Promise<void> {
  update({ isCurrent: false, work: { step: 'previewing', progress: 0, detail: null } });
  let report: ImportReport | undefined;
  try {
    report = await runJob('previewing', signal);
  } finally {
    const unseen = state.uploads.filter(({ id }) => !(id in state.holdsRates));
    const found = signal.aborted ? {} : await findRateTables(unseen, report, signal);
    update({ holdsRates: { ...state.holdsRates, ...found } });
  }
  signal.throwIfAborted();
  update({ report, isCurrent: true });
}

async function runImport(signal: AbortSignal): Promise<void> {
  isImportCanceled = false;
  const report = await runJob('importing', signal);
  // Another window may have imported meanwhile, and so raised a question.
  if (report.importId === null) update({ report, isCurrent: true });
  else {
    state.uploads.forEach(discardUpload);
    update({ outcome: report }, EMPTY);
  }
}

/** Follows the job that was under way, or else checks the files. */
export function resume(): void {
  if (state.job?.step === 'importing') void perform('importing', runImport);
  else void perform('previewing', dryRun);
}

function preview(change: Partial<WizardState>): void {
  dropPreview();
  update(change);
  void perform('previewing', dryRun);
}

function settle(settings: ImportSettings, answers = state.answers): void {
  const isCorrecting = state.isCurrent || state.isCorrecting;
  preview({ settings, answers: answers.filter((answer) => isInForce(settings, answer)), isCorrecting });
}

export function addFiles(files: ChosenFile[]): void {
  if (files.length === 0) return;
  const earlier = state.work || state.uploads.length > 0 ? state.unsent : [];
  const unsent = [...new Set([...earlier, ...files.map(({ name }) => name)])];
  if (state.work?.step === 'uploading' || state.job?.step === 'importing') {
    waitingFiles.push(...files);
    update({ unsent });
    return;
  }
  if (state.uploads.length + files.length > IMPORT_LIMITS.files) {
    update({ failure: { code: null, key: 'imports.tooManyFiles', params: { limit: IMPORT_LIMITS.files } } });
    return;
  }
  dropPreview();
  const settings = { ...state.settings, overlap: undefined };
  update({ unsent, settings, outcome: undefined, loadedRates: undefined, isCurrent: false, isCorrecting: false });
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
      update({ uploads: [...state.uploads, upload], unsent: state.unsent.filter((name) => name !== chosen.name) });
      doneBytes += chosen.file.size;
    }
    if (waitingFiles.length === 0) await dryRun(signal);
  });
}

/** Adds a file of a followed folder, which the server already has. */
export function addFollowedFile(fileId: number): void {
  if (state.work?.step === 'uploading' || state.job?.step === 'importing') return;
  dropPreview();
  const settings = { ...state.settings, overlap: undefined };
  update({ settings, outcome: undefined, loadedRates: undefined, isCurrent: false, isCorrecting: false });
  void perform('uploading', async (signal) => {
    const upload = await callServer('uploadFollowedFile', { fileId }, { signal, quiet: true });
    const isAgain = ({ name }: Upload): boolean => name === upload.name;
    state.uploads.filter(isAgain).forEach(discardUpload);
    update({ uploads: [...state.uploads.filter((other) => !isAgain(other)), upload] });
    await dryRun(signal);
  });
}

export function removeUpload(upload: Upload): void {
  const uploads = state.uploads.filter(({ id }) => id !== upload.id);
  if (uploads.length === 0) {
    startOver();
    return;
  }
  const answers = state.answers.filter(({ keys }) => keys.some((key) => uploads.some(({ id }) => key.startsWith(id))));
  const settings = { ...state.settings, overlap: undefined };
  preview({ uploads, answers, settings, report: undefined, isCorrecting: false });
  discardUpload(upload);
}

export function correct(keys: string[], correction: Correction): void {
  settle(corrected(state.settings, keys, correction));
}

export function answer(given: GivenAnswer): void {
  const others = state.answers.filter((other) => JSON.stringify(other) !== JSON.stringify(given));
  settle(corrected(state.settings, given.keys, given.options), [...others, given]);
}

export function takeBack(given: GivenAnswer): void {
  correct(given.keys, takenBack(given.options));
}

export function settleOverlap(overlap: OverlapChoice): void {
  settle({ ...state.settings, overlap });
}

export function forgetCorrections(): void {
  settle(EMPTY.settings);
}

export function noteRatesLoaded(upload: Upload, loadedRates: LoadedRates): void {
  removeUpload(upload);
  update({ loadedRates });
}

export function readAsTrade({ id }: Upload): void {
  update({ holdsRates: { ...state.holdsRates, [id]: false } });
}

/** For as long as a field holds text that has not become a correction. */
export function noteTyping(): () => void {
  update({ typing: state.typing + 1 });
  return () => update({ typing: state.typing - 1 });
}

export function isReady({ isCurrent, report }: WizardState): boolean {
  // Replacing may only take records away.
  const changes = (report?.summary?.records ?? 0) > 0 || report?.files.some(({ counts }) => counts?.replaced);
  return isCurrent && report?.ready === true && changes === true;
}

export function startImport(): void {
  // The click has ended the typing, so text that is still held was refused.
  if (state.typing > 0) return;
  if (state.isCorrecting) update({ importsNext: true });
  else if (!state.work && isReady(state)) void perform('importing', runImport);
}

export function cancel(): void {
  waitingFiles = [];
  update({ importsNext: false });
  // An import may already be past stopping, so only the job can say how it ended.
  if (state.job?.step === 'importing') {
    isImportCanceled = true;
    cancelJob(state.job.id);
  } else {
    running?.abort();
    dropPreview();
  }
}

export function startOver(): void {
  cancel();
  state.uploads.forEach(discardUpload);
  update({}, EMPTY);
}
