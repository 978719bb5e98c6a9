import * as fc from 'fast-check';
import iconv from 'iconv-lite';
import { afterEach, expect, it, vi } from 'vitest';
import { pageOfSetAside, setAsidePath } from '../set-aside.ts';
import { imported, importer, lines, writeFiles } from '../testing/importing.ts';
import { SmallFiles } from './index.ts';

const SEED = 20_261_231;
const HEADER = ['Date', 'Flow', 'Partner', 'HS Code', 'Importer', 'Weight (kg)', 'Value (USD)', 'Remark'];

const DATES = {
  iso: (day) => `2024-03-${String(day).padStart(2, '0')}`,
  dayFirst: (day) => `${day}/3/2024`,
  monthFirst: (day) => `3/${day}/2024`,
  eveningBefore: (day) => `2024-03-${String(day).padStart(2, '0')}T23:00:00Z`,
};
const NUMBERS = {
  point: (cents) => (cents / 100).toFixed(2),
  comma: (cents) => (cents / 100).toFixed(2).replace('.', ','),
  whole: String,
  dollars: (cents) => `$${(cents / 100).toLocaleString('en-US', { minimumFractionDigits: 2 })}`,
};
const ODD_LINES = {
  none: () => [],
  footer: (sum) => [['Total', '', '', '', '', '', sum, '']],
  undated: (sum) => [['soon', 'Import', 'Peru', '090111', 'Acme', '1', sum, '']],
  note: () => [['Source: a fictional office']],
  header: () => [HEADER],
};

const shipment = fc.record({
  day: fc.integer({ min: 1, max: 28 }),
  flow: fc.constantFrom('Import', 'Export'),
  partner: fc.constantFrom('Peru', 'DE', 'China', 'China, mainland', 'Atlantis', ''),
  hs: fc.constantFrom('090111', '90111', '8507.60', '850760001', ''),
  importer: fc.constantFrom('Acme', 'Bell & "Sons"', 'Two\nlines', '上海贸易有限公司', ''),
  kg: fc.constantFrom('12', '7', '0', '', 'n.p.'),
  cents: fc.integer({ min: 1, max: 999_999 }),
  remark: fc.constantFrom('', '', 'urgent'),
});
const file = fc.record({
  rows: fc.array(shipment, { minLength: 1, maxLength: 6 }),
  dates: fc.constantFrom(...Object.keys(DATES)),
  numbers: fc.constantFrom(...Object.keys(NUMBERS)),
  odd: fc.oneof({ weight: 3, arbitrary: fc.constant('none') }, fc.constantFrom(...Object.keys(ODD_LINES))),
  title: fc.constantFrom('', '', 'Shipments, values in thousand USD'),
  separator: fc.constantFrom(',', ';'),
  encoding: fc.constantFrom('utf8', 'utf8', 'gb18030'),
  isReversed: fc.boolean(),
});

function saved({ rows, dates, numbers, odd, title, separator, encoding, isReversed }) {
  const sum = NUMBERS[numbers](rows.reduce((total, { cents }) => total + cents, 0));
  // The last row shows the order of the dates, so that few files ask.
  const body = [...rows, { ...rows[0], day: 25, importer: 'Zenith' }].map((row) => [
    DATES[dates](row.day),
    ...[row.flow, row.partner, row.hs, row.importer, row.kg, NUMBERS[numbers](row.cents), row.remark],
  ]);
  const text = [HEADER, ...body, ...ODD_LINES[odd](sum)].map((cells) =>
    (isReversed ? cells.toReversed() : cells).map((cell) => cell && `"${cell.replaceAll('"', '""')}"`).join(separator),
  );
  return iconv.encode(lines(...(title ? [`"${title}"`] : []), ...text), encoding);
}

