import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import iconv from 'iconv-lite';
import { describe, expect, it } from 'vitest';
import { hasSamples, holding, importer, lines, SAMPLES } from './testing/importing.ts';

const HEADER = 'date,flow,reporter,partner,hs,valueUsd';
/** Rows of `date,reporter,partner,hs,value`. */
const file = (...rows) => lines(HEADER, ...rows.map((row) => row.replace(',', ',import,')));
const COFFEE = ['2024-09,Spain,Peru,090111,100', '2024-09,Spain,Chile,090111,200', '2024-09,Spain,Peru,090121,40'];

describe('a file', () => {
  it('joins the dataset of its layout, reporter and goods, and is offered the others', async () => {
    const { run } = await holding({ 'coffee.csv': file(...COFFEE) });
    const datasetOf = async (content, options) =>
      (await run({ 'next.csv': content }, { dryRun: true, ...options })).files[0].dataset;
    const [joins, parts] = [
      { name: 'coffee', isNew: false, others: [{ name: 'next', isNew: true }] },
      { name: 'next', isNew: true, others: [{ name: 'coffee', isNew: false }] },
    ];
    expect(await datasetOf(file('2025-01,Spain,Peru,090112,5'))).toEqual(joins);
    expect(await datasetOf(lines(`${HEADER.toUpperCase()},Remarks`, '2025-01,import,SPAIN,Peru,09,5,late'))).toEqual(
      joins,
    );
    expect(await datasetOf(file('2025-01,Spain,Peru,850760,5'))).toEqual(parts);
    expect(await datasetOf(file('2025-01,Italy,Peru,090111,5'))).toEqual(parts);
    expect(await datasetOf(file('2025-01,Italy,Peru,090111,5'), { set: { dataset: 'COFFEE' } })).toEqual(joins);
  });

  it('joins those of the same import by the same rule', async () => {
    const { files } = await (
      await importer()
    ).run({
      'a.csv': file(COFFEE[0]),
      'b.csv': file('2024-09,Spain,Peru,850760,5'),
      'c.csv': file('2024-10,Spain,Peru,090111,5'),
    });
    expect(files.map(({ dataset }) => dataset.name)).toEqual(['a', 'b', 'a']);
  });

  it('joins one that was stored under another key for its layout, and takes its answers', async () => {
    const odd = (month, header = '', cell = '') =>
      lines(`Wann,Kol A,Kol B${header}`, `2024-${month}-03,Acme,10${cell}`);
    const choices = { map: { date: 'Wann', importer: 'Kol A', valueUsd: 'Kol B' }, set: { flow: 'import' } };
    const { run, workspace, records } = await holding({ 'april.csv': odd('04') }, choices);
    await run(odd('05', ',Flow', ',export'));
    await run(odd('06', ',Remarks', ',late'));
    await workspace.db.updateTable('trade_files').set({ layout: 'older' }).execute();
    await run(odd('07'), choices);
    expect((await records()).map(({ dataset, flow, valueUsd }) => `${dataset} ${flow} ${valueUsd}`)).toEqual(
      ['import', 'export', 'import', 'import'].map((flow) => `april ${flow} 10`),
    );
  });
});

