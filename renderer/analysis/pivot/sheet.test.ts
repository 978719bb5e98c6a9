import { expect, it } from 'vitest';
import { pivotRequestSchema } from '../../../contract/trade/pivot.ts';
import { toClipboardText } from '../../ui/grid/clipboard.ts';
import { layoutParams, readLayout } from '../../../presentation/pivot/layout-url.ts';
import { Sheet } from '../../../presentation/pivot/sheet.ts';

const cell = (row, column, value) => ({ row, column, values: [value], records: 1, priceCoverage: null });
const sheet = new Sheet(
  {
    rows: [['=HYPERLINK("x")'], [false], []],
    columns: [['2023'], ['2024'], []],
    cells: [cell(0, 0, -1.25), cell(0, 2, -1.25), cell(1, 1, 1000), cell(1, 2, 1000)],
    kept: { exporter: [{ key: '=HYPERLINK("x")', label: null }] },
    unit: null,
    compared: [],
  },
  pivotRequestSchema.parse({
    filter: { exclude: { exporter: [null] } },
    layout: { down: ['exporter'], across: ['year'] },
  }),
  'en',
);

it('copies a range under its headers, with numbers as numbers and names as text', () => {
  const copied = (rows, columns) => toClipboardText(sheet.cellsOf({ rows, columns }, 'new')).split('\n');
  expect(copied([0, 1], [0, 1])).toEqual([
    '\t2023\t2024',
    'Exporter\tValue (USD)\tValue (USD)',
    `'=HYPERLINK("x")\t-1.25\t`,
    'Others\t\t1000',
  ]);
  expect(copied([0, 0], [0, 0])).toEqual(['-1.25']);
});

it('finds the records of Others by leaving out the kept keys', () => {
  expect(sheet.filterOf([false], ['2024'])).toEqual({
    include: { year: ['2024'] },
    exclude: { exporter: [null, '=HYPERLINK("x")'] },
  });
});

it('keeps the usable parts of a faulty link, and reads back what it wrote', () => {
  const opening = { down: ['partner'], across: ['year'], values: [{ measure: 'records', as: 'amount' }] };
  const layout = readLayout('?down=year,nothing,year&values=price.shareOfRow,price.change&keep=7', opening);
  expect(layout).toMatchObject({ down: ['year'], across: [], values: [{ measure: 'price', as: 'change' }], keep: 50 });
  const written = Object.entries(layoutParams(layout)).filter(([, value]) => value !== undefined);
  expect(readLayout(new URLSearchParams(written).toString(), opening)).toEqual(layout);
});
