import { BOARDS_PAGE, MAX_NAME, type Board, type Tile } from '../../contract/analysis/boards/index.ts';
import type { Filter } from '../../contract/trade/query.ts';
import { paramsIn, parseFilter, withFilter, withParams } from '../filter/url.ts';
import { VIEW_PATHS, type ViewName } from '../filter/views.ts';
import { PERIOD_FIELDS } from '../../contract/trade/fields.ts';
import { withoutDates } from '../filter/edit.ts';

export function splitAddress(address: string): { path: string; search: string } {
  const start = address.includes('?') ? address.indexOf('?') : address.length;
  return { path: address.slice(0, start), search: address.slice(start) };
}

export const boardAddress = ({ boardId, filter }: Pick<Board, 'boardId' | 'filter'>): string =>
  `${BOARDS_PAGE}/${boardId}${withFilter('', filter)}`;

/** The whole view, even if this window shows one of its charts alone. */
export const wholeView = (path: string, search: string): string => path + withParams(search, { chart: undefined });

/** Whatever the shared filter chooses replaces the tile's own choice of the same thing. Exclusions add up. */
export function withShared(tile: Filter, shared: Filter): Filter {
  const hasDates =
    Boolean(shared.from ?? shared.to ?? shared.period) ||
    PERIOD_FIELDS.some((field) => field in (shared.include ?? {}));
  const own = hasDates ? withoutDates(tile) : tile;
  const fields = Object.keys({ ...own.exclude, ...shared.exclude }) as (keyof NonNullable<Filter['exclude']>)[];
  const excluded = fields.map((field): [string, (string | null)[]] => {
    const kept = own.exclude?.[field]?.filter((value) => !shared.include?.[field]?.includes(value));
    return [field, [...new Set([...(kept ?? []), ...(shared.exclude?.[field] ?? [])])]];
  });
  return {
    ...own,
    ...shared,
    include: { ...own.include, ...shared.include },
    exclude: Object.fromEntries(excluded),
    ranges: { ...own.ranges, ...shared.ranges },
    words: shared.words ?? own.words,
  };
}

/** A tile's query string on a board that has this one. A sort in the board's address applies to every table. */
export function tileSearch(own: string, board: string): string {
  const search = withFilter(own, withShared(parseFilter(own).filter, parseFilter(board).filter));
  const sorts = [...new URLSearchParams(board)].filter(([name]) => name === 'sort' || name === 'order');
  return withParams(search, Object.fromEntries(sorts));
}

export const suggestedName = (...parts: string[]): string =>
  Array.from(parts.filter(Boolean).join(' · ')).slice(0, MAX_NAME).join('');

/** The view whose address this path is. */
export function viewAt(path: string): ViewName | undefined {
  const below = path.replace(/^\/my-database\/?/, '');
  return below ? (Object.keys(VIEW_PATHS) as ViewName[]).find((name) => VIEW_PATHS[name] === below) : 'products';
}

export type TileAddress = Pick<Tile, 'path' | 'options'>;

/** A tile's address after one of its controls has edited its query string. */
export function editedTile({ path, options }: TileAddress, edit: (search: string) => string): TileAddress {
  const { path: page, search } = splitAddress(path);
  const own = withParams(search, options);
  const [before, after] = [paramsIn(own), paramsIn(edit(own))];
  const dropped = Object.keys(before).filter((name) => !(name in after));
  const chosen = Object.entries(after).filter(([name, value]) => name in options || value !== before[name]);
  return {
    path: page + withParams(search, Object.fromEntries(dropped.map((name) => [name, undefined]))),
    options: Object.fromEntries(chosen),
  };
}
