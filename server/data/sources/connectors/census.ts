import { z } from 'zod';
import { AppError } from '../../../../contract/catalogue.ts';
import { monthSchema } from '../../../../contract/trade/query.ts';
import {
  checked,
  hasCode,
  jsonOf,
  optional,
  spanOf,
  unexpected,
  valuesOf,
  type Connector,
  type Line,
  type Row,
} from './connector.ts';
import { decimalText } from './csv.ts';

const IMPORTS = { path: '/imports/hs', code: 'I_COMMODITY', value: 'GEN_VAL_MO', quantity: 'GEN_QY1_MO' };
const EXPORTS = { path: '/exports/hs', code: 'E_COMMODITY', value: 'ALL_VAL_MO', quantity: 'QTY_1_MO' };
const DIGITS = Array.from({ length: 10 }, (_, digit) => digit);

const tableSchema = z.array(z.array(z.string().nullable())).min(1);
const rowSchema = z.object({
  time: monthSchema,
  CTY_CODE: z.string(),
  SUMMARY_LVL: z.string(),
  code: z.string(),
  value: decimalText,
  quantity: decimalText.nullish().catch(null),
});

async function table(line: Line, path: string, periods: string[], query: Record<string, string>) {
  const { from, to } = spanOf(periods);
  const time = from === to ? from : `from ${from} to ${to}`;
  const answer = await line.ask({ path, query: { ...query, time }, key: { query: 'key' } });
  if (answer.status === 204) return [];
  // A bad key gets a page, with the status 200.
  if (/^\s*<[^]*\bkey\b/i.test(answer.text)) throw new AppError('sourceKeyRefused', { source: line.name });
  const [header = [], ...rows] = jsonOf(line, tableSchema, answer);
  if (!header.includes('time')) throw unexpected(line, '"time"');
  // Filters come again as the last columns, so the first of a name counts.
  return rows.map((cells) =>
    Object.fromEntries(header.map((name, at) => [name ?? '', cells[at] ?? null] as const).reverse()),
  );
}

async function trade(line: Line, flow: string, periods: string[], prefix: string, digits: number): Promise<Row[]> {
  const { path, code, value, quantity } = flow === 'import' ? IMPORTS : EXPORTS;
  const get = ['CTY_CODE', 'SUMMARY_LVL', code, `${code}_SDESC`, value, quantity, 'UNIT_QY1'].join();
  const query = { get, COMM_LVL: `HS${digits}`, [code]: prefix.length < digits ? `${prefix}*` : prefix };
  return (await table(line, path, periods, query)).map((sent) => {
    const row = checked(line, rowSchema, { ...sent, code: sent[code], value: sent[value], quantity: sent[quantity] });
    const unit = row.quantity && sent.UNIT_QY1 !== '-' ? (sent.UNIT_QY1 ?? null) : null;
    const cells = {
      time: row.time,
      CTY_CODE: row.CTY_CODE,
      [code]: row.code,
      [`${code}_SDESC`]: sent[`${code}_SDESC`] ?? null,
      [value]: row.value,
      [quantity]: unit ? (row.quantity ?? null) : null,
      UNIT_QY1: unit,
    };
    // Groups of countries overlap, and a zero stands for a country that traded in some other month.
    const isTrade = row.SUMMARY_LVL === 'DET' && row.value !== 0;
    return { reporter: 'US', flow, period: row.time, hs: row.code, cells: isTrade ? cells : undefined };
  });
}

/** Only ten-digit rows have quantities. A request that is too broad fails, or comes back empty. */
async function underPrefix(line: Line, flow: string, periods: string[], prefix: string): Promise<Row[]> {
  const ask = (digits: number): Promise<Row[]> => trade(line, flow, periods, prefix, digits);
  const whole = await line.keep([flow, prefix, ...periods].join(), async () => {
    try {
      const rows = await ask(10);
      return rows.length > 0 || prefix.length > 6 ? rows : await ask(6);
    } catch (error) {
      const isTooBroad =
        hasCode(error, 'sourceTimedOut') || (hasCode(error, 'sourceRefused') && error.params.status === 500);
      if (isTooBroad && prefix.length < 4) return undefined;
      throw error;
    }
  });
  if (whole && (whole.length > 0 || prefix.length > 2)) return whole;
  const rows: Row[][] = [];
  for (const digit of DIGITS) rows.push(await underPrefix(line, flow, periods, `${prefix}${digit}`));
  return rows.flatMap((own, digit) => own.filter(({ hs }) => hs.startsWith(`${prefix}${digit}`)));
}

export const census: Connector = {
  layout: 'US Census',
  isDetailed: true,
  limits: () => ({ reporter: 1, flow: 1, period: 12, hs: 1 }),
  namesEachRow: true,

  /** No list says what is published, but a month that has a total is. */
  async availability(line, _reporters, periods) {
    const totals = await optional(table(line, IMPORTS.path, periods, { get: IMPORTS.value, CTY_CODE: '-' }));
    return { has: (_reporter, period) => totals?.some(({ time }) => time === period) || undefined };
  },

  read: (line, parts) => underPrefix(line, parts[0]?.flow ?? '', valuesOf(parts, 'period'), parts[0]?.hs ?? ''),
};
