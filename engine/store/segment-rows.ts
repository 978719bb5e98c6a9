import type { Insertable } from 'kysely';
import { inBatches, type Db, type Tables } from '../db/index.ts';
import { deleteSegmentFiles, type Hold } from './holds.ts';
import type { StoreServices } from './manifest.ts';
import type { WrittenSegment } from './segment-writer.ts';

type Row = Insertable<Tables['trade_segments']>;

export type ListedSegment = WrittenSegment & {
  listing: Pick<Row, 'import_id' | 'retired_by' | 'compaction' | 'compacted_in'>;
};

export async function listSegments(db: Db, segments: ListedSegment[]): Promise<void> {
  const rows = segments.map((segment): Row => ({
    ...segment.listing,
    id: segment.id,
    records: segment.records,
    bytes: segment.bytes,
    sha256: segment.checksums.records,
    names_sha256: segment.checksums.names,
    roll_ups_sha256: segment.checksums.rollups,
    wide_amounts: Number(segment.wideAmounts),
    has_local_values: Number(segment.hasLocalValues),
    coverage: JSON.stringify(segment.coverage),
  }));
  for (const batch of inBatches(rows)) await db.insertInto('trade_segments').values(batch).execute();
}

/** Names new segments after a hold, so that clean-up spares them until the manifest lists them. */
export class SegmentNames {
  readonly #hold: Hold;
  readonly #given: string[] = [];

  constructor(hold: Hold) {
    this.#hold = hold;
  }

  next(): string {
    const id = `${this.#hold.id}-${String(this.#given.length).padStart(4, '0')}`;
    this.#given.push(id);
    return id;
  }

  /** The manifest decides: a commit whose answer was lost has happened all the same. */
  async deleteUnlisted({ db, dir }: StoreServices): Promise<void> {
    for (const id of this.#given) {
      const listed = await db.selectFrom('trade_segments').select('id').where('id', '=', id).executeTakeFirst();
      if (!listed) await deleteSegmentFiles(dir, id);
    }
  }
}
