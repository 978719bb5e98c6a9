import type { Locale } from '../../contract/core/messages.ts';
import type { Scope } from '../../contract/analysis/indicators/index.ts';
import type { Say } from '../../contract/analysis/indicators/wording.ts';
import type { Amount } from '../../contract/trade/figures.ts';
import { monthSpan } from '../../contract/trade/periods.ts';
import type { QueryResult, Selection } from '../../contract/trade/query.ts';
import type { Reader } from '../query/index.ts';
import type { Tell } from './wording.ts';

/** What every section of a report is written from. */
export interface Writing {
  reader: Reader;
  scope: Scope;
  selection: Selection;
  /** The totals, with their change and the spread of prices. */
  whole: QueryResult;
  /** What the selection is ranked by. */
  amount: Amount;
  locale: Locale;
  say: Say;
  tell: Tell;
  /** An amount with its unit, for a sentence. */
  inWords: (figure: number | null, amount: Amount, signed?: boolean) => string;
}

/** Whole calendar years go by their numbers. */
export function spanOf(first: string | null | undefined, last: string | null | undefined): string {
  if (!first || !last) return '';
  const [{ from }, { to }] = [monthSpan(first), monthSpan(last)];
  const ends = from.endsWith('-01') && to.endsWith('-12') ? [from.slice(0, 4), to.slice(0, 4)] : [from, to];
  return [...new Set(ends)].join(' – ');
}

const MAX_LISTED = 12;

export const listOf = (items: string[], tell: Tell): string =>
  [...items.slice(0, MAX_LISTED), ...(items.length > MAX_LISTED ? ['…'] : [])].join(tell('list'));

/** Leaves out the sentences that the figures give no ground for. */
export const sentences = (...candidates: (string | false | 0 | null | undefined)[]): string[] =>
  candidates.filter((sentence) => typeof sentence === 'string');
