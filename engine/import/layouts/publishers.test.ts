import { join } from 'node:path';
import { describe, expect, it } from 'vitest';
import { hasSamples, importer, lines, SAMPLES } from '../testing/importing.ts';
import { codeIn, layouts } from './index.ts';

it('has layouts whose names differ, and whose borrowed codes exist', () => {
  const names = layouts().map(({ name }) => name);
  expect(new Set(names).size).toBe(names.length);
  for (const { codesOf } of layouts()) if (codesOf) expect(names).toContain(codesOf);
  expect(
    codeIn(
      layouts().find(({ name }) => name === 'BACI'),
      'country',
      '0842',
    ),
  ).toBe('US');
});

it("sets WITS's stages of processing aside, since its sectors hold the same trade", async () => {
  const groups = { 'All Products': 100, 'Capital goods': 55, 'Raw materials': 45, Animal: 30, Fuels: 70 };
  const rows = Object.entries(groups).map(([group, value]) => `Peru,World,2022,Export,${group},${value}`);
  const { run, groups: by } = await importer();
  await run(lines('Reporter Name,Partner Name,Year,Trade Flow,Product Group,Export (US$ Thousand)', ...rows));
  expect((await by('product')).map(({ keys, figures }) => [keys[0], figures.valueUsd])).toEqual([
    ['Fuels', 70_000],
    ['Animal', 30_000],
  ]);
});

describe.skipIf(!hasSamples)("answers of publishers' services", () => {
  it.each([
    ['comext/sdmx_AT_DE_15071090_2023.csv', {}, 'flow', 'import', { unconverted: { EUR: 96_458 }, weightKg: 114_143 }],
    ['comext/sdmx_wine_to_US_2026.tsv', {}, 'reporter', 'FR', { unconverted: { EUR: 1_353_969_284 } }],
    [
      'comexstat/bulk_EXP_2024_excerpt.csv',
      { flow: 'export' },
      'reporter',
      'BR',
      { valueUsd: 182_934_861, weightKg: 362_151_090 },
    ],
    [
      'comexstat/general_import_1507_2024-01.json',
      { flow: 'import' },
      'hs4',
      '1507',
      { valueUsd: 7_149_660, weightKg: 8_545_977 },
    ],
    ['census/imports_hs10_3103110000_2026-03.json', {}, 'flow', 'import', { valueUsd: 14_301_201 }],
    ['census/imports_hs6_honey_excerpt.json', {}, 'hs', '040900', { valueUsd: 124_861_461 }],
    ['comtrade/keyed_annual_china_2010.json', {}, 'flow', 'import', { valueUsd: 81_055_400_218 }],
    ['comtrade/preview_ukraine_tomato_imports_2024.json', {}, 'reporter', 'UA', { valueUsd: 113_169_975.15 }],
  ])('%s', async (name, set, field, key, expected) => {
    const { run, groups } = await importer();
    await run([join(SAMPLES, '../sources', name)], { set });
    expect((await groups(field)).find(({ keys }) => keys[0] === key)?.figures).toMatchObject(expected);
  });
});
