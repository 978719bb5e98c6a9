import { sql } from 'kysely';
import { AppError } from '../../../contract/catalogue.ts';
import type { Id, Resource } from '../../../contract/platform/kit/index.ts';
import type { Db, Tables } from '../../db/index.ts';
import { loosely, type Change, type LooseSelect } from './source.ts';

type Values = Record<string, unknown>;

interface TableOptions {
  /** Fields that no two rows may share, whatever their case. */
  unique?: string[];
  /** Fields that are no column of the table. The caller selects and stores them. */
  except?: string[];
}

const columnOf = (field: string): string =>
  field === 'createTime' ? 'created_at' : field.replace(/[A-Z]/g, (capital) => `_${capital.toLowerCase()}`);

function storedForm(value: unknown): unknown {
  if (typeof value === 'boolean') return Number(value);
  return Array.isArray(value) ? JSON.stringify(value) : value;
}

/** The source of a resource whose fields are one table's columns, in snake case. Spread it, and override what differs. */
export function tableSource(resource: Resource, table: keyof Tables, { unique = [], except = [] }: TableOptions = {}) {
  const own = Object.entries(resource.columns).filter(([name, { computed }]) => !computed && !except.includes(name));
  const columnsOf = (values: Values): Values =>
    Object.fromEntries(
      Object.entries(values)
        .filter(([name, value]) => value !== undefined && !except.includes(name))
        .map(([name, value]) => [columnOf(name), storedForm(value)]),
    );

  async function refuseTwin(db: Db, values: Values, id?: Id): Promise<void> {
    for (const field of unique) {
      const value = values[field];
      if (typeof value !== 'string') continue;
      const twins = await loosely(db)
        .selectFrom(table as string)
        .select('id')
        .where(sql<boolean>`lower(${sql.ref(columnOf(field))}) = lower(${value})`)
        .execute();
      if (twins.some((twin) => twin.id !== id)) throw new AppError('alreadyExists', { value, field });
    }
  }

  return {
    rows: (db: Db): LooseSelect =>
      loosely(db)
        .selectFrom(table as string)
        .select([`${table}.id as ${resource.id}`, ...own.map(([name]) => `${table}.${columnOf(name)} as ${name}`)]),
    add: async (values: Values, { db, now }: Change): Promise<number> => {
      await refuseTwin(db, values);
      const row = columnsOf('createTime' in resource.columns ? { ...values, createTime: now } : values);
      return (
        await loosely(db)
          .insertInto(table as string)
          .values(row)
          .returning('id')
          .executeTakeFirstOrThrow()
      ).id as number;
    },
    edit: async (id: Id, values: Values, { db }: Change): Promise<void> => {
      await refuseTwin(db, values, id);
      const row = columnsOf(values);
      if (Object.keys(row).length > 0)
        await loosely(db)
          .updateTable(table as string)
          .set(row)
          .where('id', '=', id)
          .execute();
    },
    remove: async (id: Id, { db }: Change): Promise<void> => {
      await loosely(db)
        .deleteFrom(table as string)
        .where('id', '=', id)
        .execute();
    },
    actions: {},
  };
}

/** For a table with a `parent_id`: no row may come to lie below itself. */
export async function refuseCycle(
  db: Db,
  table: keyof Tables,
  id: number,
  parentId: number | null | undefined,
): Promise<void> {
  if (!parentId) return;
  // The write makes parallel moves take turns, so that two rows cannot each go below the other.
  await sql`update ${sql.table(table)} set parent_id = parent_id where id = (select min(id) from ${sql.table(table)})`.execute(
    db,
  );
  const rows = await loosely(db)
    .selectFrom(table as string)
    .select(['id', 'parent_id'])
    .execute();
  const parents = new Map(rows.map((row) => [row.id, row.parent_id]));
  for (let above: unknown = parentId; above; above = parents.get(above)) {
    if (above === id) throw new AppError('belowItself', { field: 'parentId' });
  }
}
