import * as fc from 'fast-check';
import { describe, expect, it } from 'vitest';
import { ownerOf } from '../../../cli/folder.ts';
import { COUNTRY_GROUPS } from '../../../contract/trade/country-groups.ts';
import { monthsBetween } from '../../../contract/trade/periods.ts';
import { readerFor } from '../../../server/data/entitlements/index.ts';
import { readerOf, storeRecords } from '../../../server/testing/records.ts';
import { testWorkspace } from '../../../server/testing/workspace.ts';
import { COUNTRY_CODES } from '../../runtime/iso-countries.ts';
import { countingOnce, describeSelection, readRecords, runQuery, suggest } from '../index.ts';

const report = (flow) => (reporter, partner, valueUsd, more) => ({
  ...{ dataset: `${reporter} ${flow}s`, flow, reporter, partner, valueUsd, hs: '090111', date: '2024-01' },
  ...more,
});
const [buys, sells] = [report('import'), report('export')];
const year = monthsBetween('2024-01', '2024-12');

async function holding(...imports) {
  const workspace = await testWorkspace();
  for (const records of imports) await storeRecords(workspace, records);
  const caller = await ownerOf(workspace);
  const reader = (input) => readerFor(workspace, { caller, input });
  const query = async (input) => runQuery(await reader({ filter: {}, ...input }), input);
  return {
    workspace,
    reader,
    query,
    values: async (by, filter = {}) =>
      Object.fromEntries(
        (await query({ by, filter })).rows.map(({ keys, figures }) => [keys.join('>'), figures.valueUsd]),
      ),
    notes: async (filter) => (await describeSelection(await reader({ filter }), filter)).notes.map(({ code }) => code),
  };
}

const LANES = ['origin', 'destination'];
const toGermany = { include: { destination: ['DE'] } };

