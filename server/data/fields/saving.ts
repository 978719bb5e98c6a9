import { hash } from 'node:crypto';
import { sql } from 'kysely';
import { AppError, isMessageCode } from '../../../contract/catalogue.ts';
import { FIELD_LIMITS, type Draft, type Field, type FieldUser } from '../../../contract/data/fields/index.ts';
import { fieldInFormula } from '../../../contract/trade/formulas.ts';
import {
  Catalogue,
  Entries,
  foldName,
  isReservedName,
  refuseBadPatterns,
  tidyLookup,
  type FileColumn,
  type OwnField,
} from '../../../engine/fields/index.ts';
import { nodesIn, parseFormula } from '../../../engine/formula/index.ts';
import type { Reader } from '../../../engine/query/index.ts';
import { inTransaction, type Db } from '../../db/index.ts';
import type { Workspace } from '../../workspace.ts';
import { loadRows, ownFieldsOf, type StoredField } from '../entitlements/index.ts';

/** Whose fields, and the records and columns that they are over. */
export interface FieldScope {
  workspace: Workspace;
  userId: number;
  reader: Reader;
  columns: FileColumn[];
}

interface Asked {
  name: string;
  replaces?: string;
  definition: Draft;
}

export function ownNamed<Own extends OwnField>(own: Own[], name: string): Own {
  const entry = new Entries([], own).find(name);
  const found = own.find((field) => entry && 'own' in entry && entry.own === field);
  if (!found) throw new AppError('noOwnField', { name });
  return found;
}

async function defined(
  db: Db,
  catalogue: Catalogue,
  draft: Draft,
  before?: OwnField,
): Promise<Pick<OwnField, 'definition' | 'rows'>> {
  if (draft.kind !== 'lookup') return { definition: draft };
  if (before && !draft.rows) await loadRows(db, [before]);
  const { type, rows } = tidyLookup(draft.rows ?? before?.rows ?? [], catalogue.matched(draft.on));
  const checksum = hash('sha256', JSON.stringify(rows));
  const on = catalogue.entries.find(draft.on)?.name ?? draft.on;
  return { definition: { kind: 'lookup', on, header: draft.header, type, rowCount: rows.length, checksum }, rows };
}

/** The catalogue as it would be with the draft. Fails if the draft is at fault, or would put another field at fault. */
export async function drafted(
  { workspace, reader, columns }: FieldScope,
  stored: StoredField[],
  { name, replaces, definition }: Asked,
) {
  const before = replaces === undefined ? undefined : ownNamed(stored, replaces);
  const old = new Catalogue(reader, columns, stored);
  const isOther = (other: string): boolean => foldName(other) !== foldName(name);
  const formerNames = before ? [...before.formerNames, before.name].filter(isOther) : [];
  const field: OwnField = { name, formerNames, ...(await defined(workspace.db, old, definition, before)) };
  const others = stored
    .filter((other) => other !== before)
    .map((other) => ({ ...other, formerNames: other.formerNames.filter(isOther) }));
  const catalogue = new Catalogue(reader, columns, [field, ...others]);
  const describe = (within: Catalogue, own: string): Field | undefined => {
    const entry = within.entries.find(own);
    return entry && within.describe(entry);
  };

  const described = describe(catalogue, name);
  const { code = 'notFound', params } = described?.fault ?? {};
  if (!described || described.fault) throw new AppError(isMessageCode(code) ? code : 'notFound', params);
  const broken = others.filter((other) => describe(catalogue, other.name)?.fault && !describe(old, other.name)?.fault);
  if (broken.length > 0)
    throw new AppError('fieldBreaksOthers', { names: broken.map((other) => other.name).join(', ') });
  await refuseBadPatterns(reader, field);
  return { catalogue, field, described, before, others };
}

/** One user's changes take turns, so that two cannot make a circle between them. */
export function changeFields<Result>(
  { db, events }: Workspace,
  userId: number,
  change: (db: Db, stored: StoredField[]) => Promise<Result>,
): Promise<Result> {
  return inTransaction(db, async (transaction) => {
    await sql`update users set locale = locale where id = ${userId}`.execute(transaction);
    const result = await change(transaction, await ownFieldsOf(transaction, userId));
    await events.publish('trade', { userId, db: transaction });
    return result;
  });
}

const listed = (users: FieldUser[]): string => users.map(({ name }) => name).join(', ');

export async function usersOf(
  db: Db,
  { workspace, userId, columns }: FieldScope,
  stored: OwnField[],
  field: OwnField,
): Promise<FieldUser[]> {
  const entries = new Entries(columns, stored);
  const fields = stored.filter((other) => entries.usedBy(other).some(({ name }) => name === field.name));
  return [
    ...fields.map(({ name }) => ({ kind: 'field' as const, name })),
    ...(await workspace.needs.keptWithFields(db, userId, [field.name, ...field.formerNames])),
  ];
}

