import { hash } from 'node:crypto';
import { mkdir, readFile, stat, writeFile } from 'node:fs/promises';
import { join } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import type { FetchStage, SourceId } from '../../../contract/data/sources/index.ts';
import { rm } from '../../../contract/platform/system/files.ts';
import { DAY, SECOND } from '../../../engine/runtime/clock.ts';
import { entriesOf, hasErrorCode } from '../../../engine/runtime/files.ts';
import { writeBeside } from '../../../engine/runtime/leftovers.ts';
import type { Sources } from '../../providers/sources/index.ts';
import type { Workspace } from '../../workspace.ts';
import type { Line } from './connectors/index.ts';

const KEPT_MS = 7 * DAY;
const LONGEST_WAIT_MS = 15 * SECOND;

/** One fetch or refresh in hand. */
export interface Run {
  workspace: Workspace;
  sources: Sources;
  userId: number;
  signal?: AbortSignal;
  /** From 0 to 1. */
  report?: (progress: number, stage: FetchStage) => void;
}

/** A line that counts its requests, and keeps no answers. */
export async function openLine(
  sources: Sources,
  source: SourceId,
  { signal, onWait }: { signal?: AbortSignal; onWait?: () => void } = {},
): Promise<Line & { sent: { requests: number } }> {
  const requester = sources.of(source);
  const sent = { requests: 0 };
  return {
    name: requester.name,
    url: requester.url,
    hasKey: (await sources.keyIn(source)) !== null,
    sent,
    ask: (request) => requester.ask(request, { signal, onRequest: () => sent.requests++, onPause: onWait }),
    keep: (_name, work) => work(),
    wait(turn) {
      onWait?.();
      return sleep(Math.min(requester.spacingMs * 2 * turn, LONGEST_WAIT_MS), undefined, { signal });
    },
  };
}

const answersDir = ({ dataDir }: Workspace): string => join(dataDir, 'answers');

/** What has arrived for one batch and is not yet stored. It outlives a stop, a failure and a spent quota. */
export class KeptAnswers {
  readonly #folder: string;
  readonly #since: number;

  /** An answer is used again if it is younger than `maxAgeMs`. */
  constructor(workspace: Workspace, batch: unknown, maxAgeMs = KEPT_MS) {
    this.#folder = join(answersDir(workspace), hash('sha256', JSON.stringify(batch)));
    // Files are dated by the system's clock.
    this.#since = Date.now() - maxAgeMs;
  }

  readonly keep = async <Result>(name: string, work: () => Promise<Result>): Promise<Result> => {
    const path = join(this.#folder, `${hash('sha256', name)}.json`);
    try {
      if ((await stat(path)).mtimeMs >= this.#since)
        return (JSON.parse(await readFile(path, 'utf8')) as { result: Result }).result;
    } catch {
      // Absent or damaged, it is asked for again.
    }
    const result = await work();
    await mkdir(this.#folder, { recursive: true });
    await writeBeside(path, (part) => writeFile(part, JSON.stringify({ result }))).catch((error: unknown) => {
      // A run of the same batch has just ended, and taken the folder.
      if (!hasErrorCode(error, 'ENOENT')) throw error;
    });
    return result;
  };

  discard(): Promise<void> {
    return rm(this.#folder, { recursive: true, force: true });
  }
}

export async function deleteOldAnswers(workspace: Workspace): Promise<void> {
  for (const name of await entriesOf(answersDir(workspace))) {
    const folder = join(answersDir(workspace), name);
    const changedAt = (await stat(folder).catch(() => undefined))?.mtimeMs ?? Infinity;
    if (changedAt < Date.now() - KEPT_MS) await rm(folder, { recursive: true, force: true });
  }
}
