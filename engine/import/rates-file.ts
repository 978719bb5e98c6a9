import { AppError, message } from '../../contract/catalogue.ts';
import type { Message } from '../../contract/core/messages.ts';
import type { Rate } from '../store/index.ts';
import type { Column, Table } from './detect/table.ts';
import { shareOf } from './detect/value-kinds.ts';
import type { InputFile } from './read/book.ts';
import { dateParser, decimalParser, readSmallTable, type Spelling } from './small-table.ts';
import { resolveCountry } from './values/countries.ts';
import { currencyOfCountry } from './values/country-currencies.ts';
import { knownCurrency } from './values/currencies.ts';
import { isLongerThanMonth } from './values/dates.ts';
import { isBlank } from './values/text.ts';

const DOLLARS_PER_UNIT = /^(usd|us\$|(us )?dollars?)[ _]*per/i;
const EXCHANGE_RATE =
  /exchange|\b(fx|forex)\b|\b(units?|[a-z]{3})[ _]per[ _](usd|us\$|(us )?dollar)|\busd[ _]per[ _](unit|[a-z]{3})$|汇率|中间价|환율|為替|taux de change|kurs|(tipo|tasa|taxa) de c[aâ]mbio|курс|\bkuru?\b/i;
/** The ECB's table of reference rates does not say that they are per euro. */
const ECB_HEADER = 'Date,USD,JPY,';

interface Quote {
  date: string;
  /** A currency or a country. */
  name: string;
  /** The currency of which one unit costs `rate`, where the table says so. */
  base: string | undefined;
  rate: string;
  column: Column;
}

function currencyNamed(name: string, month: string): string | undefined {
  return knownCurrency(name) ?? currencyOfCountry(resolveCountry(name) ?? '', month);
}

/** Rows of date, currency and rate, or a date and one column for each currency. */
function rateColumns({ columns }: Table) {
  const isDated = ({ words }: Column): boolean =>
    (['date', 'period', 'month'] as const).some((tag) => words.tags.has(tag));
  const dates = columns.filter((column) => shareOf(column, 'date') >= 0.8);
  const date = dates.find(isDated) ?? dates[0];
  const base = columns.find((column) => /denom|base/i.test(column.label) && shareOf(column, 'currency') >= 0.8);
  const others = columns.filter((column) => column !== date && column !== base);
  const numbers = others.filter((column) => shareOf(column, 'number') >= 0.5);
  const namesCurrencies = (column: Column): boolean =>
    shareOf(column, 'currency') >= 0.5 &&
    (base !== undefined || column.values.some((cell) => knownCurrency(cell) !== 'USD'));
  const name = others.find(namesCurrencies) ?? others.find((column) => shareOf(column, 'country') >= 0.5);
  const rates =
    name && numbers.length > 1
      ? numbers.filter(({ label }) => /rate|per|汇率|taux|kurs|tasa|taxa|курс|obs_value/i.test(label))
      : numbers;
  return date && rates.length > 0 && !(name && rates.length > 1) ? { date, name, base, rates } : undefined;
}

const headingOf = ({ label }: Column): string => label.replace(/\b(per|usd)\b|[/()]/gi, ' ').trim() || label;

function quotesIn(table: Table, rows: string[][]): Quote[] {
  const found = rateColumns(table);
  if (!found) throw new AppError('notARateTable', { file: table.file.name });
  const { date, name, base, rates } = found;
  const isEcb = table.columns
    .map(({ label }) => `${label},`)
    .join('')
    .startsWith(ECB_HEADER);
  return rates.flatMap((column) =>
    rows
      .map((cells) => ({
        date: cells[date.index] ?? '',
        name: name ? (cells[name.index] ?? '') : headingOf(column),
        base: base ? knownCurrency(cells[base.index] ?? '') : isEcb && !rates.some(isEuro) ? 'EUR' : undefined,
        rate: cells[column.index] ?? '',
        column,
      }))
      .filter(({ rate }) => !isBlank(rate)),
  );
}

const isEuro = (column: Column): boolean => knownCurrency(headingOf(column)) === 'EUR';
const isDollar = ({ name }: Quote): boolean => knownCurrency(name) === 'USD';

/** What one unit of a quote's base costs in dollars. A table that gives the dollar a rate is not per dollar. */
function dollarsPerBase(quotes: Quote[], parseRate: (cell: string) => number): (quote: Quote) => number {
  const keyOf = ({ date, base }: Quote): string => `${base ?? ''} ${date}`;
  const dollars = new Map(quotes.filter(isDollar).map((quote) => [keyOf(quote), parseRate(quote.rate)]));
  const implied = [...dollars.values()].some((rate) => rate > 0 && rate !== 1) ? undefined : 'USD';
  return (quote) => ((quote.base ?? implied) === 'USD' ? 1 : (dollars.get(keyOf(quote)) ?? NaN));
}

