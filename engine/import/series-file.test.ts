import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, it } from 'vitest';
import { temporaryDir } from '../../server/testing/workspace.ts';
import { readSeriesFile } from './index.ts';

async function read(content, options) {
  const tempDir = temporaryDir();
  const path = join(tempDir, 'series.csv');
  writeFileSync(path, content);
  return Object.fromEntries(await readSeriesFile({ tempDir }, { name: 'series.csv', path }, options));
}

it.each([
  ['plainly', 'series,month,value\n大豆,2024-01,1250.5\n大豆,2024-02,\n007,2024-03,0\n'],
  [
    'with units, a sum and a note',
    'series,month,value\n,,USD/kg\n大豆,2024-01,1250.5\n大豆,小计,1250.5\n007,2024-03,0\nTotal,,1250.5\nSource: our own,,\n',
  ],
  [
    'by a German Excel',
    '\ufeffValue;Series;Month\r\n1.250,5;大豆;01.01.2024\r\n;大豆;01.02.2024\r\n0;007;31.03.2024\r\n',
  ],
  [
    'as Unicode text',
    Buffer.from('\ufeffseries\tmonth\tvalue\r\n大豆\tJan-24\t"1,250.5"\r\n007\tMar-24\t0\r\n', 'utf16le'),
  ],
])('reads series saved %s', async (_how, content) => {
  expect(await read(content)).toEqual({
    大豆: [{ month: '2024-01', value: 1250.5 }],
    '007': [{ month: '2024-03', value: 0 }],
  });
});

it.each([
  ['series,month,price\nA,2024-01,1\n', 'no column "value"'],
  ['series,month,value\nA,2024-01,1\nA,soon,2\n', 'line 3: "soon" is not a month'],
  ['series,month,value\nA,2024-01,1\nA,,2\n', 'line 3: "" is not a month'],
  ['series,month,value\nA,2024-01,1\nA,2024-02,dear\n', 'line 3: "dear" is not a number'],
  ['series,month,value\nA,2024-01,1\nA,2024-01,2\n', 'has 2024-01 twice'],
  ['series;month;value\nA;2024-01;2,640\nA;2024-02;2,700\n', 'decimal point or a decimal comma'],
])('names what is wrong with %j', async (content, cause) => {
  await expect(read(content)).rejects.toThrow(cause);
});
