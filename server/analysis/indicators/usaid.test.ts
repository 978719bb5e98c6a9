import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, it } from 'vitest';
import { importSettingsSchema } from '../../../contract/data/imports/index.ts';
import { testServer } from '../../testing/workspace.ts';
import { hasSamples, SAMPLES } from '../../../engine/import/testing/importing.ts';
import { importFiles } from '../../data/imports/index.ts';

const FILE = join(SAMPLES, 'usaid-scms.csv');
const COLUMNS = {
  date: 'Delivered to Client Date',
  reporter: 'Country',
  exporter: 'Vendor',
  description: 'Item Description',
  valueUsd: 'Line Item Value',
  weightKg: 'Weight (Kilograms)',
  quantity: 'Line Item Quantity',
  reference: 'ID',
};

// The checks read the file with this plain code, and share nothing with the importer or the query engine.
function readDeliveries() {
  const cellsOf = (line) =>
    [...`${line},`.matchAll(/(?:"((?:[^"]|"")*)"|([^,]*)),/g)].map(
      ([, quoted, bare]) => quoted?.replaceAll('""', '"') ?? bare,
    );
  const [header, ...lines] = readFileSync(FILE, 'utf8')
    .trim()
    .split(/[\r\n]+/)
    .map(cellsOf);
  return lines.map((cells) => {
    const row = Object.fromEntries(
      Object.entries(COLUMNS).map(([field, column]) => [field, cells[header.indexOf(column)].trim()]),
    );
    const [value, kg, packs] = [row.valueUsd, row.weightKg, row.quantity].map(Number);
    return { ...row, year: 2000 + Number(row.date.slice(-2)), value, kg, packs };
  });
}

const sum = (numbers) => numbers.reduce((total, number) => total + number, 0);

function quartile(sorted, fraction) {
  const place = (sorted.length - 1) * fraction;
  const below = Math.floor(place);
  return sorted[below] + (sorted[Math.ceil(place)] - sorted[below]) * (place - below);
}

function outliersAmong(deliveries, per) {
  const priced = deliveries.filter((row) => row.value > 0 && row[per] > 0);
  return [...Map.groupBy(priced, (row) => `${row.reporter}|${row.description}|${row.year}`).values()].flatMap(
    (alike) => {
      const log = (row) => Math.log(row.value / row[per]);
      const [low, high] = [0.25, 0.75].map((fraction) =>
        quartile(
          alike.map(log).sort((a, b) => a - b),
          fraction,
        ),
      );
      const range = high - low;
      // Equal prices can differ in the last bit of their division.
      if (alike.length < 20 || range < 1e-12) return [];
      return alike
        .filter((row) => log(row) < low - 3 * range || log(row) > high + 3 * range)
        .map((row) => row.reference);
    },
  );
}

it.skipIf(!hasSamples)("answers a buyer's questions about USAID's deliveries as plain code does", async () => {
  const { owner, workspace } = await testServer();
  await importFiles(workspace, {
    files: [{ key: 'usaid', name: 'usaid-scms.csv', path: FILE }],
    settings: importSettingsSchema.parse({ options: { map: COLUMNS, set: { flow: 'import', unit: 'pack' } } }),
    userId: null,
    dryRun: false,
  });
  const deliveries = readDeliveries();
  expect(deliveries).toHaveLength(10_324);

  const vendors = [...Map.groupBy(deliveries, (row) => row.exporter)]
    .map(([name, rows]) => ({
      name,
      value: sum(rows.map((row) => row.value)),
      years: new Set(rows.map((row) => row.year)),
    }))
    .sort((a, b) => b.value - a.value);
  const largest = await owner.call('query', { by: ['exporter'], top: 10 });
  expect(largest.rows.map(({ keys, figures }) => [keys[0], figures.valueUsd])).toEqual(
    vendors.slice(0, 10).map(({ name, value }) => [name, expect.closeTo(value, 2)]),
  );

  const total = sum(vendors.map(({ value }) => value));
  expect(await owner.call('concentrationIndicator', { by: 'exporter' })).toMatchObject({
    hhi: expect.closeTo(sum(vendors.map(({ value }) => ((100 * value) / total) ** 2)), 6),
    rowCount: vendors.length,
  });

  const stateOf = ({ years }) => {
    if (years.has(2013)) return years.has(2014) ? 'kept' : 'lost';
    return Math.min(...years) < 2013 ? 'returned' : 'new';
  };
  const active = vendors.filter(({ years }) => years.has(2013) || years.has(2014));
  const turnover = await owner.call('turnoverIndicator', { by: 'exporter', base: 2013, year: 2014 });
  expect(Object.fromEntries(turnover.rows.map(({ key, state }) => [key, state]))).toEqual(
    Object.fromEntries(active.map((vendor) => [vendor.name, stateOf(vendor)])),
  );
  expect(Math.min(turnover.counts.new, turnover.counts.lost, turnover.counts.kept)).toBeGreaterThan(0);

  for (const [priceBasis, per] of [
    ['kg', 'kg'],
    ['unit:pack', 'packs'],
  ]) {
    const expected = outliersAmong(deliveries, per);
    const { rows } = await owner.call('outliers', { priceBasis, limit: 1000 });
    expect(rows.map(({ reference }) => reference).sort(), priceBasis).toEqual(expected.sort());
    expect(expected.length).toBeGreaterThan(0);
  }

  const company = vendors[1].name;
  const priced = deliveries.filter((row) => row.value > 0 && row.packs > 0);
  const groups = Map.groupBy(priced, (row) => `${row.reporter}|${row.description}|${row.date.slice(-6)}`);
  const overpaid = [...groups.values()].map((alike) => {
    const { true: own = [], false: others = [] } = Object.groupBy(alike, (row) => row.exporter === company);
    const theirPrice = sum(others.map((row) => row.value)) / sum(others.map((row) => row.packs));
    return others.length > 0 ? sum(own.map((row) => row.value - row.packs * theirPrice)) : 0;
  });
  expect((await owner.call('benchmarkIndicator', { company, priceBasis: 'unit:pack' })).overpaidUsd).toBeCloseTo(
    sum(overpaid),
    2,
  );
});