describe('origin and destination', () => {
  it('take Taiwan and "Other Asia, nes" for one area', async () => {
    const { values } = await holding([buys('Other Asia, nes', 'BR', 110)], [sells('BR', 'TW', 100)]);
    expect(await values(LANES)).toEqual({ 'BR>Other Asia, nes': 110 });
    for (const name of ['TW', 'Other Asia, nes'])
      expect(await values(['origin'], { include: { destination: [name] } })).toEqual({ BR: 110 });
    expect(await values(['reporter'], { include: { partner: ['TW'] } })).toEqual({ BR: 100 });
  });

  it("count the importer's figure, show the exporter's beside it, and fill in where the importer has none", async () => {
    const { query, values, notes, reader } = await holding(
      [buys('DE', 'BR', 110)],
      [sells('BR', 'DE', 100), sells('BR', 'US', 70), sells('BR', 'DE', 5, { date: '2024-02' })],
      [sells('VN', 'DE', 40)],
    );
    expect(await values(LANES)).toEqual({ 'BR>DE': 115, 'BR>US': 70, 'VN>DE': 40 });
    const { rows, total, totalSides } = await query({ by: ['origin'], filter: toGermany });
    expect(rows.map(({ sides }) => sides)).toEqual([
      { filledIn: 5, shipments: null, exporters: 105 },
      { filledIn: 40, shipments: null, exporters: 40 },
    ]);
    expect([total.valueUsd, totalSides.filledIn]).toEqual([155, 45]);
    expect(await notes(toGermany)).toEqual(expect.arrayContaining(['importersCount', 'exportersFillIn']));
    expect(await notes(toGermany)).not.toEqual(expect.arrayContaining(['bothSidesOfTrade']));
    const page = { filter: toGermany, sort: [], offset: 0, limit: 10, locale: 'en', fields: [] };
    const listed = await readRecords(await reader(page), page);
    expect([listed.total, listed.rows.map(({ valueUsd }) => valueUsd).sort()]).toEqual([3, [110, 40, 5]]);
    expect(await values(['reporter'])).toEqual({ DE: 110, BR: 175, VN: 40 });
    expect(await values(['origin'], { include: { destination: ['DE'], flow: ['export'] } })).toEqual({
      BR: 105,
      VN: 40,
    });
  });

  it.each([
    [
      'national codes of one subheading',
      [buys('DE', 'BR', 110, { hs: '09011100' }), sells('BR', 'DE', 100, { hs: '09011110' })],
      110,
    ],
    ['a heading against its subheadings', [buys('DE', 'BR', 110), sells('BR', 'DE', 100, { hs: '0901' })], 110],
    ['other goods', [buys('DE', 'BR', 110), sells('BR', 'DE', 100, { hs: '090121' })], 210],
    [
      'goods that have only names',
      [buys('DE', 'BR', 110, { hs: null, product: 'Tea' }), sells('BR', 'DE', 100, { hs: null, product: 'TEA' })],
      110,
    ],
    ["the exporter's total of all goods", [buys('DE', 'BR', 110), sells('BR', 'DE', 900, { hs: null })], 900],
    [
      "the importer's year",
      [buys('DE', 'BR', 110, { date: '2024' }), ...year.map((date) => sells('BR', 'DE', 8, { date }))],
      110,
    ],
    [
      "the importer's twelve months",
      [...year.map((date) => buys('DE', 'BR', 10, { date })), sells('BR', 'DE', 100, { date: '2024' })],
      120,
    ],
    ["the importer's part of a year", [buys('DE', 'BR', 10), sells('BR', 'DE', 100, { date: '2024' })], 100],
    [
      'a fiscal year',
      [
        buys('DE', 'BR', 110, { date: '2023-04/2024-03' }),
        sells('BR', 'DE', 9),
        sells('BR', 'DE', 7, { date: '2024-04' }),
      ],
      117,
    ],
    ["the importer's total of all partners", [buys('DE', 'World', 500), sells('BR', 'DE', 100)], 500],
    [
      'a whole list of partners',
      [...['BR', 'VN', 'CO', 'HN', 'PE'].map((partner) => buys('DE', partner, 10)), sells('NL', 'DE', 99)],
      50,
    ],
    ["the importer's shipments", [buys('DE', 'BR', 3, { date: '2024-01-09' }), sells('BR', 'DE', 100)], 100],
    ['shipments of another month', [buys('DE', 'BR', 110), sells('BR', 'DE', 3, { date: '2024-02-09' })], 113],
    ['shipments alone', [sells('BR', 'DE', 3, { date: '2024-01-09' }), sells('VN', 'DE', 4, { importer: 'Acme' })], 7],
    [
      'two sources',
      [buys('DE', 'BR', 110, { dataset: 'A' }), buys('DE', 'BR', 111, { dataset: 'B', hs: '09011100' })],
      110,
    ],
    [
      'two files of different partners',
      [buys('DE', 'BR', 110, { dataset: 'A' }), buys('DE', 'VN', 40, { dataset: 'B' })],
      150,
    ],
    [
      'a year from one source and its first month from another',
      [buys('DE', 'BR', 10, { dataset: 'A' }), buys('DE', 'BR', 110, { dataset: 'B', date: '2024' })],
      110,
    ],
  ])('count once with %s', async (_name, records, expected) => {
    const { query } = await holding(records);
    expect((await query({ filter: toGermany })).total.valueUsd).toBe(expected);
  });

  it('take what the request can use: months for a part of a year, and a lane where the importer has only a total', async () => {
    const years = ['2023', '2024'].map((date) => buys('DE', 'BR', 500, { date }));
    const months = monthsBetween('2023-01', '2024-12').map((date) => sells('BR', 'DE', 8, { date }));
    const { query, values } = await holding(years, months, [
      buys('FR', 'World', 300),
      sells('VN', 'FR', 20),
      sells('CO', 'World', 90),
      buys('US', 'CO', 9),
    ]);
    const part = await query({ filter: { ...toGermany, from: '2024-01', to: '2024-03' }, compare: 'previousYear' });
    expect([part.total.valueUsd, part.totalChange.previous.valueUsd]).toEqual([24, 24]);
    expect(await values(LANES, { include: { origin: ['VN'] } })).toEqual({ 'VN>FR': 20 });
    expect(await values(LANES, { include: { origin: ['CO'] } })).toEqual({ 'CO>World': 90 });
    expect(await values(LANES, { include: { destination: ['US'] } })).toEqual({ 'CO>US': 9 });
  });

  it('let no record that a buyer lacks displace one that they hold', async () => {
    const { workspace } = await holding([buys('DE', 'BR', 110), sells('BR', 'DE', 100)]);
    const buyer = await readerOf(workspace, { all: false, held: [{ include: { reporter: ['BR'] } }] });
    const { total, totalSides } = await runQuery(await countingOnce(buyer, toGermany, true), { filter: toGermany });
    expect([total.valueUsd, totalSides.filledIn]).toEqual([100, 100]);
  });

  it('never count more than was traded, however it is reported', async () => {
    const [countries, codes] = [
      ['BR', 'DE', 'US'],
      ['090111', '090121'],
    ];
    const traded = countries.flatMap((origin) =>
      countries.flatMap((destination) =>
        origin === destination ? [] : codes.flatMap((hs) => year.map((date) => ({ origin, destination, hs, date }))),
      ),
    );
    const manner = fc.record({
      reporter: fc.constantFrom(...countries),
      flow: fc.constantFrom('import', 'export'),
      digits: fc.constantFrom(4, 6, 6),
      period: fc.constantFrom('year', 'month', 'half a year', 'day'),
      partners: fc.constantFrom('all', 'all', 'one', 'World', 'one and the rest'),
    });
    // Each piece of trade is worth 1, and the records that count must hold none twice.
    function reportsOf({ reporter, flow, digits, period, partners }, dataset) {
      const [own, other] = flow === 'import' ? ['destination', 'origin'] : ['origin', 'destination'];
      const first = countries.find((country) => country !== reporter);
      const named = { all: (one) => one, one: (one) => (one === first ? one : undefined), World: () => 'World' };
      const partnerOf =
        period === 'day' ? named.all : (named[partners] ?? ((one) => (one === first ? one : 'Rest of World')));
      const pieces = traded.filter(
        (piece) =>
          piece[own] === reporter && partnerOf(piece[other]) && (period !== 'half a year' || piece.date < '2024-07'),
      );
      const keyOf = (piece) =>
        [
          partnerOf(piece[other]),
          piece.hs.slice(0, digits),
          period === 'year' ? '2024' : period === 'day' ? `${piece.date}-15` : piece.date,
        ].join();
      return [...Map.groupBy(pieces, keyOf)].map(([key, held]) => {
        const [partner, hs, date] = key.split(',');
        return { held, record: { dataset, flow, reporter, partner, hs, date, valueUsd: held.length } };
      });
    }
    const manners = (
      await fc.sample(fc.array(manner, { minLength: 2, maxLength: 4 }), { seed: 18, numRuns: 50 })
    ).filter((own) => own.filter(({ period }) => period === 'day').length < 2);
    const cases = manners.map((own, at) => own.flatMap((one, place) => reportsOf(one, `${at}/${place}`)));
    const all = cases.flat();
    all.forEach(({ record }, at) => (record.reference = String(at)));
    const { reader } = await holding(all.map(({ record }) => record));
    const ends = [{}, { destination: ['DE'] }, { origin: ['BR'] }, { origin: ['BR'], destination: ['US'] }];
    for (const [at, reports] of cases.entries()) {
      const asked = ends[at % ends.length];
      const filter = { include: { dataset: [...new Set(reports.map(({ record }) => record.dataset))], ...asked } };
      const { rows } = await runQuery(await reader({ filter, by: ['origin'] }), { filter, by: ['reference'] });
      const counted = rows.flatMap(({ keys }) => all[keys[0]].held);
      const story = JSON.stringify({ asked, manners: manners[at] });
      expect.soft(new Set(counted).size, story).toBe(counted.length);
      const isAsked = ({ record: { flow, reporter, partner } }) => {
        const [origin, destination] = flow === 'import' ? [partner, reporter] : [reporter, partner];
        return (asked.origin?.includes(origin) ?? true) && (asked.destination?.includes(destination) ?? true);
      };
      expect.soft(counted.length > 0, story).toBe(reports.some(isAsked));
    }
  });
});

