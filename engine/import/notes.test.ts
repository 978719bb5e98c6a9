import { describe, expect, it } from 'vitest';
import { imported, importer, lines } from './testing/importing.ts';
import { xlsx } from './testing/saving.ts';

const file = (rows) => lines(...rows.split('|'));
const set = { flow: 'import', date: '2024-01' };
const COUNTRIES = 'Value USD,Partner,HS code|500,Peru,0901|700,Chile,0902';
const GOODS = 'Value USD,Product,Partner|500,Coffee,Peru|700,Tea,Chile';
const RANKING = 'Value USD,Importer|700,Acme|500,Borg';

describe('a numbered note right below amounts', () => {
  it.each([
    ['among countries', `${COUNTRIES}|1,By sea only`, 1],
    ['with any words', `${COUNTRIES}|1,Sea freight|3,Unaudited`, 2],
    ['with a stroke', `${COUNTRIES}|1/,Sea freight|2/,Unaudited`, 2],
    ['cut by a comma', `${COUNTRIES}|1,By sea, air and rail`, 1],
    ['below a total', `${COUNTRIES}|1200,Total|1,By sea only`, 1],
    ['among goods', `${GOODS}|1,By sea only`, 1],
    ['among companies, in Chinese', '金额(美元),进口商,商品|500,甲公司,咖啡|700,乙公司,茶|1,仅限海运', 1],
    ['in a ranking', `${RANKING}|1,By sea only|2,Unaudited`, 2],
    ['before a repeated header', 'Value USD,Partner|500,Peru|1,By sea only|Value USD,Partner|700,Chile', 1],
  ])('is set aside %s', async (_name, rows, notes) => {
    const { total, reconciliation, codes } = await imported(file(rows), { set });
    expect([total.records, total.valueUsd, codes]).toEqual([2, 1200, []]);
    expect(reconciliation.setAside).toContainEqual(
      expect.objectContaining({ reason: expect.objectContaining({ code: 'rowIsNote' }), rows: notes }),
    );
  });

  it.each([
    ['tables', `Imports|${COUNTRIES}|1,By sea only||Exports|Value USD,Country|30,Peru|40,Cuba|1,By air only`],
    ['blocks', `Imports|${COUNTRIES}|1,By sea only|Exports|30,Peru,0901|40,Cuba,0902|1,By sea only`],
  ])('is set aside below each of several %s in a workbook', async (_name, rows) => {
    const cells = rows.split('|').map((row) => row.split(',').map((cell) => (/^[1-9]/.test(cell) ? +cell : cell)));
    const { total } = await imported({ 'a.xlsx': await xlsx({ A: cells }) }, { set: { date: '2024-01' } });
    expect(total).toMatchObject({ records: 4, valueUsd: 1270 });
  });

  it.each([
    ['a country', `${COUNTRIES}|1,Cuba`],
    ['an area', `${COUNTRIES}|1,Bunkers`],
    ['a code', 'Value USD,HS code,Partner|500,0901,Peru|700,0902,Chile|1,1801'],
    ['goods that were listed before', `${GOODS}|1,Tea`],
    ['a company with its legal form', 'Value USD,Importer,Partner|500,Acme,Peru|700,Borg,Chile|1,Cato Ltd'],
    ['a company in a ranking', `${RANKING}|1,Only Natural`],
  ])('is not seen in %s', async (_name, rows) => {
    expect((await imported(file(rows), { set })).total.valueUsd).toBe(1201);
  });

  it.each([
    [`${GOODS}|1,Sea freight`, 1201],
    [`${RANKING}|1,By sea only`, 1201],
    [`${RANKING}|1,Sea freight|2,Unaudited`, 1203],
    ['Value USD,Partner|1191,Peru|4,Chile|5,Cuba|1,Kiwiland', 1201],
  ])('is asked about in %s', async (rows, asRecords) => {
    const { questions } = await imported(file(rows), { set });
    expect(questions[0].message.code).toBe('rowsMayBeNotes');
    expect(questions[0].answers.map(({ total }) => total.amount)).toEqual([1200, asRecords]);
  });

  it('is known in the next file once it was answered', async () => {
    const { run, total } = await importer();
    const rows = `${GOODS}|1,Sea freight`;
    await run(file(rows), { set, means: { 'rows:Sea freight': 'skip' } });
    await run(file(rows), { set: { date: '2024-02' } });
    expect((await total()).valueUsd).toBe(2400);
  });
});
