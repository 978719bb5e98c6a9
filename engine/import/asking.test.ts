import { describe, expect, it } from 'vitest';
import { imported, importer, lines } from './testing/importing.ts';

const file = (rows) => lines(...rows.split('|'));
const set = { flow: 'import', date: '2024-01' };
const totalsOf = ({ answers }) => answers.map(({ total }) => total?.amount);

describe('units', () => {
  it('asks for a currency that nothing states, with the total under each answer', async () => {
    const rows = file('日期,原产国,金额|2024-01-15,日本,7000');
    const { questions, total } = await imported(rows, { set: { flow: 'import' } });
    expect(total.records).toBe(0);
    expect(questions).toMatchObject([{ field: 'currency', column: '金额', rows: [{ line: 2 }] }]);
    expect(questions[0].answers.map((each) => each.total)).toEqual([
      { amount: 7000, unit: 'USD' },
      { amount: 7000, unit: 'CNY' },
    ]);
    expect((await imported(rows, { set: { flow: 'import', currency: 'CNY' } })).total.unconverted).toEqual({
      CNY: 7000,
    });
  });

  it.each([
    ['a scale in a sentence', 'Shipments of over 2 million dollars|Country,Value USD|Peru,5', 'scaleUnapplied'],
    ['a bare scale over two amounts', '(thousands)|Country,Value USD,Weight kg|Peru,5,6', 'scaleUnapplied'],
    ['a weight with no unit', 'Country,Value USD,Weight|Peru,5,6', 'noWeightUnit'],
    ['dollars of a country that has its own', 'Trade of Australia|Country,Value ($m)|Peru,5', 'whichDollar'],
    ['money that is not mapped', 'Country,Weight kg,Amount zorb blap|Peru,5,6', 'moneyUnmapped'],
  ])('asks about %s', async (_name, rows, code) => {
    expect((await imported(file(rows), { set })).questions[0]?.message.code).toBe(code);
  });

  it.each([
    ['a footnote', 'Country,Value|Peru,5|Chile,1|Note: values in millions of euros', {}, { unconverted: { EUR: 6e6 } }],
    ['a title, for a mapped column', 'In thousands|Country,X|Peru,5', { map: { valueUsd: 'X' } }, { valueUsd: 5000 }],
    [
      'flags and scales in the cells',
      'Country,valueUsd|Peru,100|Chile,80 p|Cuba,20 be|Togo,: c|Mali,1.5K',
      {},
      { valueUsd: 1700 },
    ],
  ])('reads %s', async (_name, rows, options, expected) => {
    expect((await imported(file(rows), { set, ...options })).total).toMatchObject(expected);
  });

  it.each([
    ['after an empty line', 'Value USD,Product|500,Coffee|700,Tea||1,Up to the 20th|2,By sea only', 2],
    ['by its words', 'Value USD,Country|500,Peru|700,Chile|1,Provisional figures', 1],
    ['in Chinese', '金额(美元),商品|500,咖啡|700,茶|1,不含转口', 1],
    [
      'by its mark',
      'Value USD,Importer,Product|500,Acme,Coffee|700,Borg,Tea|(1),By sea only|Source: a fictional office',
      1,
    ],
    ['under a heading', 'Value USD,Product|500,Coffee|700,Tea|Notes:|1,By sea only', 1],
    ['in a column of numbers', 'Value USD,Weight kg,Country|500,3,Peru|700,4,Chile|1,By sea only', 1],
    ['by a count from 2', 'Value USD,Product|500,Coffee|700,Tea||2,Up to the 20th|3,By sea only', 2],
    ['by its words, as the third', 'Value USD,Product|500,Coffee|700,Tea|3,Provisional figures', 1],
    ['by the words of the next', 'Value USD,Product|500,Coffee|700,Tea|1,By sea only|2,Excludes gold', 2],
    ['by its mark, as the second', 'Value USD,Product|500,Coffee|700,Tea|2),By sea only', 1],
    ['though it counts on from an amount', 'Value USD,Product|1196,Coffee|4,Tea|5,Provisional figures', 1],
    ['though it counts on from a dollar', 'Value USD,Product|1199,Coffee|1,Tea||2,Provisional figures', 1],
  ])('takes no amount from the number of a note, known %s', async (_name, rows, notes) => {
    const { total, reconciliation } = await imported(file(rows), { set });
    expect(total).toMatchObject({ records: 2, valueUsd: 1200 });
    expect(reconciliation.setAside).toMatchObject([{ reason: { code: 'rowIsNote' }, rows: notes }]);
  });

  it.each([
    ['a product', 'Value USD,Product|500,Coffee|700,Tea|1,Green tea', 1201],
    ['a country after an empty line', 'Value USD,Country|500,Peru|700,Chile||1,Cuba', 1201],
    ['companies', 'Value USD,Importer,Product|500,Acme,Tea|1,Borg,|2,Cato,', 503],
    ['a row that is followed by others', 'Value USD,Product|500,Coffee||1,Tea|700,Mate', 1201],
    ['goods that begin like a note', 'Value USD,Product|500,Pens|700,Ink|1,Note books', 1201],
    ['such goods in Chinese', '金额(美元),商品|500,咖啡|700,茶|1,注射器', 1201],
    ['a product, where every other line is empty', 'Value USD,Product||500,Coffee||700,Tea||1,Mate', 1201],
    ['a product under a repeated header', 'Value USD,Product|500,Coffee|700,Tea|Value USD,Product|1,Mate', 1201],
    ['a product, among negative amounts', 'Value USD,Product|500,Coffee|(70),Tea|(1),Mate', 429],
    ['a lone product after an empty line', 'Value USD,Product|500,Coffee|700,Tea||7,Mate', 1207],
    ['a product, as the only negative amount', 'Value USD,Product|500,Coffee|700,Tea|(7),Mate', 1193],
    ['products that happen to count', 'Value USD,Product|500,Coffee|7,Tea|8,Mate', 515],
    ['goods that read like a note', 'Value USD,Product|500,Coffee|700,Tea|45,Estimated other goods', 1245],
    ['a product, where amounts end in a point', 'Value USD,Product|500.,Coffee|700.,Tea|7.,Mate', 1207],
    ['a missing weight', 'Value USD,Weight kg|500,2|700,3|1,n/a', 1201],
    ['a currency in its column', 'Value,Currency|500,USD|700,USD|1,USD', 1201],
    ['a name like a scale', 'Value USD,Product|500,Coffee|700,Paper in thousands', 1200],
  ])('keeps the small amount that stands before %s', async (_name, rows, valueUsd) => {
    expect((await imported(file(rows), { set })).total.valueUsd).toBe(valueUsd);
  });

  it.each([
    ['right below the amounts', 'Value USD,Product|500,Coffee|700,Tea|1,In thousands', 1.2e6],
    ['in Chinese', '金额,商品|500,咖啡|700,茶|1,单位：万美元', 1.2e7],
    ['with a raised mark', 'Value USD,Product|500,Coffee|700,Tea||¹,In thousands', 1.2e6],
    ['with a wide mark', '金额(美元),商品|500,咖啡|700,茶||（1）,单位：万美元', 1.2e7],
    ['where the first row has no amount', 'HS,Product,Value USD|0901,Coffee,|0902,Tea,700||2,In thousands', 7e5],
  ])('takes the scale from a numbered note %s', async (_name, rows, valueUsd) => {
    expect((await imported(file(rows), { set })).total.valueUsd).toBe(valueUsd);
  });

  it('counts an amount that is withheld', async () => {
    const { total, warnings } = await imported(file('partner,valueUsd|Peru,100|Chile,80 p|Cuba,20 be|Togo,: c'), {
      set,
    });
    expect([total.valueUsd, warnings]).toMatchObject([200, [{ code: 'amountsWithheld', params: { count: 1 } }]]);
  });

  it('lets a title overrule the scale and currency that were given for the last file', async () => {
    const { run } = await importer();
    await run(file('Country,2022|Peru,5'), { set: { flow: 'import', currency: 'USD' }, scale: { valueUsd: 1000 } });
    const same = await run(file('Country,2023|Peru,5'), { dryRun: true });
    expect(same.summary.valueUsd).toBe(5000);
    expect(same.files[0].remembered[0].params.choices).toContain('1000');
    expect((await run(file('EUR million|Country,2023|Peru,5'), { dryRun: true })).summary.unconverted).toEqual({
      EUR: 5e6,
    });
  });
});

