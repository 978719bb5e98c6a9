import { z } from 'zod';
import type { MonthlyRate } from '../../../../contract/data/rates/index.ts';
import { ECB_CURRENCIES } from '../../../../contract/data/sources/index.ts';
import { monthSchema } from '../../../../contract/trade/query.ts';
import { unexpected, type Line } from './connector.ts';
import { csvOf, decimalText } from './csv.ts';

const rowSchema = z.object({
  CURRENCY: z.string().regex(/^[A-Z]{3}$/),
  TIME_PERIOD: monthSchema,
  OBS_VALUE: z.union([z.enum(['', 'NaN']).transform(() => null), decimalText.pipe(z.number().positive())]),
});

/** The ECB gives units per euro, so each is divided by that month's dollars per euro. */
export async function ecbRates(line: Line, from: string, to?: string): Promise<MonthlyRate[]> {
  const currencies = ECB_CURRENCIES.map((currency) => (currency === 'EUR' ? 'USD' : currency));
  const answer = await line.ask({
    path: `/service/data/EXR/M.${currencies.join('+')}.EUR.SP00.A`,
    query: { format: 'csvdata', startPeriod: from, endPeriod: to },
    accepts: [404],
  });
  if (answer.status === 404 || answer.text.trim() === '') return [];
  const rows = csvOf(line, rowSchema, answer.text);
  const dollars = new Map(rows.flatMap((row) => (row.CURRENCY === 'USD' ? [[row.TIME_PERIOD, row.OBS_VALUE]] : [])));
  if (rows.length > 0 && dollars.size === 0) throw unexpected(line, '"USD"');
  return rows.flatMap(({ CURRENCY, TIME_PERIOD: month, OBS_VALUE: units }) => {
    const perEuro = dollars.get(month);
    if (!perEuro || !units || month < from || month > (to ?? month)) return [];
    return CURRENCY === 'USD'
      ? { currency: 'EUR', month, unitsPerUsd: 1 / perEuro }
      : { currency: CURRENCY, month, unitsPerUsd: units / perEuro };
  });
}
