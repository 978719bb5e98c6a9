import { message } from '../../../contract/catalogue.ts';
import type { DateOrder } from '../../../contract/data/imports/index.ts';
import { DATE_PRECISIONS } from '../../../contract/trade/fields.ts';
import { monthsIn } from '../../../contract/trade/periods.ts';
import { textLiteral } from '../../duckdb/index.ts';
import type { Plan, Slot, Source } from '../detect/plan.ts';
import { joinDate, midnightShifts, parseDate, TIME_PATTERN, type Period } from '../values/dates.ts';
import { readInContext, spellParts } from './period-context.ts';
import { cellSql, type TableReader } from './table-reader.ts';

export interface DateSql {
  date: string;
  precision: string;
  /** What the file says, for a rejected row's reason. */
  cell: string;
}

const PERIOD_COLUMNS = { day: 'DATE', precision: 'VARCHAR' };
const periodCells = (period: Period | undefined) => [period?.date ?? null, period?.precision ?? null];
/** Lets the rest be read while the question of the date is open. */
const PLACEHOLDER_YEAR: Source = { constant: '2000', origin: 'name' };

/** The order that a column's dates show, and those of them that could be read either way. */
export function orderShownBy(cells: string[]): { order: DateOrder | undefined; ambiguous: string[] } {
  const orders = new Set<DateOrder>();
  const ambiguous = cells.filter((cell) => {
    const [dayFirst, monthFirst] = [parseDate(cell, 'dmy'), parseDate(cell, 'mdy')];
    if (dayFirst && monthFirst) return dayFirst.date !== monthFirst.date;
    if (dayFirst ?? monthFirst) orders.add(dayFirst ? 'dmy' : 'mdy');
    return false;
  });
  return { order: orders.size === 1 ? [...orders][0] : undefined, ambiguous };
}

function orderOf(plan: Plan, cells: string[], column: string): DateOrder | undefined {
  const { order: shown, ambiguous } = orderShownBy(cells);
  const order = plan.options.dateOrder ?? shown ?? plan.remembered.dateOrder;
  if (order || ambiguous.length === 0) return order;
  const examples = ambiguous.slice(0, 3);
  // Dates that are all the first of a month are likely to be just that.
  const monthsFirst = ambiguous.every((cell) => parseDate(cell, 'mdy')?.date.endsWith('-01'));
  const orders = monthsFirst ? (['mdy', 'dmy'] as const) : (['dmy', 'mdy'] as const);
  const [example = ''] = examples;
  plan.questions.push({
    kind: 'dateOrder',
    field: 'date',
    column,
    examples,
    message: message('whichDateOrder', { file: plan.table.file.name, column, examples: examples.join(', ') }),
    rows: [],
    answers: orders.map((dateOrder) => ({
      label: message(dateOrder === 'dmy' ? 'dayComesFirst' : 'monthComesFirst', {
        example,
        date: parseDate(example, dateOrder)?.date ?? '',
      }),
      options: { dateOrder },
      total: null,
    })),
  });
  return monthsFirst ? 'mdy' : undefined;
}

/** One period for each cell. */
function parseAll({ plan }: TableReader, cells: string[], column: string): (Period | undefined)[] {
  const order = orderOf(plan, cells, column);
  const { date1904 } = plan.table.book;
  return readInContext(
    plan,
    column,
    cells,
    (cell, fiscal) =>
      parseDate(cell, order ?? 'dmy', date1904, fiscal) ??
      (order ? undefined : parseDate(cell, 'mdy', date1904, fiscal)),
  );
}

async function wholeDates(reader: TableReader, source: Source): Promise<DateSql> {
  const cell = cellSql(source);
  const name = source.column?.name ?? '';
  const hasTimes = (await reader.distinct(`contains(${cell}, ':')::VARCHAR`)).includes('true');
  const day = hasTimes ? `regexp_replace(${cell}, ${textLiteral(TIME_PATTERN)}, '')` : cell;
  const cells = await reader.distinct(day, name);
  const parsed = parseAll(reader, cells, name);
  const periods = await reader.join(
    day,
    PERIOD_COLUMNS,
    cells.map((each, index) => [each, ...periodCells(parsed[index])]),
  );
  const found = { date: `${periods}.day`, precision: `${periods}.precision`, cell };
  if (!hasTimes) return found;

  const time = `regexp_extract(${cell}, ${textLiteral(TIME_PATTERN)}, 1)`;
  const times = await reader.cells.ask<{ time: string }>(
    `SELECT DISTINCT part_no, ${time} AS time FROM ${reader.cells.rows} WHERE time <> ''`,
    10,
  );
  const shifted = [...midnightShifts(times.map((row) => row.time)).keys()];
  if (shifted.length === 0) return found;
  reader.plan.warnings.push(message('localMidnights', { column: name, time: shifted.join(', ') }));
  return { ...found, date: `${found.date} + (${time} IN (${shifted.map(textLiteral).join(', ')}))::INTEGER` };
}