describe('totals under any label', () => {
  it.each([
    ['partner,valueUsd|EU-28,100|Germany,55', 100],
    ['partner,valueUsd|EU-28,100|Germany,45', 100],
    ['partner,valueUsd|EL,60|GR,65', 125],
    ['partner,valueUsd|China,1000|"China, mainland",900|"China, Hong Kong SAR",100', 1000],
    ['partner,valueUsd|Zorb,170|Blap,100|Peru,60|Chile,40|Quux,70|Japan,45|Nepal,25', 170],
    ['partner,valueUsd|World,200|Asia,150|ASEAN,100|Thailand,30|Japan,20|Peru,10', 200],
    ['partner,valueUsd|EU-27,100|G7,120|Germany,55|Canada,40', 95],
    ['partner,valueUsd|Peru,60|Chile,40|Japan,100|Bunkers,5', 205],
    ['reporter,partner,product,valueUsd|US,Peru,Corn,60|US,Chile,Rice,40|,Grand Total,,100', 100],
    ['reporter,partner,product,valueUsd|US,Peru,Corn,60|US,Chile,Rice,40|,Zorb,,100', 100],
    ['partner,valueUsd|World,100|Peru,60|Chile,30|Total,190', 100],
    ['partner,valueUsd|ASEAN,100|Thailand,60|Vietnam,40|Peru,7|Total,207', 107],
    ['Indicator,partner,value|Value\u00a0USD,Peru,60|Value USD,Chile,40|Value USD,Cuba,5', 105],
    ['partner,valueUsd|World,100|All countries,100|Peru,60', 100],
    ['hs,partner,valueUsd|Total geral,Total geral,9|Total geral,Peru,9|0805,Total geral,9|0805,Peru,9', 9],
    [
      'partner,product,valueUsd|Peru,Tea,601|Peru,Oil,400|Peru,Summe,1001|Chile,Tea,300|Chile,Oil,201|Chile,Summe,502',
      1502,
    ],
    ['hs,valueUsd|TOTAL,100|85,60|8507,10', 100],
  ])('%s', async (rows, valueUsd) => expect((await imported(file(rows), { set })).total.valueUsd).toBe(valueUsd));

  it('finds a group of goods that holds period after period, and asks after one equality', async () => {
    const years = await imported(
      file('US dollars|Product,2022,2023,2024|Grain,100,130,90|Wheat,60,70,65|Maize,40,60,25|Tea,7,8,9'),
      { set: { flow: 'import' } },
    );
    expect(years.total.valueUsd).toBe(344);
    const { questions } = await imported(file('product,valueUsd|Grain,100|Wheat,60|Maize,40|Tea,7'), { set });
    expect(totalsOf(questions[0])).toEqual([107, 207]);
  });

  it('asks about a name that could hold others, and remembers the answer', async () => {
    const { run, total } = await importer();
    const rows = (year) =>
      file(`year,flow,partner,valueUsd|${year},import,Zorb,100|${year},import,Peru,55|${year},import,Japan,500`);
    const [question] = (await run(rows(2023))).files[0].questions;
    expect(totalsOf(question).sort()).toEqual([555, 600, 655]);
    await run(rows(2023), { means: { 'partner:Zorb': 'holds:Peru' } });
    await run(rows(2024));
    expect((await total()).valueUsd).toBe(1200);
  });
});

