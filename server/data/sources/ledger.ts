import { AppError } from '../../../contract/catalogue.ts';
import { SOURCE_FACTS, type SourceId, type TradeSource } from '../../../contract/data/sources/index.ts';
import { fill, TEXTS } from '../../../contract/texts/index.ts';
import type { Credit } from '../../../contract/trade/credits.ts';
import { standingParts, type Part } from '../../../engine/store/index.ts';
import { inBatches, type Db } from '../../db/index.ts';
import { SERVICES } from '../../providers/sources/index.ts';
import type { Workspace } from '../../workspace.ts';
import { CONNECTORS } from './connectors/index.ts';
import type { HeldPart } from './units.ts';

/* What each source has answered for, which stands and falls with the imports that brought it. */

export const heldParts = (db: Db, source: TradeSource): Promise<HeldPart[]> =>
  standingParts(db, source)
    .select([
      'trade_parts.id',
      'import_id as importId',
      'reporter',
      'flow',
      'period',
      'hs',
      'stamp',
      'checked_at as checkedAt',
    ])
    .orderBy('trade_parts.id')
    .execute();

export function creditOf(source: SourceId, isFictional: boolean): Credit {
  const name = TEXTS.sources.names[source];
  return {
    source,
    name: isFictional ? fill(TEXTS.sources.fictional, { source: name }) : name,
    url: SOURCE_FACTS[source].url,
    terms: TEXTS.sources.terms[source],
  };
}

/** The source's own dataset. Its name is never that of one which the user's files have made. */
export async function datasetOf({ store }: Workspace, source: TradeSource, isFictional: boolean): Promise<string> {
  const { fetched, segments } = await store.snapshot();
  const own = fetched.find(({ credit }) => credit.source === source);
  if (own) return own.dataset;
  const taken = new Set(segments.flatMap(({ coverage }) => coverage.map(({ dataset }) => dataset.toLowerCase())));
  const base = SERVICES[source].name + (isFictional ? ' (fictional)' : '');
  let name = base;
  for (let copy = 2; taken.has(name.toLowerCase()); copy++) name = `${base} (${copy})`;
  return name;
}

export interface Entry {
  source: TradeSource;
  dataset: string;
  isFictional: boolean;
  /** As they were when the fetch was planned. */
  basis: HeldPart[];
  parts: (Part & { stamp: string })[];
  superseded: HeldPart[];
  now: number;
}

/** Within the import's transaction. */
export async function recordParts(db: Db, importId: number, entry: Entry): Promise<void> {
  const { source, dataset, now } = entry;
  const idsOf = (parts: HeldPart[]): string => parts.map(({ id }) => id).join();
  if (idsOf(await heldParts(db, source)) !== idsOf(entry.basis)) throw new AppError('workspaceChanged');
  const connector = CONNECTORS[source];
  const facts = {
    dataset,
    credit: JSON.stringify(creditOf(source, entry.isFictional)),
    is_detailed: Number(connector.isDetailed),
  };
  await db
    .insertInto('trade_sources')
    .values({ source, ...facts })
    .onConflict((conflict) => conflict.column('source').doUpdateSet(facts))
    .execute();
  for (const ids of inBatches(entry.superseded.map(({ id }) => id)))
    await db.updateTable('trade_parts').set({ replaced_by: importId }).where('id', 'in', ids).execute();
  const rows = entry.parts.map((part) => ({
    ...part,
    source,
    import_id: importId,
    checked_at: now,
    needs_licence: Number(connector.needsLicence?.(part) ?? false),
  }));
  for (const batch of inBatches(rows)) await db.insertInto('trade_parts').values(batch).execute();
}

/** For parts that were asked again, and had not changed. */
export async function confirmParts(db: Db, parts: { id: number; stamp: string }[], now: number): Promise<void> {
  for (const [stamp, own] of Map.groupBy(parts, (part) => part.stamp))
    for (const ids of inBatches(own.map(({ id }) => id)))
      await db.updateTable('trade_parts').set({ stamp, checked_at: now }).where('id', 'in', ids).execute();
}

export function stateLicence(
  { store, clock }: Workspace,
  source: TradeSource,
  statement: string | null,
): Promise<void> {
  const licence = { licence: statement, licensed_at: statement === null ? null : clock.now() };
  return store.amend(async (db) => {
    await db
      .insertInto('trade_sources')
      .values({ source, ...licence })
      .onConflict((conflict) => conflict.column('source').doUpdateSet(licence))
      .execute();
  });
}
