import {
  MONTH_RULES,
  QUESTIONS,
  ROLES,
  SERIES_MEASURES,
  type IndicatorName,
  type Role,
} from '../../contract/analysis/indicators/index.ts';
import { narrowed } from '../../contract/analysis/indicators/reach.ts';
import { DIMENSIONS } from '../../contract/trade/fields.ts';
import type { Filter, PriceBasis } from '../../contract/trade/query.ts';
import { UsageError } from '../command.ts';
import { filterOf, knownField, type SelectionOptions } from '../selection.ts';

export interface IndicatorOptions extends SelectionOptions {
  company?: string;
  as?: string;
  by?: string;
  base?: number;
  year?: number;
  months?: string;
  measure?: string;
  per?: string;
  currency?: string;
  top?: number;
}

/** The options that only some indicators take. */
const OWN_OPTIONS = ['company', 'as', 'by', 'base', 'year', 'months', 'measure', 'currency'] as const;

const ROLE_WORDS: Record<string, Role> = { buyer: 'importer', seller: 'exporter' };

function oneOf<Word extends string>(option: string, typed: string, words: readonly Word[]): Word {
  const word = words.find((known) => known.toLowerCase() === typed.trim().toLowerCase());
  if (word) return word;
  throw new UsageError(`${option} takes ${words.join(', ')}, not "${typed}".`);
}

function roleOf(option: string, typed: string): string {
  const word = oneOf(option, typed, [...Object.keys(ROLE_WORDS), ...ROLES]);
  return ROLE_WORDS[word] ?? word;
}

export function basisOf({ per = 'kg' }: IndicatorOptions): PriceBasis {
  const unit = per.trim().replace(/^unit:/, '');
  if (!unit) throw new UsageError('--per takes kg, t or a declared unit.');
  return unit === per.trim() && (unit === 'kg' || unit === 't') ? unit : `unit:${unit}`;
}

export function refuseOptions(command: string, options: IndicatorOptions, taken: readonly string[]): void {
  const stray = OWN_OPTIONS.find((option) => options[option] !== undefined && !taken.includes(option));
  if (stray) throw new UsageError(`The indicator ${command} does not take --${stray}.`);
}

/** The filter, within the company that the options name in any role or in the given one. */
export function companyFilterOf(options: IndicatorOptions): Filter {
  const { company, as } = options;
  if (company !== undefined) return narrowed(filterOf(options), { [as ? roleOf('--as', as) : 'company']: [company] });
  if (as !== undefined) throw new UsageError('--as needs --company NAME.');
  return filterOf(options);
}

/** The options as the input of the indicator's call. */
export function questionOf(command: string, name: IndicatorName, options: IndicatorOptions): unknown {
  const { company, as, by, base, year, months, measure, currency, like, top } = options;
  const taken = Object.keys(QUESTIONS[name].shape);
  refuseOptions(command, options, taken);
  if (company === undefined && (name === 'benchmark' || as !== undefined))
    throw new UsageError(`${as === undefined ? 'A benchmark' : '--as'} needs --company NAME.`);
  if (base !== undefined && year !== undefined && base >= year)
    throw new UsageError(`--base ${base} must be before --year ${year}.`);
  const given = <Value>(typed: string | undefined, read: (typed: string) => Value) =>
    typed === undefined ? undefined : read(typed);
  const parts = {
    filter: filterOf(options),
    priceBasis: basisOf(options),
    currency: currency?.toUpperCase(),
    ...{ company, base, year, like, limit: top },
    as: given(as, (typed) => roleOf('--as', typed)),
    by: given(by, (typed) => (name === 'candidates' ? roleOf('--by', typed) : knownField('--by', typed, DIMENSIONS))),
    months: given(months, (typed) => oneOf('--months', typed, MONTH_RULES)),
    measure: given(measure, (typed) => oneOf('--measure', typed, SERIES_MEASURES)),
  };
  const parsed = QUESTIONS[name].safeParse(
    Object.fromEntries(Object.entries(parts).filter(([key]) => taken.includes(key))),
  );
  if (parsed.success) return parsed.data;
  const [issue] = parsed.error.issues;
  throw new UsageError(`--${String(issue?.path[0])} is not valid: ${issue?.message ?? ''}.`);
}