describe('tables as offices and analysts write them', () => {
  const options = { set: { flow: 'export' } };

  it.each([
    ['Year,Exporter,Importer,Value USD|2023,Brazil,China,100|2023,Brazil,Japan,57|2023,Brazil,World,157', 157],
    ['US dollars|Exporter,2022,2023|Acme,100,110|Beta,57,61|Total,157,171', 328],
    ['Year,Exporter,Value USD|2023,Total,157|2023,Acme,100|2023,Beta,57', 157],
    ['Year,Partner,Value (10^6 USD)|2023,China,100', 100000000],
    ['Year,Partner,Value USD|2023,Germany,10|,France,23|2024,Germany,41|,France,57', 131],
    [
      'Year,Partner,Product,Value USD|2023,Germany,Wheat,10|,,Rice,23|,Germany Total,,33|,France,Wheat,41|,,Rice,57|,France Total,,98|Grand Total,,,131',
      131,
    ],
    ['year,partner,valueUsd|2023,China,100|2023,Hong Kong,35|2023,China and Hong Kong,135', 135],
    ['year,partner,valueUsd|2023,China,100|2023,Hong Kong,35|2023,China (incl. Hong Kong),135', 135],
    ['year,hs,valueUsd|2022,01-24,600|2022,09,300|2022,10,200|2022,85,7', 607],
    ['US dollars|Product,2022,2023|1. Food,500,610|1.1 Wheat,170,200|1.2 Rice,250,270|2. Minerals,66,90', 1266],
    ['year,product,valueUsd|2022,Alle Waren,900|2022,Weizen,150|2022,Reis,210', 900],
    ['year,product,valueUsd|2023,Merchandise exports,1000|2023,Wheat,170|2023,Rice,250', 1000],
    ['Cumulative from January (US$)|Partner,2024-01,2024-02,2024-03|China,100,210,330|Japan,35,71,104', 434],
    ['year,partner,valueUsd|2023,China,1.2 million|2023,Chile,500000', 1700000],
  ])('%s', async (rows, valueUsd) => expect((await imported(file(rows), options)).total.valueUsd).toBe(valueUsd));

  it.each([
    'year,product,valueUsd|2023,Farm goods,500|2023,of which:,|2023,Wheat,170|2023,Rice,250|2023,Minerals,66',
    'year,product,valueUsd|2023,Farm goods,500|2023,of which: Wheat,170|2023,Rice,250|2023,Minerals,66',
  ])('asks how far a list of members runs: %s', async (rows) => {
    expect(totalsOf((await imported(file(rows), options)).questions[0])).toContain(566);
  });

  it("takes a value's currency from its own header, and not from the invoice's", async () => {
    const rows = file('Date,Exporter,Currency,FOB INR|2024-01-15,Acme,USD,8300');
    expect((await imported(rows, options)).total.unconverted).toEqual({ INR: 8300 });
  });

  it('takes a part year from a footnote', async () => {
    const { records } = await imported(file('US dollars|Partner,2023,2024*|Japan,35,21|* January-September'), options);
    expect(records.map(({ date }) => date)).toEqual(['2023', '2024-01/2024-09']);
  });
});