/** Where parts of the year run across, each slot has its own in place of the month's cell. */
async function datesFromParts(reader: TableReader): Promise<(slot: Slot) => DateSql> {
  const { plan } = reader;
  const { year = PLACEHOLDER_YEAR, month, day } = plan.sources;
  const parts = [year, month, day].map((part) => (part ? `coalesce(${cellSql(part)}, '')` : `''`));
  const key = `concat_ws(chr(31), ${parts.join(', ')})`;
  const keys = await reader.distinct(key, year.column?.name);
  const across = plan.monthsAcross ? [...new Set(plan.slots.map(({ period = '' }) => period))] : [undefined];
  const cells = keys.flatMap((own) => {
    const [yearCell = '', monthCell = '', dayCell = ''] = own.split('\x1f');
    return across.map((header) =>
      header ? ([yearCell, header, ''] as const) : ([yearCell, monthCell, dayCell] as const),
    );
  });
  const months = spellParts(
    cells.map(([, monthCell]) => monthCell),
    month?.column?.label,
  );
  const parsed = readInContext(
    plan,
    year.column?.name ?? '',
    cells.map(([yearCell]) => yearCell),
    (yearCell, fiscal, index) => joinDate(yearCell, months[index] ?? '', cells[index]?.[2] ?? '', fiscal),
  );
  const periods = await reader.join(
    key,
    Object.fromEntries(
      across.flatMap((_, index) => Object.entries(PERIOD_COLUMNS).map(([name, type]) => [`${name}${index}`, type])),
    ),
    keys.map((own, row) => [own, ...across.flatMap((_, index) => periodCells(parsed[row * across.length + index]))]),
  );
  return ({ period }) => {
    const index = plan.monthsAcross ? across.findIndex((header) => header === period) : 0;
    return {
      date: `${periods}.day${index}`,
      precision: `${periods}.precision${index}`,
      cell: `trim(concat_ws(' ', ${parts.join(', ')}))`,
    };
  };
}

function datesOfHeaders(reader: TableReader): (slot: Slot) => DateSql {
  const headers = reader.plan.slots.map(({ period = '' }) => period);
  const parsed = parseAll(reader, headers, headers[0] ?? '');
  return ({ period = '' }) => {
    const found = parsed[headers.indexOf(period)];
    return {
      date: found ? `DATE '${found.date}'` : 'NULL::DATE',
      precision: `'${found?.precision ?? 'day'}'`,
      cell: textLiteral(period),
    };
  };
}

/** A column or a constant says how long the period is that each date lies in, or begins. */
async function withStatedPrecision(reader: TableReader, source: Source, found: DateSql): Promise<DateSql> {
  const stated = await reader.translate(source, (cell) =>
    DATE_PRECISIONS.find((known) => known === cell.toLowerCase()),
  );
  const given = `coalesce(${stated}, ${found.precision})`;
  const month = `date_trunc('month', ${found.date})`;
  const aligned = (['quarter', 'half', 'year'] as const).map((name) => {
    const offset = `(month(${found.date}) - 1) % ${monthsIn(name)}`;
    return {
      start: `WHEN '${name}' THEN ${month} - to_months((${offset})::INTEGER)`,
      name: `WHEN ${given} = '${monthsIn(name)} months' AND ${offset} = 0 THEN '${name}'`,
    };
  });
  return {
    cell: found.cell,
    date: `(CASE ${given} WHEN 'day' THEN ${found.date} ${aligned.map(({ start }) => start).join(' ')} ELSE ${month} END)::DATE`,
    precision: `CASE ${aligned.map(({ name }) => name).join(' ')} ELSE ${given} END`,
  };
}

export async function readDates(reader: TableReader): Promise<(slot: Slot) => DateSql> {
  const { sources, slots, monthsAcross } = reader.plan;
  if (slots[0]?.period !== undefined && !monthsAcross) return datesOfHeaders(reader);
  if (monthsAcross || !(sources.date ?? sources.year)) return datesFromParts(reader);
  const found = sources.date ? await wholeDates(reader, sources.date) : (await datesFromParts(reader))({ amounts: {} });
  const dates = sources.datePrecision ? await withStatedPrecision(reader, sources.datePrecision, found) : found;
  return () => dates;
}
