import { message } from '../../../../contract/catalogue.ts';
import type { DateOrder } from '../../../../contract/imports/index.ts';
import { DATE_PRECISIONS } from '../../../../contract/trade/fields.ts';
import { textLiteral } from '../../duckdb/index.ts';
import type { Slot, Source } from '../detect/plan.ts';
import { joinDate, midnightShifts, parseDate, TIME_PATTERN, type Period } from '../values/dates.ts';
import { cellSql, type TableReader } from './table-reader.ts';

export interface DateSql {
  date: string;
  precision: string;
  /** What the file says, for a rejected row's reason. */
  cell: string;
}

const PERIOD_COLUMNS = { day: 'DATE', precision: 'VARCHAR' };
const periodRow = (cell: string, period: Period | undefined) => [cell, period?.date ?? null, period?.precision ?? null];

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

function dateParser({ plan }: TableReader, cells: string[], column: string): (cell: string) => Period | undefined {
  const { file, book } = plan.table;
  const { order: shown, ambiguous } = orderShownBy(cells);
  const order = plan.options.dateOrder ?? shown ?? plan.remembered.dateOrder;
  if (order) return (cell) => parseDate(cell, order, book.date1904);
  if (ambiguous.length > 0) {
    const examples = ambiguous.slice(0, 3);
    const text = message('whichDateOrder', { file: file.name, column, examples: examples.join(', ') });
    plan.questions.push({ kind: 'dateOrder', field: 'date', column, examples, message: text, rows: [], answers: [] });
  }
  return (cell) => parseDate(cell, 'dmy', book.date1904) ?? parseDate(cell, 'mdy', book.date1904);
}

async function wholeDates(reader: TableReader, source: Source): Promise<DateSql> {
  const cell = cellSql(source);
  const name = source.column?.name ?? '';
  const hasTimes = (await reader.distinct(`contains(${cell}, ':')::VARCHAR`)).includes('true');
  const day = hasTimes ? `regexp_replace(${cell}, ${textLiteral(TIME_PATTERN)}, '')` : cell;
  const cells = await reader.distinct(day, name);
  const parse = dateParser(reader, cells, name);
  const periods = await reader.join(
    day,
    PERIOD_COLUMNS,
    cells.map((each) => periodRow(each, parse(each))),
  );
  const found = { date: `${periods}.day`, precision: `${periods}.precision`, cell };
  if (!hasTimes) return found;

  const time = `regexp_extract(${cell}, ${textLiteral(TIME_PATTERN)}, 1)`;
  const times = await reader.scratch.rows<{ time: string }>(
    `SELECT DISTINCT ${time} AS time FROM ${reader.rows} WHERE time <> '' LIMIT 10`,
  );
  const shifted = [...midnightShifts(times.map((row) => row.time)).keys()];
  if (shifted.length === 0) return found;
  reader.plan.warnings.push(message('localMidnights', { column: name, time: shifted.join(', ') }));
  return { ...found, date: `${found.date} + (${time} IN (${shifted.map(textLiteral).join(', ')}))::INTEGER` };
}

async function datesFromParts(reader: TableReader): Promise<DateSql> {
  const { year, month, day } = reader.plan.sources;
  const parts = [year, month, day].map((part) => (part ? `coalesce(${cellSql(part)}, '')` : `''`));
  const key = `concat_ws(chr(31), ${parts.join(', ')})`;
  const rows = (await reader.distinct(key, year?.column?.name)).map((cell) => {
    const [yearCell = '', monthCell = '', dayCell = ''] = cell.split('\x1f');
    return periodRow(cell, joinDate(yearCell, monthCell, dayCell));
  });
  const periods = await reader.join(key, PERIOD_COLUMNS, rows);
  return {
    date: `${periods}.day`,
    precision: `${periods}.precision`,
    cell: `trim(concat_ws(' ', ${parts.join(', ')}))`,
  };
}

function datesOfHeaders(reader: TableReader): (slot: Slot) => DateSql {
  const headers = reader.plan.slots.map(({ period = '' }) => period);
  const parse = dateParser(reader, headers, headers[0] ?? '');
  return ({ period = '' }) => {
    const found = parse(period);
    return {
      date: found ? `DATE '${found.date}'` : 'NULL::DATE',
      precision: `'${found?.precision ?? 'day'}'`,
      cell: textLiteral(period),
    };
  };
}

export async function readDates(reader: TableReader): Promise<(slot: Slot) => DateSql> {
  const { sources, slots, monthsAcross } = reader.plan;
  if (slots[0]?.period !== undefined && !monthsAcross) return datesOfHeaders(reader);
  const found = sources.date ? await wholeDates(reader, sources.date) : await datesFromParts(reader);
  if (monthsAcross) {
    return ({ period }) => ({
      date: `make_date(year(${found.date}), ${Number(period)}, 1)`,
      precision: `'month'`,
      cell: found.cell,
    });
  }
  if (!sources.datePrecision) return () => found;
  const stated = await reader.translate(sources.datePrecision, (cell) =>
    DATE_PRECISIONS.find((known) => known === cell.toLowerCase()),
  );
  const precision = `coalesce(${stated}, ${found.precision})`;
  return () => ({ ...found, precision, date: `date_trunc(${precision}, ${found.date})::DATE` });
}
