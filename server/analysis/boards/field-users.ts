import type { FieldUser } from '../../../contract/data/fields/index.ts';
import { refTo } from '../../../contract/trade/field-refs.ts';
import type { Db } from '../../db/index.ts';

/** An address or a piece of JSON, with the names in it as they were typed. */
const readable = (stored: string): string =>
  `${stored} ${[...new URLSearchParams(stored.replace(/^[^?]*\?/, ''))].flat().join(' ')}`.toLowerCase();

export async function keptWithFields(db: Db, userId: number, names: string[]): Promise<FieldUser[]> {
  const refs = names
    .map(refTo)
    .flatMap((ref) => [ref, JSON.stringify(ref).slice(1, -1)])
    .map((ref) => ref.toLowerCase());
  const kept = {
    view: db.selectFrom('saved_views').select(['name', 'path']).where('user_id', '=', userId),
    board: db
      .selectFrom('boards')
      .leftJoin('board_tiles', 'board_id', 'boards.id')
      .select(['boards.name', 'filter', 'path', 'options'])
      .where('user_id', '=', userId),
    watch: db.selectFrom('watches').select(['name', 'watched']).where('user_id', '=', userId),
    shortlist: db.selectFrom('shortlists').select(['name', 'filter']).where('user_id', '=', userId),
    template: db.selectFrom('export_templates').select(['name', 'layout']).where('user_id', '=', userId),
  };
  const users: FieldUser[] = [];
  for (const kind of ['view', 'board', 'watch', 'shortlist', 'template'] as const) {
    const rows: ({ name: string } & Record<string, string | null>)[] = await kept[kind].execute();
    const using = rows.filter(({ name, ...parts }) =>
      Object.values(parts).some((part) => part && refs.some((ref) => readable(part).includes(ref))),
    );
    users.push(...[...new Set(using.map(({ name }) => name))].map((name) => ({ kind, name })));
  }
  return users;
}
