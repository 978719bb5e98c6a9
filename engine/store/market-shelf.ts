import { randomUUID } from 'node:crypto';
import { mkdir, readFile, statfs, writeFile } from 'node:fs/promises';
import { dirname, join } from 'node:path';
import { z } from 'zod';
import { rename, rm } from '../../contract/platform/system/files.ts';
import { entriesOf, syncFile } from '../runtime/files.ts';
import { inScratchFolder } from '../runtime/leftovers.ts';
import { COMPACTION_HOLD, type CompactionOptions } from './compaction.ts';
import { takeHold } from './holds.ts';
import type { StoreServices } from './manifest.ts';
import { writeMarketFile } from './market-file.ts';
import { recordCount, type MarketFile, type Segment, type Snapshot } from './snapshot.ts';

/** Replacing one record has its whole file written again, so none grows past this. */
const MAX_RECORDS = 20_000_000;
/** Over twice what a record takes, so that a copy never takes the room that an import needs. */
const FREE_BYTES_PER_RECORD = 500;

const [DATABASE, CONTENTS] = ['records.duckdb', 'contents.json'];
/** A file of another layout is not read, and is deleted. */
const contentsSchema = z.object({
  layout: z.literal(1),
  segments: z.array(z.object({ id: z.string(), records: z.number() })),
});

const numberOf = (name: string): number => Number(/^markets_(\d+)_\w+$/.exec(name)?.[1] ?? 0);

/** Newest first. Each is a folder that appears whole, so processes need no lock. */
export async function listMarketFiles(dir: string): Promise<MarketFile[]> {
  const names = (await entriesOf(dir)).filter(numberOf).sort((a, b) => numberOf(b) - numberOf(a));
  const files = names.map(async (name) => {
    const { segments } = contentsSchema.parse(JSON.parse(await readFile(join(dir, name, CONTENTS), 'utf8')));
    return { name, path: join(dir, name, DATABASE), segments };
  });
  return (await Promise.allSettled(files)).flatMap((file) => (file.status === 'fulfilled' ? file.value : []));
}

/** The segments by the newest file that has each. Those that none has are under `undefined`. */
export const byMarketFile = ({ marketFiles }: Snapshot, segments: Segment[]): Map<MarketFile | undefined, Segment[]> =>
  Map.groupBy(segments, ({ id }) => marketFiles.find((file) => file.segments.some((own) => own.id === id)));

/** The segments to copy next, if `fewest` records or more lack a copy, or have one among records that are gone. */
export function nextMarketFile(snapshot: Snapshot, fewest: number): Segment[] | undefined {
  const groups = [...byMarketFile(snapshot, snapshot.segments)];
  const whole = groups.flatMap(([file, own]) => (file?.segments.length === own.length ? [own] : []));
  const taken: Segment[] = [];
  for (const segment of groups.flatMap(([, own]) => (whole.includes(own) ? [] : own)))
    if (recordCount(taken) + segment.records <= MAX_RECORDS) taken.push(segment);
  if (taken.length === 0 || recordCount(taken) < fewest) return undefined;
  // Files merge only with their like, so that a small import never has millions of records written again.
  for (const own of whole.sort((a, b) => recordCount(a) - recordCount(b))) {
    const [some, more] = [recordCount(taken), recordCount(own)];
    if (more <= 2 * some && some + more <= MAX_RECORDS) taken.push(...own);
  }
  return taken;
}

/** False if the disk has no room to spare. */
export async function addMarketFile(
  services: StoreServices,
  snapshot: Snapshot,
  segments: Segment[],
  options: CompactionOptions,
): Promise<boolean> {
  const { marketsDir } = services;
  await mkdir(marketsDir, { recursive: true });
  const { bavail, bsize } = await statfs(marketsDir);
  if (bavail * bsize < recordCount(segments) * FREE_BYTES_PER_RECORD) return false;
  const hold = await takeHold(services, snapshot.version, COMPACTION_HOLD);
  await inScratchFolder(options.tempDir, async (draft) => {
    await writeMarketFile(snapshot, segments, join(draft, DATABASE), options);
    await writeFile(join(draft, CONTENTS), JSON.stringify(contentsSchema.parse({ layout: 1, segments })));
    for (const name of [DATABASE, CONTENTS]) await syncFile(join(draft, name));
    const number = Math.max(0, ...(await entriesOf(marketsDir)).map(numberOf)) + 1;
    await rename(draft, join(marketsDir, `markets_${number}_${randomUUID().slice(0, 8)}`));
  }).finally(() => hold.release());
  return true;
}

/** Windows keeps a file that a process has open. Without its contents nobody opens it again, and it goes next time. */
export async function deleteMarketFile({ path }: Pick<MarketFile, 'path'>): Promise<void> {
  await rm(join(dirname(path), CONTENTS), { force: true });
  await rm(dirname(path), { recursive: true, force: true }).catch(() => undefined);
}

/** Deletes the files that no query reads, and those with records whose segment has been deleted. True if there were any. */
export async function deleteUnusedMarketFiles(
  { db, marketsDir }: StoreServices,
  latest: () => Promise<Snapshot>,
): Promise<boolean> {
  // The folder first: a file that appears later is not judged by a snapshot from before it.
  const names = (await entriesOf(marketsDir)).filter(numberOf);
  if (names.length === 0) return false;
  const snapshot = await latest();
  const listed = new Set((await db.selectFrom('trade_segments').select('id').execute()).map(({ id }) => id));
  const kept = [...byMarketFile(snapshot, snapshot.segments).keys()].flatMap((file) =>
    file?.segments.every(({ id }) => listed.has(id)) ? file.name : [],
  );
  const unused = names.filter((name) => !kept.includes(name));
  for (const name of unused) await deleteMarketFile({ path: join(marketsDir, name, DATABASE) });
  return unused.length > 0;
}
