import type { Completion, Offer } from '../../ui/code/index.ts';

const list = (words: string): string[] => words.split(/,\s+/);

const KEYWORDS =
  list(`SELECT, FROM, WHERE, GROUP BY, ORDER BY, HAVING, QUALIFY, LIMIT, OFFSET, AS, AND, OR, NOT, IN, IS,
  NULL, LIKE, ILIKE, BETWEEN, DISTINCT, ALL, ASC, DESC, BY, CASE, WHEN, THEN, ELSE, END, WITH, JOIN, LEFT JOIN, ON, USING,
  UNION, OVER, PARTITION BY, FILTER, EXCLUDE, INTERVAL, PIVOT, UNPIVOT, DESCRIBE, SUMMARIZE`);

const FUNCTIONS =
  list(`sum, count, avg, min, max, median, quantile_cont, stddev, arg_max, arg_min, any_value, string_agg,
  round, abs, coalesce, nullif, greatest, least, cast, try_cast, lower, upper, trim, length, left, right, substring,
  replace, contains, starts_with, split_part, regexp_extract, regexp_matches, date_trunc, date_diff, strftime,
  row_number, rank, lag, lead, unnest`);

/** DuckDB takes these for a column's name only in quotes. */
const RESERVED = new Set(
  list(`all, analyse, analyze, and, anti, any, array, as, asc, asof, asymmetric, at, authorization, binary, both, by, case,
  cast, check, collate, collation, column, columns, concurrently, constraint, create, cross, default, deferrable, desc,
  describe, distinct, do, else, end, except, false, fetch, for, foreign, freeze, from, full, generated, glob, group,
  having, ilike, in, initially, inner, intersect, into, is, isnull, join, lambda, lateral, leading, left, like, limit,
  map, natural, not, notnull, null, offset, on, only, or, order, outer, overlaps, pivot, pivot_longer, pivot_wider,
  placing, positional, primary, qualify, references, returning, right, select, semi, show, similar, some, struct,
  summarize, symmetric, table, tablesample, then, to, trailing, true, try_cast, tuple, union, unique, unpack, unpivot,
  using, variadic, verbose, when, where, window, with`),
);

const inQuotes = (name: string): string => `"${name.replaceAll('"', '""')}"`;
const inSql = (name: string): string =>
  /^[a-z_]\w*$/i.test(name) && !RESERVED.has(name.toLowerCase()) ? name : inQuotes(name);

export interface Column {
  name: string;
  /** It is found by this too. */
  label: string;
  detail: string;
}

/** A comment, a text or a quoted name may still lack its end. */
const TOKENS = /--.*()|\/\*[^]*?(?:\*\/|$())|'(?:[^']|'')*('?)|"(?:[^"]|"")*("?)|[\p{L}\p{N}_]+|\S/gu;

/** `kinds` are the words that stand beside all but the columns. */
export function offerAt(
  text: string,
  caret: number,
  columns: Column[],
  kinds: Record<'view' | 'keyword' | 'function', string>,
): Offer {
  const tokens = [...text.slice(0, caret).matchAll(TOKENS)];
  const last = tokens.findLast(({ 0: token, index }) => index + token.length === caret);
  if (last?.slice(1, 4).includes('')) return { completions: [], from: caret, to: caret, isBegun: false };

  const isQuoted = last?.[4] === '';
  const begun = last && (isQuoted || /^[\p{L}_]/u.test(last[0])) ? last[0] : '';
  const typed = (isQuoted ? begun.slice(1) : begun).toLowerCase();
  const rest = (isQuoted ? /^[^"\n,]*"(?![\p{L}\p{N}_])/u : /^[\p{L}\p{N}_]*/u).exec(text.slice(caret))?.[0] ?? '';

  const word = (name: string, detail: string, end = '') => ({ name, label: name, detail, text: name + end });
  const words = [
    word('records', kinds.view),
    ...KEYWORDS.map((name) => word(name, kinds.keyword)),
    ...FUNCTIONS.map((name) => word(name, kinds.function, '(')),
  ];
  const named = columns.map((column) => ({ ...column, text: (isQuoted ? inQuotes : inSql)(column.name) }));
  const all = isQuoted ? named : [...named, ...words];
  const namesOf = ({ name, label }: Column): string[] => [name.toLowerCase(), label.toLowerCase()];
  const completions = new Set<Completion>([
    ...all.filter(({ name }) => name.toLowerCase().startsWith(typed)),
    ...named.filter((own) => namesOf(own).some((name) => name.includes(typed))),
  ]);
  // After a whole word or a new name, Enter must begin a line.
  const isDone = all.some((own) => own.text.toLowerCase() === typed) || /^as$/i.test(tokens.at(-2)?.[0] ?? '');
  return {
    completions: [...completions],
    from: caret - begun.length,
    to: caret + (begun ? rest.length : 0),
    isBegun: !isDone && (isQuoted || /^(\P{ASCII}|..)/u.test(typed)),
  };
}