describe('a revision', () => {
  it.each([
    ['changed codes', 'codesChanged', ['Peru,090112,104', 'Chile,090112,200'], 344],
    ['a changed code and figure among repeated rows', 'codesChanged', ['Peru,090112,500', 'Peru,090121,40'], 540],
    ['a vanished partner', 'rowsVanished', ['Peru,090111,100', 'Peru,090121,40'], 140],
    ['vanished goods', 'rowsVanished', ['Peru,090111,100', 'Chile,090111,200'], 300],
    ['a changed figure of some of the goods', 'overlapFound', ['Peru,090121,45'], 345],
  ])('is asked about for %s', async (_name, code, rows, valueUsd) => {
    const { run, total } = await holding(file(...COFFEE));
    const revised = file(...rows.map((row) => `2024-09,Spain,${row}`));
    const { ready, overlap } = await run(revised);
    expect([ready, overlap.message.code]).toEqual([false, code]);
    const [{ removed, added, kept }] = overlap.periods;
    expect([removed.valueUsd + kept.valueUsd, added.valueUsd + kept.valueUsd]).toEqual([340, valueUsd]);
    await run(revised, { overlap: 'replace' });
    expect((await total()).valueUsd).toBe(valueUsd);
  });

  it('is not seen in other partners, other goods or a file that comes again', async () => {
    const { run, total } = await holding(file(...COFFEE));
    const more = file(COFFEE[0], '2024-09,Spain,Chile,090111,7');
    await run(more, { overlap: 'add' });
    const others = [file('2024-09,Spain,Brazil,090111,100'), file('2024-09,Spain,Peru,090122,9')];
    for (const content of [...others, more, file(...COFFEE)]) expect((await run(content)).overlap).toBeNull();
    expect((await total()).valueUsd).toBe(456);
  });

  it('is not seen in shipments that begin within a month and go on', async () => {
    const [first, second, third] = ['09-02', '09-20', '10-05'].map((day) => `2024-${day},Spain,Peru,090111,5`);
    const { run } = await holding(file(first, second));
    expect((await run(file(second, third))).overlap).toBeNull();
  });

  it('replaces a quarter only with all of its months', async () => {
    const { run, total } = await holding(file('2024-Q1,Spain,Peru,090111,100'));
    const months = [1, 2, 3].map((month) => `2024-0${month},Spain,Peru,090111,10`);
    expect((await run(file(...months.slice(1)))).overlap.cannotReplace.params).toEqual({
      period: '2024-Q1',
      months: 2,
    });
    await run(file(...months), { overlap: 'replace' });
    expect((await total()).valueUsd).toBe(30);
  });
});

describe.skipIf(!hasSamples)('real files', () => {
  const soy = async () => {
    const path = join(SAMPLES, 'china-soy-imports.csv');
    const [header, ...rows] = iconv.decode(readFileSync(path), 'gbk').trim().split(/\r?\n/);
    const options = { set: { flow: 'import' }, rate: { CNY: 7 } };
    const into = await holding([path], options);
    const run = (own, more, head = header) =>
      into.run(iconv.encode(lines(head, ...own), 'gbk'), { ...options, ...more });
    const of = (month) => rows.filter((row) => row.startsWith(`"${month}"`));
    return { ...into, run, header, of, before: await into.total() };
  };

  it('that share only their layout are two datasets', async () => {
    const { run } = await holding([join(SAMPLES, 'comtrade-palm-oil.csv')]);
    const { files } = await run([join(SAMPLES, 'comtrade-chips.csv')], { dryRun: true });
    expect(files[0].dataset).toMatchObject({
      name: 'comtrade-chips',
      isNew: true,
      others: [{ name: 'comtrade-palm-oil' }],
    });
  });

  it('revise a month whose codes changed', async () => {
    const { run, of, before, total, records } = await soy();
    const october = of('202410').map((row) => row.replace('12019019', '12019011'));
    expect(await run(october)).toMatchObject({ ready: false, overlap: { vanishingGoods: ['12019019'] } });
    await run(october, { overlap: 'replace' });
    expect((await records()).filter(({ date }) => date === '2024-10').map(({ hs }) => hs)).toEqual(
      Array(3).fill('12019011'),
    );
    expect(await total()).toMatchObject({ records: before.records, weightKg: before.weightKg });
  });

  it('revise a month that lost a partner', async () => {
    const { run, of, before, total } = await soy();
    const november = of('202411').filter((row) => !row.includes('阿根廷'));
    expect(await run(november)).toMatchObject({ ready: false, overlap: { vanishingPartners: ['AR'] } });
    await run(november, { overlap: 'replace' });
    expect(await total()).toMatchObject({ records: before.records - 1, weightKg: before.weightKg - 242_227_205 });
  });

  it('join with one more column', async () => {
    const { run, of, header } = await soy();
    const january = of('202412').map((row) => `${row.replace('202412', '202501')}"late"`);
    const { files, importId } = await run(january, {}, `${header}"Remarks"`);
    expect([importId, files[0].dataset.name]).toEqual([2, 'china-soy-imports']);
  });
});