/** Imports the files twice over, so that the second time sets their rows aside as duplicates. */
async function outcome(paths) {
  const into = await importer();
  const options = { overlap: 'add' };
  const preview = await into.run(paths, { ...options, dryRun: true });
  const settled = paths.filter((_, index) => preview.files[index].questions.length === 0);
  const reports = [await into.run(settled, options), await into.run(settled, options)];
  const { dir } = await into.workspace.store.snapshot();
  const aside = await pageOfSetAside({ tempDir: into.workspace.tempDir, path: setAsidePath(dir, 2) }, 0, 1000);
  const records = (await into.records()).map((record) => ({ ...record, id: undefined }));
  // Sums of the same amounts may differ in their last bits.
  const rounded = (_, value) => (typeof value === 'number' ? Number(value.toPrecision(12)) : value);
  return JSON.parse(JSON.stringify({ preview, reports, records, aside }, rounded));
}

afterEach(() => vi.restoreAllMocks());

it('reads small files together exactly as it reads each alone', async () => {
  const files = await fc.sample(file, { seed: SEED, numRuns: 24 });
  const paths = writeFiles(Object.fromEntries(files.map((each, index) => [`part-${index}.csv`, saved(each)])));
  const take = vi.spyOn(SmallFiles.prototype, 'take');
  const together = await outcome(paths);
  const taken = take.mock.results.slice(0, files.length).filter(({ value }) => value).length;
  expect(taken).toBeGreaterThan(files.length / 3);
  expect(taken).toBeLessThan(files.length);
  expect(together.records.length).toBeGreaterThan(files.length);

  take.mockReturnValue(undefined);
  expect(together).toEqual(await outcome(paths));
}, 240_000);

it('does not let one file settle what another leaves open', async () => {
  const one = (date, value) => lines('Date;Flow;Partner;Importer;Value (USD)', `${date};Import;Peru;Acme;${value}`);
  const { files } = await (
    await importer()
  ).run({
    'a.csv': one('25/3/2024', '1,5'),
    'b.csv': one('26/3/2024', '2,5'),
    'c.csv': one('4/3/2024', '3,5'),
    'd.csv': one('27/3/2024', '1,500'),
  });
  expect(files.map(({ questions }) => questions.map(({ kind }) => kind))).toEqual([[], [], ['dateOrder'], ['decimal']]);
});

it.each([
  {
    name: 'a numbered note',
    rows: ['Value (USD),Importer,Partner', '25,Acme,Peru', '1,Values in thousand USD'],
    partners: { PE: 25_000 },
  },
  {
    name: 'a repeated header',
    rows: ['Importer,Partner,2024', 'Acme,Peru,5', 'Importer,Partner,2024', 'Bell,Chile,6'],
    map: { valueUsd: '2024' },
    partners: { PE: 5, CL: 6 },
  },
  {
    name: 'a second table',
    rows: ['Importer,Partner,Value (USD)', 'Acme,Peru,5', 'Importer,Origin,2023', 'Bell,Chile,6'],
    partners: { PE: 5 },
  },
  {
    name: 'joined keys',
    rows: ['partner,hs\\TIME;Importer;Value (USD)', 'PE,0901;Acme;5', 'CL,0902;Bell;6'],
    partners: { PE: 5, CL: 6 },
  },
])('does not take $name for a plain shipment', async ({ rows, map, partners }) => {
  const { summary } = await imported(
    { 'a.csv': lines(...rows), 'b.csv': lines('Importer,Partner,Value (USD)', 'Zenith,Japan,7') },
    { set: { flow: 'import', date: '2024-03' }, overrides: { 'a.csv': { map } }, dryRun: true },
  );
  const named = summary.topPartners.flatMap(({ partner, valueUsd }) => (partner ? [[partner, valueUsd]] : []));
  expect(Object.fromEntries(named)).toEqual(partners);
});

it('names the one file among many that cannot be read', async () => {
  const good = lines('Date,Flow,Importer,Value (USD)', '2024-03-25,Import,Acme,5');
  const running = (await importer()).run({ 'a.csv': good, 'b.csv': `${good}2024-03-26,Import,"Acme,5`, 'c.csv': good });
  await expect(running).rejects.toMatchObject({ code: 'quoteNotClosed', params: { file: 'b.csv', line: 3 } });
});