describe('what tells rows apart', () => {
  it('asks about rows that agree in every cell, unless a total settles it', async () => {
    const rows =
      'month,partner,hs,weightKg,valueUsd|2023-10,Chile,30049099,20,500|2023-10,Chile,30049099,20,500|2023-10,Peru,30049099,10,300';
    const options = { set: { flow: 'import' } };
    expect(totalsOf((await imported(file(rows), options)).questions[0])).toEqual([800, 1300]);
    expect((await imported(file(rows), { ...options, repeats: 'add' })).total.valueUsd).toBe(1300);
    expect((await imported(file(`${rows}|2023-10,World,30049099,30,800`), options)).total.valueUsd).toBe(800);
  });

  it('asks about a column that no field takes', async () => {
    const rows = file('partner,,valueUsd|Peru,Adjusted,50|Peru,Raw,52|Chile,Adjusted,30|Chile,Raw,29');
    const [question] = (await imported(rows, { set })).questions;
    expect([question.kind, totalsOf(question).slice(0, 3)]).toEqual(['apart', [80, 81, 161]]);
    expect((await imported(rows, { set, only: { 'Column 2': 'Raw' } })).counts).toMatchObject({ read: 4, imported: 2 });
  });

  it('asks everything at once', async () => {
    const { questions } = await imported(file('Country,Value,Weight|Peru,5,1|Peru,5,1|Zorb,9,1'));
    expect(questions.map(({ message }) => message.code).sort()).toEqual([
      'noCurrency',
      'noDate',
      'noFlow',
      'noWeightUnit',
      'rowsRepeat',
      'whatIsName',
    ]);
  });
});

describe('shapes', () => {
  const flows = ({ records }) =>
    records.map(({ date, flow, valueUsd, weightKg }) => [date, flow, valueUsd, weightKg].join(' ').trim()).sort();

  it.each([
    [
      'blocks of measures',
      'Exports|Country,2022,2023|Weight in tonnes|Peru,1,2|Value (1000 USD)|Peru,3,4',
      ['2022 export 3000 1000', '2023 export 4000 2000'],
    ],
    [
      'blocks of flows',
      'USD|Imports|Country,2022,2023|Peru,1,2|Exports|Peru,3,4',
      ['2022 export 3', '2022 import 1', '2023 export 4', '2023 import 2'],
    ],
    [
      'blocks of years',
      'Country,Imports USD|2022|Peru,1|Chile,2|2023|Peru,3',
      ['2022 import 1', '2022 import 2', '2023 import 3'],
    ],
    [
      'a second header',
      'Imports in USD|Country,2020,2021|Peru,1,2|Imports in USD|Country,2022,2023|Peru,3,4',
      ['2020 import 1', '2021 import 2', '2022 import 3', '2023 import 4'],
    ],
    [
      'three rows of header',
      ',Imports,,Exports,|,2023,,2023,|Country,USD,kg,USD,kg|Peru,1,2,3,4',
      ['2023 export 3 4', '2023 import 1 2'],
    ],
    [
      'a unit column of measures',
      'Year,Flow,Country,Unit,Value|2023,Import,Peru,USD,5|2023,Import,Peru,tonnes,2',
      ['2023 import 5 2000'],
    ],
    ['Japanese headers', '年,輸出入,国名,金額(千米ドル),重量(トン)|2023,輸入,ペルー,5,2', ['2023 import 5000 2000']],
    [
      'Korean headers',
      '기간,국가,수출 금액(천 달러),수입 금액(천 달러)|2023,페루,5,2',
      ['2023 export 5000', '2023 import 2000'],
    ],
  ])('%s', async (_name, rows, expected) => expect(flows(await imported(file(rows)))).toEqual(expected));

  it('asks which of two columns under a period is which', async () => {
    const rows = file('Country,2022,2022,2023,2023|Peru,1,20,3,40');
    const options = { set: { flow: 'export' } };
    expect((await imported(rows, options)).questions[0].kind).toBe('columns');
    const { total } = await imported(rows, { ...options, map: { weightKg: '2022', valueUsd: '2022 (2)' } });
    expect(total).toMatchObject({ weightKg: 4, valueUsd: 60 });
  });

  it.each([
    [{ scale: { weightKg: 1000 } }, 'optionUnused'],
    [{ sheet: 'Data' }, 'optionUnused'],
    [{ only: { flow: 'transit' } }, 'optionUnused'],
    [{ set: { currency: 'EUR' } }, 'optionUnused'],
    [{ set: { flow: 'import' } }, 'fileHasTwoFlows'],
  ])('refuses %j where it cannot be applied', async (options, code) => {
    await expect(imported(file('year,flow,valueUsd|2024,import,5|2024,export,6'), options)).rejects.toMatchObject({
      code,
    });
  });
});

