import { join } from 'node:path';
import * as fc from 'fast-check';
import iconv from 'iconv-lite';
import { expect, it } from 'vitest';
import { exportRequestSchema } from '../../contract/analysis/exports/index.ts';
import { countryName } from '../../contract/trade/labels.ts';
import { OWNER, userIdOf } from '../../server/accounts/auth/index.ts';
import { runExport } from '../../server/analysis/exports/index.ts';
import { storeRecords } from '../../server/testing/records.ts';
import { temporaryDir } from '../../server/testing/workspace.ts';
import { imported, importer } from './testing/importing.ts';
import { delimited } from './testing/saving.ts';

const cents = fc.integer({ min: 1, max: 2 ** 31 - 1 }).map((count) => count / 100);
const day = fc
  .integer({ min: 0, max: 2000 })
  .map((offset) => new Date(Date.UTC(2019, 0, 1 + offset)).toISOString().slice(0, 10));
const optional = (arbitrary) => fc.option(arbitrary, { nil: null, freq: 4 });
const NAMES = [
  'Acme, Inc.',
  'Café "Olé"',
  'A;B|C',
  "O'Brien",
  'Two\nlines',
  '=SUM(A1)',
  "'-dash",
  '<img src=x>',
  'Total Energies',
  'Back\\slash',
];

const shipment = fc.record(
  {
    date: day,
    flow: fc.constantFrom('import', 'export'),
    partner: optional(fc.constantFrom('NA', 'CI', 'US', 'KR', 'PE')),
    hs: optional(fc.constantFrom('010121', '090111', '850760')),
    importer: optional(fc.constantFrom(...NAMES)),
    weightKg: optional(cents),
    valueUsd: cents,
  },
  { noNullPrototype: true },
);

const MONTHS = 'JAN FEB MAR APR MAY JUN JUL AUG SEP OCT NOV DEC'.split(' ');
const DATES = {
  iso: (y, m, d) => `${y}-${m}-${d}`,
  compact: (y, m, d) => y + m + d,
  dmy: (y, m, d) => `${d}/${m}/${y}`,
  mdy: (y, m, d) => `${Number(m)}/${Number(d)}/${y}`,
  named: (y, m, d) => `${d}-${MONTHS[m - 1]}-${y.slice(2)}`,
  serial: (y, m, d) => Date.UTC(y, m - 1, d) / 86_400_000 + 25_569,
};

const dialect = fc.record({
  separator: fc.constantFrom(',', ';', '\t', '|'),
  lineEnd: fc.constantFrom('\n', '\r\n', '\r'),
  quoteAll: fc.boolean(),
  trailing: fc.boolean(),
  encoding: fc.constantFrom('utf-8', 'utf-16le', 'windows-1252'),
  dates: fc.constantFrom(...Object.keys(DATES)),
  locale: fc.constantFrom('en-US', 'de-DE', 'en-IN', 'pl-PL'),
  grouped: fc.boolean(),
  upper: fc.boolean(),
  names: fc.boolean(),
  titles: fc.constantFrom([], [['Customs report'], []], [['Period', '2024'], ['Fictional data']]),
  order: fc.shuffledSubarray([0, 1, 2, 3, 4, 5, 6], { minLength: 7 }),
});

function save(records, { dates, locale, grouped, upper, names, titles, order, encoding, ...form }) {
  const number = (amount) => amount?.toLocaleString(locale, { useGrouping: grouped, minimumFractionDigits: 2 });
  const cased = (text) => (upper ? text?.toUpperCase() : text);
  const header = [
    'Date',
    'Trade flow',
    'Partner country',
    'HS code',
    'Buyer',
    'Net weight (kg)',
    'Total value USD',
  ].map(cased);
  const rows = records.map(({ date, flow, partner, hs, importer, weightKg, valueUsd }) => [
    DATES[dates](...date.split('-')),
    cased(flow),
    partner && names ? cased(countryName(partner, 'en')) : partner,
    names ? hs?.replace(/^0/, '') : hs,
    importer,
    number(weightKg),
    number(valueUsd),
  ]);
  const table = [header, ...rows].map((row) => order.map((index) => row[index]));
  return iconv.encode(delimited([...titles, ...table], form), encoding, { addBOM: encoding === 'utf-16le' });
}

const runs = (usual) => ({ seed: 20_240_131, numRuns: Number(process.env.PROPERTY_RUNS ?? usual), endOnFailure: true });

it('reads back any records in any dialect, or asks about the order of their dates', () =>
  fc.assert(
    fc.asyncProperty(fc.array(shipment, { minLength: 1, maxLength: 25 }), dialect, async (records, form) => {
      const file = save(records, form);
      let result = await imported(file);
      if (result.questions.length > 0) {
        expect(result.questions).toMatchObject([{ kind: 'dateOrder' }]);
        expect(records.every(({ date }) => Number(date.slice(8)) <= 12)).toBe(true);
        result = await imported(file, { dateOrder: form.dates });
      }
      expect(result.records).toMatchObject(records);
    }),
    runs(12),
  ));

const storedRecord = fc
  .record({
    shipment,
    length: fc.constantFrom(4, 7, 10),
    partner: optional(fc.constantFrom('World', 'NA', 'CD', 'CG', 'HK', 'Other Asia, nes')),
    hs: optional(fc.constantFrom('09', '0901', '090111', '123456789')),
    product: optional(fc.constantFrom('Total', '咖啡', '+plus', '1.234')),
    transport: optional(fc.constantFrom('sea', 'post', 'other')),
    quantity: optional(fc.constantFrom(1.234, 2, 1e13)),
    unit: fc.constantFrom('t', 'pcs', 'bag'),
    local: fc.boolean(),
  })
  .map(({ shipment: { date, valueUsd, ...own }, length, local, unit, ...rest }) => ({
    ...own,
    ...rest,
    ...(local ? { value: valueUsd, currency: 'CNY' } : { valueUsd }),
    unit: rest.quantity === null ? null : unit,
    date: date.slice(0, length),
  }));

it.each(['csv', 'xlsx', 'parquet'])('imports its own %s export to the same records', (format) =>
  fc.assert(
    fc.asyncProperty(
      fc.array(storedRecord, { minLength: 1, maxLength: 20 }),
      fc.constantFrom('standard', 'compact', 'report', 'chinese'),
      async (records, template) => {
        const from = await importer();
        await storeRecords(from.workspace, records);
        const path = join(temporaryDir(), `export.${format}`);
        const request = exportRequestSchema.parse({ kind: 'records', format, filter: {}, template });
        await runExport(from.workspace, { userId: await userIdOf(from.workspace.db, OWNER), request, path });
        const again = await imported([path]);
        expect(again.total).toEqual(await from.total());
        const keys = (list) =>
          list
            .map(({ date, flow, partner, hs, importer }) => JSON.stringify([date, flow, partner, hs, importer]))
            .sort();
        expect(keys(again.records)).toEqual(keys(await from.records()));
      },
    ),
    runs(4),
  ),
);
