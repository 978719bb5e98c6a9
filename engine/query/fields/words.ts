import type { Filter } from '../../../contract/trade/query.ts';
import { sql, type Sql } from '../../sql/index.ts';

/** A condition on records: that their search text has this text, in any case. */
export type TextTest = (text: string) => Sql;

export function textsOf({ words = {} }: Filter): Record<'all' | 'any' | 'none', string[]> {
  const split = (text = ''): string[] => text.split(/\s+/).filter(Boolean);
  const phrase = words.phrase?.trim();
  return { all: [...split(words.all), ...(phrase ? [phrase] : [])], any: split(words.any), none: split(words.none) };
}

export const byScan: TextTest = (text) => sql`contains(${sql.column('search_text')}, lower(${sql.text(text)}))`;