describe('groups of countries', () => {
  it('put every country on one continent', () => {
    const continents = ['Africa', 'Asia', 'Europe', 'North America', 'South America', 'Oceania'];
    const placed = continents.flatMap((name) => COUNTRY_GROUPS[name]).filter(({ length }) => length === 2);
    expect([...placed, 'AQ'].sort()).toEqual(COUNTRY_CODES.toSorted());
    expect(COUNTRY_GROUPS.EU).toHaveLength(27);
  });

  it('filter by their members, and refuse a name that is none', async () => {
    const partners = ['DE', 'FR', 'GB', 'VN', 'Other Asia, nes', null];
    const { values, reader } = await holding(partners.map((partner, at) => buys('US', partner, 2 ** at)));
    expect(await values(['reporter'], { include: { partnerGroup: ['eu', 'ASEAN'] } })).toEqual({ US: 11 });
    expect(await values(['reporter'], { include: { originGroup: ['Asia'] } })).toEqual({ US: 24 });
    expect(await values(['reporter'], { exclude: { partnerGroup: ['Europe'] } })).toEqual({ US: 56 });
    expect(await values(['reporter'], { include: { reporterGroup: ['EU'] } })).toEqual({});
    await expect(values([], { include: { partnerGroup: ['EEC'] } })).rejects.toThrow(
      /no group of countries named "EEC"/,
    );
    const request = { filter: {}, text: '欧', fields: ['partnerGroup'], limitPerField: 9 };
    const found = await suggest(await reader(request), request);
    expect(found.map(({ key, records }) => [key, records])).toEqual([
      ['EU', 2],
      ['Europe', 3],
    ]);
  });
});