/** With each field under its present name. */
function respelt({ definition }: OwnField, entries: Entries): OwnField['definition'] {
  const present = (name: string): string => entries.find(name)?.name ?? name;
  if (definition.kind === 'lookup') return { ...definition, on: present(definition.on) };
  if (definition.kind === 'rules') return definition;
  const formula = nodesIn(parseFormula(definition.formula))
    .flatMap((node) => (node.kind === 'field' ? node : []))
    .sort((a, b) => b.from - a.from)
    .reduce((text, { name, from, to }) => {
      const written = present(name) === name ? text.slice(from, to) : fieldInFormula(present(name));
      return text.slice(0, from) + written + text.slice(to);
    }, definition.formula);
  return { ...definition, formula };
}

async function refuseTakenName(scope: FieldScope, stored: StoredField[], { name, replaces }: Asked): Promise<void> {
  const before = replaces === undefined ? undefined : ownNamed(stored, replaces);
  if (before?.name === name) return;
  const is = (other: string): boolean => foldName(other) === foldName(name);
  const others = stored.filter((other) => other !== before);
  const entries = new Entries(scope.columns, stored);
  const shadowed = entries.find(name);
  // A name that differs from a column's in case alone is free, unless a formula writes the column so.
  const isColumn =
    shadowed?.kind === 'column' &&
    (shadowed.name === name || stored.some((own) => entries.usedBy(own).includes(shadowed)));
  if (isReservedName(name) || isColumn || others.some((other) => is(other.name)))
    throw new AppError('fieldNameTaken', { name, field: 'name' });
  if (others.some(({ formerNames }) => formerNames.some(is))) {
    const inRules = others.filter(({ definition }) =>
      JSON.stringify(definition).toLowerCase().includes(`"[${name.toLowerCase()}]"`),
    );
    const users = [
      ...inRules.map((own) => ({ kind: 'field' as const, name: own.name })),
      ...(await scope.workspace.needs.keptWithFields(scope.workspace.db, scope.userId, [name])),
    ];
    if (users.length > 0) throw new AppError('fieldNameStillUsed', { name, users: listed(users), field: 'name' });
  }
  if (!before && stored.length >= FIELD_LIMITS.fields)
    throw new AppError('tooManyFields', { limit: FIELD_LIMITS.fields });
}

export async function saveField(scope: FieldScope, asked: Asked): Promise<Field> {
  const { workspace, userId } = scope;
  const stored = await ownFieldsOf(workspace.db, userId);
  await refuseTakenName(scope, stored, asked);
  const { catalogue, field, described, before, others } = await drafted(scope, stored, asked);
  const rowOf = (own: OwnField) => ({
    name: own.name,
    former_names: JSON.stringify(own.formerNames),
    definition: JSON.stringify(respelt(own, catalogue.entries)),
  });
  const state = (fields: StoredField[]): string => JSON.stringify(fields.map(({ rows, ...rest }) => rest));
  // The checks read records, and so ran outside the transaction. They hold only if nothing changed since.
  const isSaved = await changeFields(workspace, userId, async (db, now) => {
    if (state(now) !== state(stored)) return false;
    const checksum = field.definition.kind === 'lookup' ? field.definition.checksum : null;
    const row = { ...rowOf(field), checksum, rows: field.rows ? JSON.stringify(field.rows) : null };
    if (before) await db.updateTable('own_fields').set(row).where('id', '=', before.id).execute();
    else
      await db
        .insertInto('own_fields')
        .values({ ...row, user_id: userId })
        .execute();
    if (before?.name !== field.name)
      for (const other of others)
        await db.updateTable('own_fields').set(rowOf(other)).where('id', '=', other.id).execute();
    return true;
  });
  return isSaved ? described : saveField(scope, asked);
}

export function removeField(scope: FieldScope, name: string, force: boolean): Promise<null> {
  return changeFields(scope.workspace, scope.userId, async (db, stored) => {
    const field = ownNamed(stored, name);
    const users = await usersOf(db, scope, stored, field);
    const isNeeded = users.some(({ kind }) => kind === 'field');
    if (isNeeded || (users.length > 0 && !force))
      throw new AppError(isNeeded ? 'fieldNeeded' : 'fieldInUse', { name: field.name, users: listed(users) });
    await db.deleteFrom('own_fields').where('id', '=', field.id).execute();
    return null;
  });
}

declare module '../../workspace.ts' {
  interface Needs {
    /** The user's views, boards, watches and templates that use a field under one of these names. */
    keptWithFields(db: Db, userId: number, names: string[]): Promise<FieldUser[]>;
  }
}