describe('codes', () => {
  it('asks what flow numbers mean, and never offers one flow for all', async () => {
    const rows = file('year,flow,valueUsd|2024,1,5|2024,2,6');
    const { questions } = await imported(rows);
    expect(questions).toMatchObject([{ kind: 'means', field: 'flow' }]);
    const { records } = await imported(rows, questions[0].answers[0].options);
    expect(records.map(({ flow }) => flow)).toEqual(['import', 'export']);
  });

  it.each([
    [
      'classificationCode,cmdCode,cmdDesc,primaryValue|S4,0711,Coffee,5|S4,07,Spices,5',
      [{ hs: null, product: 'SITC 0711 Coffee' }],
    ],
    ['CPA code,valueUsd|2,5|20,60', [{ product: 'CPA 2' }, { product: 'CPA 20' }]],
    ['Commodity,valueUsd|52 Cotton,5|61 Apparel,6', [{ hs: '52' }, { hs: '61' }]],
    ['HS4 ID,valueUsd|20803,5|10101,6', [{ hs: '0803' }, { hs: '0101' }]],
    [
      'Product code,valueUsd|071,5|333,6',
      [
        { hs: null, product: '071' },
        { hs: null, product: '333' },
      ],
    ],
    ['partner,valueUsd|Saksa,5|Ujerumani,6|ROM,7', [{ partner: 'DE' }, { partner: 'DE' }, { partner: 'RO' }]],
    ['importer,Consignee country,valueUsd|Acme,Peru,5', [{ reporter: null }]],
    [
      'reporterCode,partnerCode,qty,qtyUnitCode,primaryValue|97,58,2,8,10|276,58,1,8,6|251,58,1,8,4|276,711,1,5,1|276,736,1,5,1',
      [
        { reporter: 'DE', partner: 'Belgium-Luxembourg', unit: 'kg' },
        { reporter: 'FR' },
        { partner: 'Southern African Customs Union', unit: 'pcs' },
        { partner: 'Former Sudan' },
      ],
    ],
  ])('%s', async (rows, records) => expect((await imported(file(rows), { set })).records).toMatchObject(records));

  it("counts FAOSTAT's regions and groups of items once, with years across", async () => {
    const row = (code, area, itemCode, item, [a, b]) =>
      `${code},${area},${itemCode},${item},Export Value,1000 US$,${a},A,${b},A`;
    const area = (code, name, times) => [
      row(
        code,
        name,
        15,
        'Wheat',
        [61, 70].map((each) => each * times),
      ),
      row(
        code,
        name,
        56,
        'Maize',
        [42, 13].map((each) => each * times),
      ),
      row(
        code,
        name,
        1944,
        'Cereals',
        [103, 83].map((each) => each * times),
      ),
    ];
    const header = 'Area Code,Area,Item Code,Item,Element,Unit,Y1961,Y1961F,Y1962,Y1962F';
    const { total } = await imported(
      lines(
        header,
        ...area(21, 'Brazil', 1),
        ...area(170, 'Peru', 2),
        ...area(5207, 'South America', 3),
        ...area(5000, 'World', 3),
      ),
    );
    expect(total).toMatchObject({ valueUsd: 558_000, records: 8 });
  });
});