function monthlyMeans(table: Table, quotes: Quote[], options: Spelling): { rates: Rate[]; warnings: Message[] } {
  const file = table.file.name;
  const periodOf = dateParser(
    table,
    quotes.map(({ date }) => date),
    options,
  );
  const parseRate = decimalParser(
    quotes.map(({ rate }) => rate),
    options,
  );
  const dollarsOf = dollarsPerBase(quotes, parseRate);
  const sums = new Map<string, Rate & { count: number }>();
  const unknown = new Set<string>();
  let unusable = 0;
  for (const quote of quotes) {
    const period = periodOf(quote.date);
    const rate = DOLLARS_PER_UNIT.test(quote.column.label) ? 1 / parseRate(quote.rate) : parseRate(quote.rate);
    if (!period || isLongerThanMonth(period) || !(rate > 0 && Number.isFinite(rate))) {
      unusable++;
      continue;
    }
    const month = period.date.slice(0, 7);
    // The dollar's own quote is the base's rate, upside down.
    const currency = isDollar(quote) ? (quote.base ?? 'USD') : currencyNamed(quote.name, month);
    const perDollar = (isDollar(quote) ? 1 : rate) / dollarsOf(quote);
    if (!currency) unknown.add(quote.name);
    if (!currency || currency === 'USD') continue;
    if (!(perDollar > 0 && Number.isFinite(perDollar))) {
      unusable++;
      continue;
    }
    const sum = sums.get(currency + month) ?? { currency, month, unitsPerUsd: 0, count: 0 };
    sums.set(currency + month, { ...sum, unitsPerUsd: sum.unitsPerUsd + perDollar, count: sum.count + 1 });
  }
  if (sums.size === 0) throw new AppError('notARateTable', { file });
  return {
    rates: [...sums.values()].map(({ count, ...rate }) => ({ ...rate, unitsPerUsd: rate.unitsPerUsd / count })),
    warnings: [
      ...(unknown.size > 0 ? [message('rateNamesUnknown', { names: [...unknown].slice(0, 10).join(', ') })] : []),
      ...(unusable > 0 ? [message('ratesUnusable', { count: unusable })] : []),
    ],
  };
}

/** Reads monthly rates in units per US dollar. Daily ones give their month's mean. */
export async function readRatesFile(
  context: { tempDir: string; signal?: AbortSignal },
  input: InputFile,
  options: Spelling = {},
): Promise<{ rates: Rate[]; warnings: Message[] }> {
  const { table, rows } = await readSmallTable(context, input, 'notARateTable');
  return monthlyMeans(
    table,
    quotesIn(
      table,
      rows.map(({ cells }) => cells),
    ),
    options,
  );
}

/** Far stricter than reading: a table of trade by date and country has the same shape. */
function surelyHoldsRates(table: Table): boolean {
  const found = rateColumns(table);
  if (!found) return false;
  const { date, name, base, rates } = found;
  const others = table.columns.filter((column) => !column.isEmpty && ![date, name, base, ...rates].includes(column));
  if (base) return others.some(({ label }) => label === 'EXR_TYPE') || others.length === 0;
  if (others.some(({ values }) => values.length > 0)) return false;
  if (rates.every(({ label }) => EXCHANGE_RATE.test(label))) {
    return name
      ? rates.every(({ words }) => !words.unit && (words.currency !== 'USD' || shareOf(name, 'currency') >= 0.8))
      : rates.every((rate) => knownCurrency(headingOf(rate)));
  }
  if (name) return shareOf(name, 'currency') >= 0.8 && rates.every(({ label }) => /^rates?$/i.test(label));
  // Amounts of money have no more than cents.
  const isFine = rates.some(({ values }) => values.some((cell) => /[.,]\d{4}/.test(cell)));
  return isFine && rates.length > 1 && rates.every(({ label }) => /^[A-Z]{3}$/.test(label));
}

/** Whether a file that was offered as trade is a table of exchange rates. */
export async function holdsRates(
  context: { tempDir: string; signal?: AbortSignal },
  input: InputFile,
): Promise<boolean> {
  try {
    return surelyHoldsRates((await readSmallTable(context, input, 'notARateTable')).table);
  } catch (error) {
    if (error instanceof AppError) return false;
    throw error;
  }
}
