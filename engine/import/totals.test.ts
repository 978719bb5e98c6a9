import { describe, expect, it } from 'vitest';
import { imported, lines } from './testing/importing.ts';
import { xlsx } from './testing/saving.ts';

const set = { flow: 'import', date: '2024-01' };

describe('each trade counts once', () => {
  it.each([
    [
      'countries over World',
      'reporter,partner,valueUsd;CHN,USA,100;CHN,World,100;World,USA,100;World,World,100',
      100,
      3,
    ],
    ['World in other words', 'partner,valueUsd;Total all countries,100;全球,100;Peru,60;Chile,40', 100, 2],
    ['finer codes over their parents', 'hs,valueUsd;TOTAL,100;85,100;8507,100;85076000,100', 100, 3],
    ['a total with no parts', 'partner,hs,valueUsd;World,0901,70;World,0902,30;Peru,0901,70', 100, 1],
    ['totals that cross', 'partner,hs,valueUsd;World,8507,60;World,8501,40;China,85,100', 100, 2],
    ['products over their total', 'partner,product,valueUsd;Peru,Tea,60;Peru,Coffee,40;Peru,Total,100', 100, 1],
    ['shipments of named companies', 'importer,hs,valueUsd;Acme,8507,40;Bolt,85076000,60', 100, 0],
    ['a company called Total', 'importer,partner,valueUsd;Acme,Peru,20;Bolt,Peru,30;Total,Peru,50', 100, 0],
    ['an area beside a country', 'partnerCode,partnerDesc,primaryValue;490,"Other Asia, nes",80;156,China,120', 200, 0],
    ['a country importing from itself', 'reporter,partner,valueUsd;China,China,30;China,Peru,70', 100, 0],
    ['splits that do not add up', 'motCode,primaryValue;0,100;2100,70;1000,20', 100, 2],
    [
      'a split in a column that no field takes',
      'partner,Programme,valueUsd;Peru,All,100;Peru,Free,60;Peru,Dutied,40',
      100,
      1,
    ],
    ['members over their group', 'partner,valueUsd;World,100;EU-28,70;France,40;United Kingdom,30;Peru,30', 100, 2],
    ['groups within groups', 'partner,valueUsd;亚洲,100;东盟,60;越南,35;泰国,25;日本,40', 100, 2],
    ['members marked as such', 'partner,valueUsd;Asia,100;of which: China,60;其中：日本,40', 100, 1],
    ['members set in by spaces', 'product,valueUsd;Food,100;  Meat,30;  Fish,20;Fuel,70;"  Coal",45', 170, 0],
    ['members set in to two depths', 'product,valueUsd;Food,100;..Meat,60;....Beef,45;..Fish,20;Fuel,7', 107, 0],
    ['members set in by wide spaces', 'product,valueUsd;食品,100;\u3000\u3000肉类,31;燃料,70', 170, 0],
    ['names padded to the right', 'product,valueUsd;Machinery,100;     Meat,130;      Oil,220', 450, 0],
    ['a space after each comma', 'partner, product, valueUsd;Peru, Food, 100;Peru, Meat, 31', 131, 0],
    ['World in French', 'partner,valueUsd;Espagne,60;Maroc,40;Ensemble,100', 100, 1],
    ['codes with letters before them', 'Warennummer,valueUsd;WA09,100;WA0901,100', 100, 1],
    ['a group with no members', 'partner,valueUsd;EU-27,70;United Kingdom,20;ASEAN,10', 100, 0],
    ['reporters over their group', 'reporter,valueUsd;Mercosur,100;Brazil,60;Argentina,40', 100, 1],
    ['a footer', 'importer,partner,valueUsd;Acme,Peru,60;Bolt,Peru,40;Total,,100', 100, 1],
    ['a footer with no label', 'importer,partner,valueUsd;Acme,Peru,60;Bolt,Peru,40;,,100', 100, 1],
    [
      'subtotals',
      'partner,product,valueUsd;Peru,Tea,50;Peru,Oil,10;Peru Total,,60;Chile,Tea,40;Chile Total,,40;Grand Total,,100',
      100,
      3,
    ],
  ])('%s', async (_name, rows, valueUsd, totalsRows) => {
    const { total, counts } = await imported(lines(...rows.split(';')), { set });
    expect([total.valueUsd, counts.totalsRows, counts.rejected]).toEqual([valueUsd, totalsRows, 0]);
  });

  it.each([
    [
      'a whole flow over its re-exports',
      'date,flow,partner,valueUsd;2024-01,Export,Peru,100;2024-01,Re-Export,Peru,30',
      100,
    ],
    ['parts of a flow with no whole', 'date,flow,valueUsd;2024-01,Domestic exports,70;2024-01,Re-Export,30', 100],
    ['shipments marked as re-exports', 'date,flow,valueUsd;2024-01-05,Export,70;2024-01-05,Re-Export,30', 100],
    [
      'an unnamed partner whose value happens to be a sum',
      'date,flow,partner,valueUsd;2024,import,Peru,20;2024,import,Chile,30;2024,import,,50',
      100,
    ],
    ['a remark in a whole shipment', 'date,flow,importer,Note,valueUsd;2024-01-05,import,Acme,Subtotal,100', 100],
    [
      'codes within product names',
      'date,flow,Commodity,valueUsd;2024,import,09 Spices,100;2024,import,0901 Coffee,100',
      100,
    ],
    ['a flow under a regime’s header', 'Fecha,Régimen,Valor USD;2024-01-05,Importación,100', 100],
    [
      'regimes that begin with their flow',
      'Fecha,Régimen,Valor CIF USD,Valor FOB USD;2024-01-05,Importación para el consumo,70,1;2024-01-05,Exportación definitiva,2,30',
      100,
    ],
    ['a balance', 'date,flow,valueUsd;2024,Export,70;2024,Import,30;2024,Trade balance,40', 100],
    [
      'each period on its own',
      'date,flow,partner,valueUsd;2023,import,World,60;2024,import,World,40;2024,import,Peru,40',
      100,
    ],
    ['months over their year', 'date,flow,valueUsd;2024-01,import,60;2024-02,import,40;2024,import,100', 100],
    [
      'months saved as first days',
      'date,flow,partner,valueUsd;2024-01-01,import,World,100;2024-01-01,import,Peru,60;2024-01-01,import,Chile,40',
      100,
    ],
    [
      'a footer with no date',
      'date,flow,importer,valueUsd;2024-01-05,import,Acme,60;2024-01-06,import,Bolt,40;合计,,,100',
      100,
    ],
  ])('%s', async (_name, rows, valueUsd) => {
    const { total, counts } = await imported(lines(...rows.split(';')));
    expect([total.valueUsd, counts.rejected]).toEqual([valueUsd, 0]);
  });

  it('keeps the split by transport where several add up', async () => {
    const rows = ['0,0,C00,100', '0,2100,C00,70', '0,1000,C00,30', '0,0,C01,100', '528,0,C00,100'];
    const { records } = await imported(lines('partner2Code,motCode,customsCode,primaryValue', ...rows), { set });
    expect(records).toMatchObject([
      { transport: 'sea', valueUsd: 70, transit: null, tradeMode: null },
      { transport: 'air', valueUsd: 30 },
    ]);
  });

  it('keeps what a total holds beyond its members, if that is over 0.5%', async () => {
    const few = await imported(lines('partner,valueUsd', 'ASEAN,100', 'Thailand,10'), { set });
    expect(few.records).toMatchObject([
      { partner: 'Rest of ASEAN', valueUsd: 90 },
      { partner: 'TH', valueUsd: 10 },
    ]);
    const close = await imported(lines('partner,valueUsd', 'World,1000', 'Peru,996'), { set });
    expect([close.total.valueUsd, close.warnings]).toEqual([996, []]);
    const { total, reconciliation } = await imported(lines('partner,valueUsd', 'World,1000', 'Peru,990'), { set });
    expect([total.valueUsd, reconciliation.totals]).toMatchObject([1000, [{ theirs: 1000, ours: 1000 }]]);
  });

  it('keeps members that exceed their total, and says so with both figures', async () => {
    const { total, warnings } = await imported(lines('partner,valueUsd', 'World,100', 'Peru,70', 'Chile,50'), { set });
    expect(total.valueUsd).toBe(120);
    expect(warnings).toMatchObject([{ code: 'partsDiffer', params: { total: 100, parts: 120 } }]);
  });
});

it("takes a workbook's indented cells for members of the row above", async () => {
  const rows = [
    ['product', 'valueUsd'],
    ['Food', 100],
    ['Meat', 31],
    ['   Fish', 20],
    ['Fuel', 70],
  ];
  const book = await xlsx({ Goods: rows }, ({ worksheets }) => (worksheets[0].getCell('A3').alignment = { indent: 1 }));
  const { records } = await imported({ 'goods.xlsx': book }, { set });
  expect(Object.fromEntries(records.map(({ product, valueUsd }) => [product, valueUsd]))).toEqual({
    'Rest of Food': 49,
    Meat: 31,
    Fish: 20,
    Fuel: 70,
  });
});

it('refuses a file that is too wide for its width, before any question', async () => {
  const names = Array.from({ length: 2500 }, (_, index) => `Column ${index}`);
  await expect(imported(lines(names.join(), names.map((_, index) => index).join()))).rejects.toMatchObject({
    code: 'tooManyColumns',
  });
});
