import { describe, expect, it } from 'vitest';
import { holding, importer, lines } from './testing/importing.ts';

const file = (...rows) =>
  lines('date,flow,partner,hs,importer,valueUsd', ...rows.map((row) => row.replace(',', ',import,')));
const SEPTEMBER = ['2024-09-02,Peru,0901,Acme,10', '2024-09-03,Peru,0901,Bolt,20', '2024-09-04,Chile,0901,Cork,30'];
const REVISED = [SEPTEMBER[0], '2024-09-03,Peru,0901,Bolt,25', '2024-10-01,Peru,0901,Acme,100'];

describe('duplicates', () => {
  it('are matched one for one, and never within a file', async () => {
    const { run, total } = await importer();
    const [row] = SEPTEMBER;
    expect((await run(file(row, row))).files[0].counts).toMatchObject({ imported: 2 });
    const { files } = await run({ 'b.csv': file(row, row, row), 'c.csv': file(row, row, row) }, { overlap: 'add' });
    expect(files.map(({ counts }) => [counts.imported, counts.duplicates])).toEqual([
      [1, 2],
      [0, 3],
    ]);
    expect((await total()).valueUsd).toBe(30);
  });

  it('are found whatever the layout, and bring the file into their dataset', async () => {
    const { run, workspace } = await holding({ 'coffee.csv': file(...SEPTEMBER) });
    const other = lines('进口商;金额（美元）;海关编码;贸易伙伴;日期', 'Cork;30,00;901;智利;2024年9月4日');
    const { files, importId } = await run({ 'other.txt': other }, { set: { flow: 'import' } });
    expect(files).toMatchObject([{ counts: { duplicates: 1 }, dataset: { name: 'coffee', isNew: false } }]);
    expect(await workspace.store.dependentsOf(1)).toEqual([importId]);
  });
});

describe('overlap', () => {
  it('stops, and shows what replacing would do', async () => {
    const { run, total } = await holding({ 'first.csv': file(...SEPTEMBER) });
    expect(await run({ 'later.csv': file(...REVISED) })).toMatchObject({
      importId: null,
      ready: false,
      overlap: {
        files: ['later.csv'],
        overlappedFiles: ['first.csv'],
        periods: [{ period: '2024-09', removed: { records: 3, valueUsd: 60 }, added: { records: 2, valueUsd: 35 } }],
        vanishingPartners: ['CL'],
        vanishingCompanies: ['Cork'],
      },
    });
    expect((await total()).valueUsd).toBe(60);
  });

  it.each([
    ['replace', { imported: 3, duplicates: 0, replaced: 3 }, 135],
    ['add', { imported: 2, duplicates: 1, replaced: 0 }, 185],
  ])('is settled by %s, and undone', async (overlap, counts, valueUsd) => {
    const { run, total, workspace } = await holding(file(...SEPTEMBER));
    const { files, importId } = await run(file(...REVISED), { overlap });
    expect(files[0].counts).toMatchObject(counts);
    expect((await total()).valueUsd).toBe(valueUsd);
    await workspace.store.undo(importId);
    expect(await total()).toMatchObject({ records: 3, valueUsd: 60 });
  });

  it('is found and settled between the files of one import', async () => {
    const { run, total } = await importer();
    const files = { 'a.csv': file(...SEPTEMBER), 'b.csv': file(...REVISED) };
    expect((await run(files)).ready).toBe(false);
    await run(files, { overlap: 'replace' });
    expect(await total()).toMatchObject({ records: 3, valueUsd: 135 });
  });

  it.each([
    ['2024,Peru,0901,,5', true],
    ['2024-09,World,0901,,5', true],
    ['2024-09,Peru,09,,5', true],
    ['2024-09,Peru,090111,,5', true],
    ['2024-09,Peru,TOTAL,,5', true],
    ['2024-08,Peru,0901,,5', false],
    ['2024-09,Brazil,0901,,5', false],
    ['2024-09,Peru,0902,,5', false],
  ])('of %s is %s', async (row, overlaps) => {
    const { run } = await holding(file(...SEPTEMBER));
    expect((await run(file(row))).ready).toBe(!overlaps);
  });

  it('does not reach into another dataset', async () => {
    const { run } = await holding(file(...SEPTEMBER));
    expect((await run(file(REVISED[1]), { set: { dataset: 'Other' } })).ready).toBe(true);
  });

  it('lets months replace a year only when all twelve are there', async () => {
    const { run, total } = await holding(file('2024,Peru,0901,,100', '2024,Peru,0902,,1000'));
    const months = Array.from({ length: 12 }, (_, index) => `2024-${index + 1},Peru,0901,,10`);
    const refused = await run(file(...months.slice(1)), { overlap: 'replace' });
    expect(refused).toMatchObject({
      importId: null,
      overlap: { cannotReplace: { params: { year: '2024', months: 11 } } },
    });
    await run(file(...months), { overlap: 'replace' });
    expect(await total()).toMatchObject({ records: 13, valueUsd: 1120 });
  });

  it('does not let a month replace a year that itself replaces another file', async () => {
    const { run, total } = await holding(file('2024,Peru,0901,,1200'));
    const [year, month] = [file('2024,Peru,0901,,1300'), file('2024-03,Peru,0901,,100')];
    expect(await run({ 'year.csv': year, 'march.csv': month }, { overlap: 'replace' })).toMatchObject({
      importId: null,
      overlap: { cannotReplace: { params: { year: '2024', months: 1 } } },
    });
    await run({ 'march.csv': month, 'year.csv': year }, { overlap: 'replace' });
    expect(await total()).toMatchObject({ records: 1, valueUsd: 1300 });
  });

  it('does not let a month of one product replace its year, beside the year of another', async () => {
    const { run, total } = await holding(file('2024,Peru,0901,,1200', '2024,Peru,1801,,2400'));
    expect(await run(file('2024,Peru,0901,,1300', '2024-03,Peru,1801,,100'), { overlap: 'replace' })).toMatchObject({
      importId: null,
      overlap: { cannotReplace: { params: { year: '2024', months: 1 } } },
    });
    await run(file('2024,Peru,0901,,1300', '2024,Peru,1801,,2500', '2024-03,Peru,7403,,7'), { overlap: 'replace' });
    expect(await total()).toMatchObject({ records: 3, valueUsd: 3807 });
  });
});

describe('a mapping', () => {
  const odd = (month) => lines('Wann,Kol A,Kol B', `03/${month}/2024,Acme,10`);
  const choices = {
    map: { date: 'Wann', importer: 'Kol A', valueUsd: 'Kol B' },
    set: { flow: 'import', product: 'Tea' },
    dateOrder: 'dmy',
  };

  it('serves the next file of its layout, which joins the same dataset', async () => {
    const { run, records } = await importer();
    await run({ 'april.csv': odd('04') }, choices);
    const { files } = await run({ 'may.csv': odd('05') });
    expect(files[0].remembered).toMatchObject([{ code: 'mappingRemembered' }]);
    expect((await records())[1]).toMatchObject({
      date: '2024-05-03',
      importer: 'Acme',
      valueUsd: 10,
      product: null,
      dataset: 'april',
    });
  });

  it('gives no flow that the name contradicts, and is forgotten with its import', async () => {
    const { run, workspace } = await holding(odd('04'), choices);
    expect((await run({ 'exports.csv': odd('05') })).files[0].questions).toMatchObject([{ field: 'flow' }]);
    await workspace.store.undo(1);
    expect((await run(odd('05'))).files[0].fields.map(({ origin }) => origin)).not.toContain('remembered');
  });
});
