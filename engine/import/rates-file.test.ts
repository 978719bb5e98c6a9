import { existsSync, readdirSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { describe, expect, it } from 'vitest';
import { temporaryDir } from '../../server/testing/workspace.ts';
import { holdsRates, readRatesFile } from './index.ts';

const SHARED = join(import.meta.dirname, '../../../shared');

function saved(content) {
  const tempDir = temporaryDir();
  const path = join(tempDir, 'file.csv');
  writeFileSync(path, content.replaceAll('|', '\n'));
  return [{ tempDir }, { name: 'file.csv', path }];
}
const shared = (name) => [{ tempDir: temporaryDir() }, { name, path: join(SHARED, name) }];

async function ratesOf(file) {
  const { rates } = await readRatesFile(...file);
  return Object.fromEntries(
    rates.map(({ currency, month, unitsPerUsd }) => [`${currency} ${month}`, +unitsPerUsd.toFixed(4)]),
  );
}

it.each([
  ['Month,Currency,Rate|2024-01,CNY,7.1', { 'CNY 2024-01': 7.1 }],
  ['Date,Country,Exchange rate|2024-01-01,China,7.1', { 'CNY 2024-01': 7.1 }],
  ['Month,CNY per USD|2024-01,7.1', { 'CNY 2024-01': 7.1 }],
  ['Month,CNY,EUR,USD|2024-01,7.1234,0.9,1', { 'CNY 2024-01': 7.1234, 'EUR 2024-01': 0.9 }],
  ['Date,USD,JPY,CYP,|2024-01-15,1.2500,150,N/A,', { 'EUR 2024-01': 0.8, 'JPY 2024-01': 120 }],
  ['Date,Currency,Rate|2024-01-15,USD,1.25|2024-01-15,JPY,150', { 'JPY 2024-01': 120 }],
  [
    'Month,Base,Currency,Rate|2024-01,GBP,USD,1.25|2024-01,GBP,JPY,150|2024-02,GBP,JPY,150',
    { 'GBP 2024-01': 0.8, 'JPY 2024-01': 120 },
  ],
])('recognises %s, and reads it per dollar', async (content, rates) => {
  expect(await holdsRates(...saved(content))).toBe(true);
  expect(await ratesOf(saved(content))).toEqual(rates);
});

it.each([
  'Date,Country,Value|2024-01-01,China,7.1234',
  'Date,Country,USD|2024-01-01,China,7.1234',
  'Date,Country,Duty rate|2024-01-01,China,7.1',
  'Date,Country,USD per ton|2024-01-01,China,710',
  'Date,Currency,Amount|2024-01-01,CNY,7.1',
  'Date,Country,Value,Exchange rate|2024-01-01,China,500,7.1',
  'Month,CNY,USD|2024-01,7100.50,1000.07',
  '',
])('does not take %s for rates', async (content) => {
  expect(await holdsRates(...saved(content))).toBe(false);
});

describe.skipIf(!existsSync(SHARED))('real files', () => {
  it("of the Federal Reserve and the ECB are rates, and the ECB's are turned round", async () => {
    const ecb = shared('sources/ecb/exr_M_USD_2024q1.csv');
    expect([await holdsRates(...shared('samples/fx-monthly.csv')), await holdsRates(...ecb)]).toEqual([true, true]);
    expect(await ratesOf(ecb)).toMatchObject({ 'EUR 2024-01': 0.917, 'EUR 2024-02': 0.9264 });
  });

  it('of trade are not', async () => {
    for (const name of readdirSync(join(SHARED, 'samples/harder')).filter((one) => /\.(csv|txt)$/.test(one))) {
      expect(await holdsRates(...shared(`samples/harder/${name}`)), name).toBe(false);
    }
  });
});
