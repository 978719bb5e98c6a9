import { formatBrief } from '../../contract/analysis/indicators/table.ts';
import type { Locale } from '../../contract/core/messages.ts';
import type { Growth } from '../../contract/trade/figures.ts';
import { addMonths, isPeriod, monthSpan } from '../../contract/trade/periods.ts';

/** What is not known. It is never shown as 0. */
export const MISSING = '–';

type Maybe = number | null | undefined;

const formats = new Map<string, Intl.NumberFormat>();

// English and Chinese group digits alike, so only the compact form needs the locale.
function format(value: Maybe, options: Intl.NumberFormatOptions, locale: Locale = 'en'): string {
  if (value === null || value === undefined || !Number.isFinite(value)) return MISSING;
  const key = locale + JSON.stringify(options);
  const known = formats.get(key) ?? new Intl.NumberFormat(locale, { signDisplay: 'negative', ...options });
  formats.set(key, known);
  return known.format(value);
}

export function formatNumber(value: Maybe, decimals = 0): string {
  return format(value, { minimumFractionDigits: decimals, maximumFractionDigits: decimals });
}

export function formatMoney(value: Maybe): string {
  return formatNumber(value, 2);
}

/** The format for a column with this total: no cents on millions. */
export function briefly(exact: (value: Maybe) => string, total: Maybe): (value: Maybe) => string {
  return exact === formatMoney ? (value) => formatBrief(value, 'money', Math.abs(total ?? 0)) : exact;
}

/** A weight or quantity: whole, unless it is so small that its decimals matter. */
export function formatAmount(value: Maybe): string {
  const size = Math.abs(value ?? 0);
  return format(value, size < 1 ? { maximumSignificantDigits: 3 } : { maximumFractionDigits: size < 100 ? 2 : 0 });
}

/** Two decimals, and more below 1, where bulk goods differ by fractions of a cent. */
export function formatPrice(value: Maybe): string {
  if (value && Math.abs(value) < 0.001) return format(value, { maximumSignificantDigits: 2 });
  return formatNumber(value, value && Math.abs(value) < 1 ? 4 : 2);
}

/** 1.23M in English, 123万 in Chinese. */
export function formatCompact(value: Maybe, locale: Locale): string {
  if (Math.abs(value ?? 0) < 10_000) return formatAmount(value);
  return format(value, { notation: 'compact', maximumSignificantDigits: 4 }, locale);
}

/** A part that is neither nothing nor everything never rounds to 0% or 100%. */
export function formatPercent(ratio: Maybe, decimals = 1): string {
  const percent = (value: Maybe): string =>
    format(value, { style: 'percent', minimumFractionDigits: decimals, maximumFractionDigits: decimals });
  const step = 10 ** -(decimals + 2);
  if (ratio && ratio > 0 && ratio < step / 2) return `<${percent(step)}`;
  if (ratio && ratio < 1 - 1e-9 && ratio >= 1 - step / 2) return `>${percent(1 - step)}`;
  return percent(ratio);
}

export function formatGrowth(growth: Growth, newLabel: string): string {
  if (growth === 'new') return newLabel;
  const decimals = Math.abs(growth ?? 0) >= 10 ? 0 : 1;
  return format(growth, {
    style: 'percent',
    signDisplay: 'exceptZero',
    minimumFractionDigits: decimals,
    maximumFractionDigits: decimals,
  });
}

export function formatSpan(first: string | null | undefined, last: string | null | undefined): string {
  if (!first || !last) return first ?? last ?? MISSING;
  // A run of months, such as 2024-04/2025-03, gives its outer end.
  const isRun = [first, last].some((end) => end.includes('/') && isPeriod(end));
  if (isRun) return `${monthSpan(first).from} – ${monthSpan(last).to}`;
  return first === last ? first : `${first} – ${last}`;
}

/** An amount of the shop, given in minor units. */
export function formatCurrency(minor: number, currency: string, locale: Locale): string {
  return format(minor / 100, { style: 'currency', currency, minimumFractionDigits: 2 }, locale);
}

/** Each unbroken run of the periods, from its first to its last. A whole calendar year is its number. */
export function formatPeriods(periods: readonly string[]): string {
  const runs: string[][] = [];
  for (const period of periods) {
    const [run, last] = [runs.at(-1), runs.at(-1)?.at(-1)];
    if (run && last && monthSpan(period).from <= addMonths(monthSpan(last).to, 1)) run.push(period);
    else runs.push([period]);
  }
  const named = runs.map((run) => formatSpan(run[0], run.at(-1)).replace(/^(\d{4})-01 – \1-12$/, '$1'));
  return named.join(', ') || MISSING;
}
