import { COUNTRY_COLUMNS } from '../../../contract/trade/fields.ts';
import { NAME_KINDS, type NameKind } from '../../../contract/trade/merges.ts';
import { COUNTRY_CODES } from '../../runtime/iso-countries.ts';
import { sql } from '../../sql/index.ts';
import { mergedNames, type MergedKeys, type NameLink, type Snapshot } from '../../store/index.ts';
import type { Engine } from '../gate/engine.ts';
import type { Entitlement } from '../gate/entitlement.ts';
import { Reader } from '../gate/reader.ts';
import { declaredRecords } from './held-records.ts';
import { oncePerHolding } from './per-holding.ts';
import { spellingsTable } from './spellings.ts';

interface HeldName {
  key: string;
  spelling: string;
}

/** The caller's own spellings of the names that merges speak of, the most frequent first. */
async function heldNames(reader: Reader, kind: NameKind, merged: MergedKeys): Promise<HeldName[]> {
  if (merged.isEmpty) return [];
  if (kind === 'country') {
    const held = await reader.rows<HeldName>(
      sql`SELECT key, key AS spelling FROM (SELECT unnest([${COUNTRY_COLUMNS}]) AS key FROM ${declaredRecords(reader)})
       WHERE key IS NOT NULL GROUP BY key ORDER BY count(*) DESC, key`,
    );
    // A country's own name is no secret.
    return [...held, ...COUNTRY_CODES.map((key) => ({ key, spelling: key }))];
  }
  const keys = sql.list([...merged.names.keys(), ...merged.moved().map(({ key }) => key)], 'BIGINT');
  return reader.rows(
    sql`SELECT key::VARCHAR AS key, spelling FROM ${spellingsTable(reader)}
     WHERE kind = '${kind}' AND key IN ${keys} ORDER BY records DESC, spelling`,
  );
}

/**
 * The merges among these names alone. A group has its chosen name if that is among them, and else the most frequent
 * that is. A company counts under the nearest of its parents that is among them.
 */
function mergesAmong(kind: NameKind, merged: MergedKeys, held: HeldName[]): NameLink[] {
  const groups = Map.groupBy(held, ({ key }) => merged.own(key));
  const nameOf = (root: string): string => {
    const own = groups.get(root) ?? [];
    const name = own.find(({ spelling }) => spelling === merged.names.get(root)) ?? own.find(({ key }) => key === root);
    return (name ?? own[0])?.spelling ?? '';
  };
  return [...groups].flatMap(([root, own]): NameLink[] => {
    const [target, names] = [nameOf(root), own.map(({ spelling }) => spelling)];
    const parent = merged.parentsOf(root).find((key) => groups.has(key));
    const isMerged = kind !== 'country' || names.some((name) => name !== target);
    return [
      ...(isMerged ? [{ kind, relation: 'same' as const, target, names }] : []),
      ...(parent ? [{ kind, relation: 'parent' as const, target: nameOf(parent), names: [target] }] : []),
    ];
  });
}

const heldMerges = oncePerHolding(async (reader) => {
  const merged = mergedNames(reader.snapshot);
  const ofKinds = NAME_KINDS.map(async (kind) =>
    mergesAmong(kind, merged[kind], await heldNames(reader, kind, merged[kind])),
  );
  return (await Promise.all(ofKinds)).flat();
});

/** A reader that applies the workspace's merges as far as they speak of names in the caller's records. */
export async function openReader(
  engine: Engine,
  snapshot: Snapshot,
  entitlement: Entitlement,
  signal?: AbortSignal,
): Promise<Reader> {
  const reader = new Reader(engine, snapshot, entitlement, signal);
  return entitlement.all || snapshot.merges.length === 0 ? reader : reader.with({ merges: await heldMerges(reader) });
}
