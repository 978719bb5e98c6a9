import { NotPortable } from './not-portable.ts';

/** With escapes for all but plain characters, so that a user's text stays text. */
export function text(value: string): string {
  const escaped = (character: string): string => `\\+${(character.codePointAt(0) ?? 0).toString(16).padStart(6, '0')}`;
  return `U&'${value.replace(/[^\x20-\x26\x28-\x5b\x5d-\x7e]/gu, escaped)}'`;
}

type Spelling = (args: string[]) => string;

const named =
  (name: string): Spelling =>
  (args) =>
    `${name}(${args.join(', ')})`;
const same = (...names: string[]): Record<string, Spelling> =>
  Object.fromEntries(names.map((name) => [name, named(name)]));
const infix =
  (operator: string): Spelling =>
  (args) =>
    args.length === 1 ? `(${operator} ${args.join('')})` : `(${args.join(` ${operator} `)})`;
const allAs = (type: string, args: string[]): string[] => args.map((arg) => `CAST(${arg} AS ${type})`);

/** Trino's array constructor takes no more. */
const ARRAY_LIMIT = 250;

function array(items: string[]): string {
  const rest = items.length > ARRAY_LIMIT ? ` || ${array(items.slice(ARRAY_LIMIT))}` : '';
  return `(ARRAY[${items.slice(0, ARRAY_LIMIT).join(', ')}]${rest})`;
}

/** Each gives Trino's name for it, and its arguments there. */
export const AGGREGATES: Record<string, (args: string[]) => [name: string, args: string[]]> = {
  ...Object.fromEntries(
    ['count', 'sum', 'min', 'max', 'bool_or', 'bool_and', 'histogram'].map((name) => [name, (args) => [name, args]]),
  ),
  count_star: () => ['count', ['*']],
  fsum: (args) => ['sum', allAs('DOUBLE', args)],
};

/** DuckDB's functions in Trino's words. Only those that give the same answer for every input are here. */
export const SCALARS: Record<string, Spelling> = {
  ...same(
    'year',
    'quarter',
    'month',
    'day',
    'date_trunc',
    'lower',
    'lpad',
    'replace',
    'starts_with',
    'nullif',
    'abs',
    'chr',
    'map_entries',
  ),
  ...Object.fromEntries(['+', '-', '*', '%'].map((operator) => [operator, infix(operator)])),
  '/': (args) => infix('/')(allAs('DOUBLE', args)),
  '//': infix('/'),
  '||': (args) => infix('||')(allAs('VARCHAR', args)),
  concat: (args) => named('concat_ws')(["''", ...allAs('VARCHAR', args)]),
  concat_ws: (args) => named('concat_ws')(allAs('VARCHAR', args)),
  left: ([whole = '', length = '']) => `substr(${whole}, 1, ${length})`,
  json_extract_string: named('json_extract_scalar'),
  contains: (args) => `(${named('strpos')(args)} > 0)`,
  list_value: array,
  list_distinct: ([list = '']) => `array_distinct(filter(${list}, item -> item IS NOT NULL))`,
  list_sort: named('array_sort'),
  list_transform: named('transform'),
  struct_pack: named('ROW'),
};

const CLASSES: Record<string, string> = { s: '[\\t\\n\\f\\r ]', d: '[0-9]' };

/** An RE2 pattern for Trino, whose `\s` and `\d` reach beyond ASCII, and whose `\p` needs braces. */
export function pattern(re2: string | undefined): string {
  if (re2 === undefined) throw new NotPortable('a computed pattern');
  return text(
    re2.replace(/\\(?:([pP])([A-Z])|(.))/g, (whole, property?: string, name?: string, other?: string) =>
      property ? `\\${property}{${name ?? ''}}` : (CLASSES[other ?? ''] ?? whole),
    ),
  );
}
