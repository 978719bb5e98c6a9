import { inBatches, incrementCounter, type Db } from '../db/index.ts';
import { selectRows, type DuckDBConnection } from '../duckdb/index.ts';
import { sql, type Sql } from '../sql/index.ts';
import { IDS_PER_IMPORT } from './columns.ts';
import { dropOutdatedCopies } from './compaction.ts';
import { spendHold, type Hold } from './holds.ts';
import { changeManifest, type StoreServices } from './manifest.ts';
import { keyedRecords } from './new-records.ts';
import { listSegments, SegmentNames } from './segment-rows.ts';
import { writeSegment, type SegmentSource, type WrittenSegment } from './segment-writer.ts';
import { eachShare } from './share-tables.ts';
import { shareOut } from './shares.ts';
import { recordsSql, type Snapshot, type StoredFile } from './snapshot.ts';
import { refuseDamaged } from './verify.ts';

export type NewFile = Pick<StoredFile, 'name' | 'sheet' | 'layout' | 'otherColumns'> &
  Partial<Pick<StoredFile, 'doubts' | 'askedCode'>>;

export interface CommitDetails {
  userId: number | null;
  /** Stored as JSON with the import. */
  report: unknown;
  /** The checksum of its file of rows set aside. */
  setAsideSha256?: string;
  /** Earlier imports whose rows this one counted as duplicates. Those that it replaced are known already. */
  dependsOn?: Iterable<number>;
  /** Further writes that must stand or fall with the import. */
  alongside?: (transaction: Db, importId: number) => Promise<void>;
}

interface AddOptions {
  onProgress?: (done: number) => void;
  /** The column that orders the rows, and makes their ids. Its values differ, and are below `IDS_PER_IMPORT`. */
  place?: string;
}

interface FileScope {
  fileNo: number;
  reporter: string | null;
  flow: string | null;
  goods: string[] | null;
}

/** What a record adds to its file's `goods`. */
export const FILE_GOODS = sql`coalesce(left(hs, 4), product)`;
export const MAX_LISTED_GOODS = 100;

/** One import in the making. It writes new files only, and nobody sees them before `commit`. Always `close` it. */
export class Change {
  /** What the import is checked against. `commit` throws `workspaceChanged` if it is no longer the latest. */
  readonly snapshot: Snapshot;
  readonly #services: StoreServices;
  readonly #hold: Hold;
  readonly #files: NewFile[] = [];
  readonly #names: SegmentNames;
  readonly #written: { segment: WrittenSegment; importId: number; retired: boolean }[] = [];
  readonly #superseded: string[] = [];
  readonly #replacedImports = new Set<number>();
  #scopes: FileScope[] | undefined;
  #importId: Promise<number> | undefined;

  constructor(services: StoreServices, snapshot: Snapshot, hold: Hold) {
    this.#services = services;
    this.snapshot = snapshot;
    this.#hold = hold;
    this.#names = new SegmentNames(hold);
  }

