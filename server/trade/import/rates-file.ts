import { AppError, message } from '../../../contract/catalogue.ts';
import type { Message } from '../../../contract/core/messages.ts';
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

interface Quote {
  date: string;
  /** A currency or a country. */
  name: string;
  rate: string;
  column: Column;
}

function currencyNamed(name: string, month: string): string | undefined {
  return knownCurrency(name) ?? currencyOfCountry(resolveCountry(name) ?? '', month);
}

/** From rows of date, currency and rate, or from a date and one column for each currency. */
function quotesIn({ file, columns }: Table, rows: string[][]): Quote[] {
  const isDated = ({ words }: Column): boolean =>
    (['date', 'period', 'month'] as const).some((tag) => words.tags.has(tag));
  const dates = columns.filter((column) => shareOf(column, 'date') >= 0.8);
  const date = dates.find(isDated) ?? dates[0];
  const others = columns.filter((column) => column !== date);
  const numbers = others.filter((column) => shareOf(column, 'number') >= 0.5);
  const namesCurrencies = (column: Column): boolean =>
    shareOf(column, 'currency') >= 0.5 && column.values.some((cell) => knownCurrency(cell) !== 'USD');
  const name = others.find(namesCurrencies) ?? others.find((column) => shareOf(column, 'country') >= 0.5);
  const rates =
    name && numbers.length > 1
      ? numbers.filter(({ label }) => /rate|per|汇率|taux|kurs|tasa|taxa|курс/i.test(label))
      : numbers;
  if (!date || rates.length === 0 || (name && rates.length > 1))
    throw new AppError('notARateTable', { file: file.name });
  return rates.flatMap((column) => {
    const heading = column.label.replace(/\b(per|usd)\b|[/()]/gi, ' ').trim();
    return rows
      .map((cells) => ({
        date: cells[date.index] ?? '',
        name: name ? (cells[name.index] ?? '') : heading,
        rate: cells[column.index] ?? '',
        column,
      }))
      .filter(({ rate }) => !isBlank(rate));
  });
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
    const currency = currencyNamed(quote.name, month);
    if (!currency) unknown.add(quote.name);
    if (!currency || currency === 'USD') continue;
    const sum = sums.get(currency + month) ?? { currency, month, unitsPerUsd: 0, count: 0 };
    sums.set(currency + month, { ...sum, unitsPerUsd: sum.unitsPerUsd + rate, count: sum.count + 1 });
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
