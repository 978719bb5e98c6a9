import { AppError } from '../../contract/catalogue.ts';
import { readCounter, type Db } from '../db/index.ts';
import { Change } from './change.ts';
import { nextCompaction } from './compaction-plan.ts';
import { compactSegments, isCompacting, type CompactionOptions } from './compaction.ts';
import { deleteUnusedSegments, takeHold } from './holds.ts';
import { addWordIndex, haveBeenIndexed, lacksWordIndex } from './indexing.ts';
import { changeManifest, type StoreServices } from './manifest.ts';
import {
  addMarketFile,
  deleteMarketFile,
  deleteUnusedMarketFiles,
  listMarketFiles,
  nextMarketFile,
} from './market-shelf.ts';
import { mendSegments } from './mend.ts';
import { readSegments, readSnapshot, type MarketFile, type Snapshot } from './snapshot.ts';
import { dependentsOf, undoImport } from './undo.ts';

/** A disk that loses so many market files, or cannot lock them, gets no more from this process. */
const MAX_UNREADABLE = 3;

/** Immutable Parquet segments, and the manifest in the database that says which of them count. */
export class TradeStore {
  readonly #services: StoreServices;
  readonly #unreadable = new Set<string>();
  readonly #tooManyWords = new Set<string>();
  #latest: Snapshot | undefined;
  #mending: Promise<unknown> = Promise.resolve();

  constructor(services: StoreServices) {
    this.#services = services;
  }

  async snapshot(): Promise<Snapshot> {
    const { db, dir, marketsDir } = this.#services;
    const version = await readCounter(db, 'manifest');
    if (this.#latest?.version !== version)
      this.#latest = { ...(await readSnapshot(db, dir)), marketFiles: await listMarketFiles(marketsDir) };
    return this.#latest;
  }

  /** The same, having looked for market files that came or went, and for new indexes of words. */
  async freshSnapshot(): Promise<Snapshot> {
    const namesOf = (files: MarketFile[]): string => files.map(({ name }) => name).join();
    const found = await listMarketFiles(this.#services.marketsDir);
    const known = this.#latest;
    if (known && (namesOf(known.marketFiles) !== namesOf(found) || (await haveBeenIndexed(this.#services.db, known))))
      this.#latest = undefined;
    return this.snapshot();
  }

  /** For long reads: the snapshot's files stay until `work` ends, whatever is undone or replaced meanwhile. */
  withHeldSnapshot<T>(work: (snapshot: Snapshot) => Promise<T>): Promise<T> {
    return this.mending(async () => {
      const snapshot = await this.snapshot();
      const hold = await takeHold(this.#services, snapshot.version);
      try {
        return await work(snapshot);
      } finally {
        await hold.release();
      }
    });
  }

  async beginImport(): Promise<Change> {
    const snapshot = await this.snapshot();
    return new Change(this.#services, snapshot, await takeHold(this.#services, snapshot.version));
  }

  dependentsOf(importId: number): Promise<number[]> {
    return dependentsOf(this.#services.db, importId);
  }

  /** The records that undoing these imports would leave. It shares its version with the real one, so cache nothing by that. */
  async snapshotWithout(importIds: number[]): Promise<Snapshot> {
    const { imported } = await readSegments(this.#services.db, importIds);
    return { ...(await this.snapshot()), segments: imported, imported };
  }

  undo(importId: number, { withDependents = false } = {}): Promise<number[]> {
    return undoImport(this.#services, importId, withDependents);
  }

  /** Changes the snapshot's small tables: rates, placeholders, merges, codes, or the months that an import covers. */
  amend<T>(change: (transaction: Db, version: number) => Promise<T>): Promise<T> {
    return changeManifest(this.#services, change);
  }

  /** Merges small segments until none are worth merging. */
  async compact(options: CompactionOptions): Promise<void> {
    for (;;) {
      const snapshot = await this.snapshot();
      const sources = nextCompaction(snapshot.segments, options.fewest);
      if (!sources) return;
      await compactSegments(this.#services, snapshot, sources, options);
    }
  }

  /** Copies records into market files, until fewer than `fewest` are left without. */
  async sortByMarket(options: CompactionOptions): Promise<void> {
    while (this.#unreadable.size < MAX_UNREADABLE) {
      const snapshot = await this.freshSnapshot();
      const segments = nextMarketFile(snapshot, options.fewest);
      if (!segments || !(await addMarketFile(this.#services, snapshot, segments, options))) return;
      await this.#deleteUnusedMarketFiles();
    }
  }

  /** Gives each large segment its index of words. One whose words do not fit in memory is tried once by each process. */
  async indexWords(options: Omit<CompactionOptions, 'fewest'>): Promise<void> {
    for (;;) {
      const snapshot = await this.freshSnapshot();
      const segment = snapshot.segments.find((own) => lacksWordIndex(own) && !this.#tooManyWords.has(own.id));
      if (!segment) return;
      if (!(await addWordIndex(this.#services, snapshot, segment, options))) this.#tooManyWords.add(segment.id);
    }
  }

  /** Rebuilds these missing or damaged files where it can, and gives those that are no longer needed. */
  mend(paths: string[]): Promise<string[]> {
    const mended = this.#mending.then(async () => {
      const { marketFiles } = await this.freshSnapshot();
      for (const file of marketFiles.filter(({ path }) => paths.includes(path))) {
        this.#unreadable.add(file.name);
        await deleteMarketFile(file);
      }
      await this.freshSnapshot();
      return mendSegments(this.#services, paths);
    });
    this.#mending = mended.catch(() => undefined);
    return mended;
  }

  /** If `work` meets a damaged file that can be rebuilt, it runs again afterwards, on a new snapshot. */
  async mending<T>(work: () => Promise<T>): Promise<T> {
    const met = new Set<string>();
    for (;;) {
      try {
        return await work();
      } catch (error) {
        const path = error instanceof AppError && error.code === 'segmentUnreadable' && String(error.params.detail);
        if (!path || met.has(path) || (await this.mend([path])).length === 0) throw error;
        met.add(path);
      }
    }
  }

  isCompacting(): Promise<boolean> {
    return isCompacting(this.#services);
  }

  async cleanUp(): Promise<void> {
    await deleteUnusedSegments(this.#services);
    await this.#deleteUnusedMarketFiles();
  }

  async #deleteUnusedMarketFiles(): Promise<void> {
    if (await deleteUnusedMarketFiles(this.#services, () => this.freshSnapshot())) await this.freshSnapshot();
  }
}