  /** Taken on first use, so that a dry run or a refused file uses none. */
  importId(): Promise<number> {
    return (this.#importId ??= incrementCounter(this.#services.db, 'import'));
  }

  /** Returns the `file_no` for its rows. */
  addFile(file: NewFile): number {
    return this.#files.push(file);
  }

  /** Stores every row of a table (not a view) that has the `INPUT_COLUMNS`. Call it once. */
  async add(
    connection: DuckDBConnection,
    table: string,
    { onProgress, place = 'rowid' }: AddOptions = {},
  ): Promise<void> {
    if (this.#scopes) throw new Error('A change takes one table');
    const input = sql.raw(table);
    this.#scopes = await selectRows<FileScope>(
      connection,
      sql`SELECT file_no AS fileNo,
         CASE WHEN count(reporter) = count(*) AND min(reporter) = max(reporter) THEN min(reporter) END AS reporter,
         CASE WHEN min(flow) = max(flow) THEN min(flow) END AS flow,
         CASE WHEN count(DISTINCT goods) <= ${MAX_LISTED_GOODS}
           THEN list(DISTINCT goods) FILTER (goods IS NOT NULL) END AS goods
       FROM (SELECT DISTINCT file_no, reporter, flow, ${FILE_GOODS} AS goods FROM ${input})
       GROUP BY file_no`,
    );
    const importId = await this.importId();
    const placed = sql`(SELECT *, ${sql.id(place)} AS own_place FROM ${input})`;
    const shares = await shareOut(connection, placed, sql`own_place`);
    let written = 0;
    await eachShare(connection, { table: input, rows: placed }, shares, async (rows, { wideAmounts }) => {
      const select = await keyedRecords(connection, rows, importId);
      await this.#write(connection, { select, wideAmounts, importId }, false);
      onProgress?.(++written / shares.length);
    });
  }

  /**
   * Retires the snapshot's records whose ids are in the table's `id` column. Call it once. Each segment that holds some
   * is split in two, so that queries never need a list of dead rows and undo only flips the retired half back.
   */
  async retire(connection: DuckDBConnection, idTable: string): Promise<void> {
    if (this.#replacedImports.size > 0) throw new Error('A change retires records once');
    const imports = await selectRows<{ id: number }>(
      connection,
      sql`SELECT DISTINCT (id // ${IDS_PER_IMPORT})::INTEGER AS id FROM ${sql.raw(idTable)}`,
    );
    for (const segment of this.snapshot.imported) {
      if (!imports.some(({ id }) => id === segment.importId)) continue;
      const rows = (join: 'SEMI' | 'ANTI'): Sql =>
        sql`FROM ${recordsSql(this.snapshot, [segment])} AS stored ${join} JOIN ${sql.raw(idTable)} AS retiring USING (id)`;
      await refuseDamaged(rows('SEMI'));
      const [found] = await selectRows<{ count: number }>(
        connection,
        sql`SELECT count(*)::INTEGER AS count ${rows('SEMI')}`,
      );
      if (!found?.count) continue;
      await this.#write(connection, { ...segment, select: sql`SELECT * ${rows('SEMI')}` }, true);
      if (found.count < segment.records) {
        await this.#write(connection, { ...segment, select: sql`SELECT * ${rows('ANTI')}` }, false);
      }
      this.#superseded.push(segment.id);
      this.#replacedImports.add(segment.importId);
    }
  }

  /** Returns the import's id. */
  async commit({ userId, report, setAsideSha256, dependsOn = [], alongside }: CommitDetails): Promise<number> {
    const importId = await this.importId();
    const now = this.#services.clock.now();
    const swapIn = async (db: Db, version: number): Promise<void> => {
      await spendHold(db, this.#hold);
      const row = { id: importId, user_id: userId, report: JSON.stringify(report), created_at: now };
      await db
        .insertInto('trade_imports')
        .values({ ...row, set_aside_sha256: setAsideSha256 })
        .execute();
      for (const id of new Set([...dependsOn, ...this.#replacedImports])) {
        if (id === importId) continue;
        await db.insertInto('trade_import_dependencies').values({ import_id: importId, depends_on: id }).execute();
      }
      await this.#listFiles(db, importId);
      await listSegments(
        db,
        this.#written.map(({ segment, importId: own, retired }) => ({
          ...segment,
          listing: { import_id: own, retired_by: retired ? importId : null },
        })),
      );
      for (const ids of inBatches(this.#superseded)) {
        const dropped = { dropped_version: version, dropped_at: now };
        await db.updateTable('trade_segments').set(dropped).where('id', 'in', ids).execute();
      }
      await dropOutdatedCopies(db, version, now);
      await alongside?.(db, importId);
    };
    await changeManifest(this.#services, swapIn, this.snapshot.version);
    return importId;
  }

  /** Deletes whatever was written and not committed. */
  async close(): Promise<void> {
    await this.#names.deleteUnlisted(this.#services);
    await this.#hold.release();
  }

  async #write(
    connection: DuckDBConnection,
    source: Omit<SegmentSource, 'id'> & { importId: number },
    retired: boolean,
  ): Promise<void> {
    const segment = await writeSegment(connection, this.#services.dir, { ...source, id: this.#names.next() });
    this.#written.push({ segment, importId: source.importId, retired });
  }

  async #listFiles(db: Db, importId: number): Promise<void> {
    const rows = this.#files.map((file, index) => {
      const scope = this.#scopes?.find(({ fileNo }) => fileNo === index + 1);
      return {
        import_id: importId,
        file_no: index + 1,
        name: file.name,
        sheet: file.sheet,
        layout: file.layout,
        other_columns: JSON.stringify(file.otherColumns),
        doubts: JSON.stringify(file.doubts ?? []),
        asked_code: file.askedCode ?? null,
        sole_reporter: scope?.reporter ?? null,
        sole_flow: scope?.flow ?? null,
        goods: JSON.stringify(scope?.goods ?? []),
      };
    });
    for (const batch of inBatches(rows)) await db.insertInto('trade_files').values(batch).execute();
  }
}
