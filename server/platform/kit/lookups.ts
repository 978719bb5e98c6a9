import { sql } from 'kysely';
import type { Option } from '../../../contract/platform/kit/index.ts';
import { contains, inBatches, type Db } from '../../db/index.ts';
import { loosely, type Lookup, type Rows } from './source.ts';

const OFFERED = 50;

/** From a select with the columns `value`, `en` and `zh`. */
export function queryLookup(select: (db: Db) => Rows): Lookup {
  const choices = (db: Db) => loosely(db).selectFrom(select(db).as('choice'));
  const named = (db: Db, keyword: string) =>
    choices(db).where((row) => row.or([contains('en', keyword), contains('zh', keyword)]));
  const lookup: Lookup = async (db, wanted) => {
    const queries =
      'values' in wanted
        ? inBatches(wanted.values).map((values) => choices(db).selectAll().where('value', 'in', values))
        : [named(db, wanted.keyword).selectAll().orderBy('en').limit(OFFERED)];
    const rows = (await Promise.all(queries.map((one) => one.execute()))).flat() as {
      value: number;
      en: string;
      zh: string | null;
    }[];
    return rows.map(({ value, en, zh }) => ({ value, label: { en, zh: zh ?? en } }));
  };
  lookup.matching = (db, keyword) => named(db, keyword).select(sql`cast(choice.value as text)`.as('value'));
  return lookup;
}

/** From a table with `name_en` and `name_zh`. */
export function tableLookup(table: string, id = 'id'): Lookup {
  return queryLookup((db) =>
    loosely(db)
      .selectFrom(table)
      .select([`${id} as value`, 'name_en as en', 'name_zh as zh']),
  );
}

export function listLookup(list: (db: Db) => Option[] | Promise<Option[]>): Lookup {
  return async (db, wanted) =>
    (await list(db)).filter(({ value, label }) =>
      'values' in wanted
        ? wanted.values.includes(value)
        : `${value} ${label.en} ${label.zh}`.toLowerCase().includes(wanted.keyword.toLowerCase()),
    );
}

export function userChoices(db: Db) {
  const name = sql<string>`case when nickname = username then username else nickname || ' · ' || username end`;
  return db.selectFrom('users').select(['users.id as value', name.as('en'), name.as('zh')]);
}

export const userLookup = queryLookup(userChoices);

/** For what is given to a user, which a closed account cannot take. */
export const openUserLookup = queryLookup((db) => userChoices(db).where('closed_at', 'is', null));
