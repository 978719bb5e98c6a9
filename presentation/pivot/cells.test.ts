import { expect, it } from 'vitest';
import { cellsIn, chartedCells, linesAmong } from './cells.ts';

const lines = (...keys) => keys.map((key) => ({ path: [key] }));
const years = lines('2023', '2024', '2025');
const sheet = {
  layout: { across: ['year'] },
  pivot: { columns: years },
  rows: lines('US', 'DE', null),
  columns: years.flatMap((year) => [0, 1].map((valueIndex) => ({ ...year, valueIndex }))),
};

it('keeps a lone cell as its row and value, wherever other records put that row', () => {
  const cells = cellsIn(JSON.stringify(chartedCells(sheet, { rows: [1, 1], columns: [3, 3] })));
  expect(cells).toEqual({ rows: [['DE']], valueIndex: 1 });
  expect(linesAmong(lines('DE', 'FR', 'US'), cells.rows)).toEqual(lines('DE'));
  expect(linesAmong(lines('2025', '2026'), cells.columns)).toHaveLength(2);
});

it('keeps a range by its keys, and leaves an axis that is selected whole open to new ones', () => {
  const cells = chartedCells(sheet, { rows: [0, 2], columns: [2, 5] });
  expect(cells).toEqual({ columns: [['2024'], ['2025']], valueIndex: 0 });
});

it.each([undefined, 'nonsense', '{"rows":1}'])('reads %s as the whole pivot', (text) => {
  expect(cellsIn(text)).toEqual({ valueIndex: 0 });
});
