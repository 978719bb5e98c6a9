import { describe, expect, it } from 'vitest';
import { lookupOfTable, rulesOfTable } from '../../contract/data/fields/index.ts';
import { addMerges } from '../names/index.ts';
import { readPlainTable } from '../import/index.ts';
import { holding, lines, writeFiles } from '../import/testing/importing.ts';
import { runPivot } from '../query/index.ts';
import { pivotRequestSchema } from '../../contract/trade/pivot.ts';
import { saveRates } from '../../server/data/rates/index.ts';
import { fieldsIn } from './testing/own-fields.ts';

const set = { flow: 'import', reporter: 'IN' };

async function withFile(rows, options) {
  const into = await holding(lines(...rows), { set, ...options });
  return { ...into, ...(await fieldsIn(into.workspace)) };
}

const SHIPMENTS = [
  'Date,Importer,Partner,HS code,Description,Quantity,Unit,Value INR,Value USD,Duty paid INR,Tax no',
  '2024-01-05,Acme Ltd,China,090111,STEEL BOX (QTY:600 PCS),30,KGS,8000,100,2400,0301',
  '2024-02-05,ACME LTD.,China,732393,Steel bottle 650ML QTY 50 PCS,10,KGS,16400,200,4100,0301',
  '2024-02-09,Bolt Co,Japan,732393,Pan,7,PCS,8200,100,,0777',
  '2025-03-01,Acme Trading,Japan,732399,Boxes of glass (QTY:100 PCS),5,KGS,51000,600,8500,0999',
];
const PIECES = 'NUMBER(REGEXEXTRACT([description], "QTY:? ?(\\d+) ?PCS"))';

describe("a file's columns", () => {
  it('keep their own cells where the import made something else of them', async () => {
    const weighed = await withFile([
      'Date,Partner,Partner code,HS code,Value USD,Net weight (kg),Gross weight (kg)',
      '2024-01-05,China,156,732393,100,10,12',
      '2024-01-06,Japan,392,732393,200,,25',
    ]);
    const names = ['weightKg', 'Net weight (kg)', 'Gross weight (kg)', 'Partner code'];
    expect(await Promise.all(names.map(weighed.valuesOf))).toEqual([
      [10, 25],
      [10, null],
      [12, 25],
      [156, 392],
    ]);
    const inPounds = await withFile([
      'Date,HS code,Value USD,Weight,Weight unit',
      '2024-01-05,732393,100,10,LB',
      '2024-01-06,732393,200,3,KG',
    ]);
    expect(await Promise.all(['Weight', 'Weight unit'].map(inPounds.valuesOf))).toEqual([
      [10, 3],
      ['LB', 'KG'],
    ]);
    const bothWays = await withFile(
      [
        'Date,Flow,Country of origin,Country of destination,HS code,Value USD',
        '2024-01-05,Import,China,India,732393,100',
        '2024-01-06,Export,India,Japan,732393,200',
      ],
      { set: { reporter: 'IN' } },
    );
    expect(await bothWays.valuesOf('Country of origin')).toEqual(['China', 'India']);
  });

  it("have no cell in the rest of a total, which would count its members' again", async () => {
    const { valuesOf } = await withFile([
      'Year,Partner,HS code,Value USD,Duty USD',
      '2024,World,732393,1000,100',
      '2024,China,732393,600,60',
      '2024,Japan,732393,300,30',
    ]);
    expect([await valuesOf('valueUsd'), await valuesOf('Duty USD')]).toEqual([
      [100, 600, 300],
      [null, 60, 30],
    ]);
  });

  it('are no numbers to add up where one row gives several records', async () => {
    const { listed, valuesOf } = await withFile([
      'Partner,HS code,Duty USD,Value USD 2023,Value USD 2024',
      'China,732393,60,600,700',
    ]);
    expect([(await listed())['Duty USD'].type, await valuesOf('Duty USD'), await valuesOf('landedCost')]).toEqual([
      'text',
      ['60', '60'],
      [null, null],
    ]);
  });

  it("are typed by their values, with the file's own decimal mark", async () => {
    const { listed, valuesOf } = await withFile([
      'Date;Importer;Value USD;Gebühr;Zip;Geliefert;Vielleicht;Quote;Charge;Notiz',
      '2024-01-05;A;1.234,50;1.200;01067;25.03.2024;01/02/2024;7,5 %;$ 5,25;12 Main Street',
      '2024-01-06;B;2,00;2.500;80331;01.04.2024;03/04/2024;10 %;($ 1.000,00);7',
      '2024-01-07;C;3,00;n/a;;;;;;other',
    ]);
    const fields = await listed();
    const names = ['Gebühr', 'Zip', 'Geliefert', 'Vielleicht', 'Quote', 'Charge', 'Notiz'];
    expect(names.map((name) => fields[name].type)).toEqual([
      'number',
      'text',
      'date',
      'text',
      'number',
      'number',
      'text',
    ]);
    expect(await Promise.all(names.map(valuesOf))).toEqual([
      [1200, 2500, null],
      ['01067', '80331', null],
      ['2024-03-25', '2024-04-01', null],
      ['01/02/2024', '03/04/2024', null],
      [7.5, 10, null],
      [5.25, -1000, null],
      ['12 Main Street', '7', 'other'],
    ]);
  });

  it('keep their figures under their headers, in whichever place each file has them', async () => {
    const { run, figureOf, listed } = await withFile([
      'Date,Importer,Value (1000 EUR),Fee,Box',
      '2024-01-05,A,"1,5","1.250",x',
    ]);
    await run(lines('Date,Importer,Box,FEE,Value (1000 EUR)', '2024-02-05,B,y,0.25,2'), { set });
    await run(lines('Date,Importer,Value USD', '2024-03-05,C,9'), { set });
    expect([(await figureOf('Fee')).value, (await figureOf('Value (1000 EUR)')).value]).toEqual([1250.25, 3.5]);
    expect((await listed())['Value (1000 EUR)']).toMatchObject({ unit: '1000 EUR', sameAs: 'value' });
  });
});

describe('one header in several files', () => {
  it('adds no euros to dollars, and keeps codes as text', async () => {
    const { run, add, figureOf, valuesOf } = await withFile([
      'Date,Importer,Value USD,Fee,Zip',
      '2024-01-05,A,9,€5,0301',
    ]);
    await run(lines('Date,Importer,Value USD,Fee,Zip', '2024-02-05,B,9,$7,1', '2024-02-06,B,9,$8,2'), { set });
    expect(await figureOf('Fee')).toMatchObject({ value: null, mixed: true });
    expect((await figureOf('Fee', { include: { importer: ['B'] } })).value).toBe(15);
    await expect(add('x', 'USD([Fee])')).rejects.toMatchObject({ code: 'formulaNeedsMoney' });
    expect(await valuesOf('Zip')).toEqual(['0301', '1', '2']);
  });
});

describe('costs', () => {
  it.each([
    ['Value USD,Freight USD,Duty drawback USD,Insurance,Freight tons', ['100,10,20,1,7'], [111]],
    ['Assessable value USD,Freight USD,Insurance USD,Total duty USD', ['111,10,1,20'], [131]],
    ['Incoterm,Value USD,Freight USD,Duty USD', ['C&F,100,10,20', 'CNF,100,10,20', 'DDP,100,10,20'], [120, 120, 100]],
    ['Value USD,Freight USD,Insurance company', ['100,10,Lloyds'], [110]],
    ['Value USD,Freight,Duty USD', ['100,USD 10,1', '100,EUR 10,1'], [null, null]],
    [
      'Value CNY,Value USD,运费,运费币制',
      ['700,100,10,美元', '700,100,14,RMB', '700,100,5,', '700,100,0,'],
      [110, 102, null, 100],
    ],
  ])('count each charge once, and no other figure: %s', async (header, rows, landed) => {
    const { valuesOf } = await withFile([`Date,Importer,${header}`, ...rows.map((row) => `2024-01-05,A,${row}`)]);
    expect(await valuesOf('landedCost')).toEqual(landed);
  });

  it("are in the currency that their own column names, or else in the value's", async () => {
    const { workspace, add, valuesOf, figureOf } = await withFile([
      'Date,Importer,Value,Currency,Value USD,Freight,Freight currency,Duty',
      '2024-01-05,A,8000,INR,100,10,USD,800',
      '2024-01-06,B,50,EUR,100,4,GBP,5',
    ]);
    await saveRates(workspace, null, [{ currency: 'GBP', month: '2024-01', unitsPerUsd: 0.5 }]);
    expect(await valuesOf('landedCost')).toEqual([120, 118]);
    for (const name of ['Freight', 'Duty']) expect(await figureOf(name)).toMatchObject({ value: null, mixed: true });
    for (const formula of ['[Duty] + [valueUsd]', '[Freight] + [Duty]', 'COALESCE([value], 0) + [valueUsd]'])
      await expect(add('x', formula)).rejects.toMatchObject({ code: 'formulaMixesUnits' });
    await add('declared', 'SUM(IF([value] > 0, [value]))');
    expect(await figureOf('declared')).toMatchObject({ value: null, mixed: true });
  });

  it('are converted at the rate of the value, and a landed cost needs every charge of its file', async () => {
    const { valuesOf, figureOf } = await withFile(SHIPMENTS);
    expect(await valuesOf('duty')).toEqual([30, 50, null, 100].map((usd) => usd && expect.closeTo(usd)));
    expect(await figureOf('landedCost')).toEqual({ value: 1080, coverage: 0.9 });
    expect(await figureOf('landedUsdPerKg')).toEqual({ value: 24, coverage: 0.9 });
  });

  it('take no rate for a charge, and add no freight that the value has in it', async () => {
    const { workspace, valuesOf } = await withFile([
      'Date,Importer,Incoterm,Value USD,Duty rate,Dutiable value,Duty (USD),Freight EUR,Insurance',
      '2024-01-05,A,FOB,100,7.5,999,10,8,1',
      '2024-01-06,B,CIF,100,7.5,999,10,8,1',
      '2024-01-07,C,CFR,100,7.5,999,10,,1',
      '2024-02-07,D,FOB,100,7.5,999,10,8,1',
    ]);
    await saveRates(workspace, null, [{ currency: 'EUR', month: '2024-01', unitsPerUsd: 0.5 }]);
    expect(await valuesOf('freight')).toEqual([16, 16, null, null]);
    expect(await valuesOf('landedCost')).toEqual([127, 110, 111, null]);
  });
});

describe('formulas', () => {
  it('mark a mistake at its place', async () => {
    const { add } = await withFile(SHIPMENTS);
    await add('total', 'SUM([valueUsd])');
    const mistakes = {
      '[valueUsd] + ': ['formulaUnfinished', ''],
      '1 + [nope]': ['formulaUnknownField', '[nope]'],
      'FOO(1)': ['formulaUnknownFunction', 'FOO'],
      '2 * description': ['formulaBareWord', 'description'],
      'LEFT("abc': ['formulaLacks', '"abc'],
      '1; DROP TABLE x': ['formulaUnexpected', ';'],
      '[description] * 2': ['formulaNeedsNumber', '[description]'],
      'IF(1, 2, 3)': ['formulaNeedsCondition', '1'],
      'IF(TRUE, 2, "x")': ['formulaNeedsNumber', '"x"'],
      'NOT()': ['formulaTooFewArguments', 'NOT()'],
      '[Duty paid INR] + [valueUsd]': ['formulaMixesUnits', '[Duty paid INR] + [valueUsd]'],
      '[value] - [duty]': ['formulaMixesUnits', '[value] - [duty]'],
      'SUM([Value INR]) > SUM([duty])': ['formulaMixesUnits', 'SUM([Value INR]) > SUM([duty])'],
      '[valueUsd] / [total]': ['formulaOutsideSum', '[valueUsd]'],
      'SUM([total])': ['formulaSumInSum', '[total]'],
      'REGEXEXTRACT([hs], "(?=a)")': ['formulaBadPattern', '"(?=a)"'],
      '[date] > "31/01/2024"': ['formulaNeedsDate', '"31/01/2024"'],
      '[x] + 1': ['fieldCircle', '[x]'],
    };
    for (const [formula, expected] of Object.entries(mistakes)) {
      const { code, params } = await add('x', formula).catch((error) => error);
      expect([code, formula.slice(params?.from, params?.to)], formula).toEqual(expected);
    }
  });

  it('round and compare decimal fractions as a spreadsheet does', async () => {
    const { add, valuesOf } = await withFile(SHIPMENTS);
    await add(
      'x',
      'ROUND(1.005, 2) & " " & ROUND(-8.575, 2) & " " & (0.1 + 0.2 = 0.3) & " " & (1.1 * 3 > 3.3) & " " & (1e-20 > 0)',
    );
    expect((await valuesOf('x'))[0]).toBe('1.01 -8.58 TRUE FALSE TRUE');
  });

  it('compare a country with any of its names', async () => {
    const { add, valuesOf } = await withFile(SHIPMENTS);
    await add('x', 'IF([partner] = "China", 1, IF(AND("jp" = [partner], [date] < "2025"), 2))');
    expect(await valuesOf('x')).toEqual([1, 1, 2, null]);
  });

  it('know units: they convert, and add no mixed ones', async () => {
    const { add, figureOf, valuesOf } = await withFile(SHIPMENTS);
    expect((await add('landed', '[value] + [Duty paid INR]')).unit).toBe('INR');
    expect((await add('each', 'SUM(USD([landed])) / SUM([weightKg])')).unit).toBe('USD/kg');
    expect(await valuesOf('landed')).toEqual([10_400, 20_500, null, 59_500]);
    expect((await figureOf('each')).value).toBe(24);
    expect(await figureOf('quantity')).toMatchObject({ value: null, mixed: true });
    expect((await figureOf('quantity', { include: { unit: ['kg'] } })).value).toBe(45);
  });

  it('serve as the basis of a price, in filters, and in every subtotal of a pivot', async () => {
    const { add, query, reader } = await withFile(SHIPMENTS);
    await add('pieces', PIECES);
    await add('perPiece', 'SUM([landedCost]) / SUM([pieces])');
    expect((await query({ priceBasis: '[pieces]' })).total).toMatchObject({ price: 1.2, priceCoverage: 0.9 });
    expect(
      (await query({ filter: { ranges: { '[pieces]': { min: 60 } }, exclude: { '[pieces]': ['600.0'] } } })).total
        .valueUsd,
    ).toBe(600);
    const inOrder = await query({ by: ['[pieces]'], sort: { by: 'key', direction: 'asc' } });
    expect(inOrder.rows.map(({ keys }) => keys[0])).toEqual(['50', '100', '600', null]);

    const request = pivotRequestSchema.parse({
      layout: { down: ['partner', '[Tax no]'], values: [{ measure: '[perPiece]', as: 'amount' }] },
    });
    const { rows, cells } = await runPivot(await reader(request), request);
    expect(Object.fromEntries(cells.map(({ row, values }) => [rows[row].join(), values[0]]))).toEqual({
      'JP,0999': 7,
      'JP,0777': null,
      JP: 7,
      'CN,0301': expect.closeTo(380 / 650),
      CN: expect.closeTo(380 / 650),
      '': 1.44,
    });
  });

  it('work up to their limits, and are refused past them', async () => {
    const { add, valuesOf } = await withFile(SHIPMENTS);
    await add('deep', `${'(1 / '.repeat(60)}[valueUsd]${')'.repeat(60)}`);
    expect(await valuesOf('deep')).toEqual([100, 200, 100, 600].map((value) => expect.closeTo(value)));
    await expect(add('deeper', `${'-'.repeat(10)}[deep]`)).rejects.toMatchObject({ code: 'formulaTooDeep' });
    await expect(add('long', '1+'.repeat(2000) + '1')).rejects.toMatchObject({ code: 'formulaTooLong' });
    await add('wide', Array(20).fill('[description]').join('&'));
    await expect(add('wider', Array(20).fill('[wide]').join('&'))).rejects.toMatchObject({ code: 'formulaTooLarge' });
    await add('twice0', '[valueUsd]');
    const doubling = async (step) =>
      add(
        `twice${step}`,
        Array(8)
          .fill(`[twice${step - 1}]`)
          .join('+'),
      ).then(() => doubling(step + 1));
    await expect(doubling(1)).rejects.toMatchObject({ code: 'formulaTooLarge' });
  });
});

describe('rules and look-ups', () => {
  const tableOf = ({ tempDir }, content) =>
    readPlainTable({ tempDir }, { key: 'a', name: 'a.csv', path: writeFiles(content)[0] });

  it('give the label of the first rule that holds, to later imports too', async () => {
    const { workspace, add, run, valuesOf } = await withFile(SHIPMENTS);
    const rules = rulesOfTable(
      await tableOf(workspace, lines('Label;Words', 'Steel boxes;box steel', "Men's;BOX", 'Steel;steel')),
    );
    await add('kind', { kind: 'rules', rules });
    await add('pieces', PIECES);
    await add('size', {
      kind: 'rules',
      rules: [
        { label: 'Many', filter: { ranges: { '[pieces]': { min: 100 } }, include: { partner: ['JP'] } } },
        { label: 'Of steel', filter: { include: { '[kind]': ['Steel'] } } },
        { label: 'Other' },
      ],
    });
    await run(lines(SHIPMENTS[0], '2025-04-01,Bolt Co,Japan,732393,steelbox,7,PCS,8200,100,1,0777'), { set });
    expect(await valuesOf('kind')).toEqual(['Steel boxes', 'Steel', null, "Men's", 'Steel boxes']);
    expect(await valuesOf('size')).toEqual(['Other', 'Of steel', 'Other', 'Many', 'Other']);
  });

  it('match keys as names match, and never multiply a record', async () => {
    const { workspace, add, valuesOf, query } = await withFile(SHIPMENTS);
    const lookup = async (name, on, ...rows) => add(name, lookupOfTable(await tableOf(workspace, lines(...rows)), on));
    await lookup('manager', 'importer', 'Company,Manager', 'acme ltd,Ana', 'ACME-LTD,Ana', 'Nobody,Bo');
    expect(await valuesOf('manager')).toEqual(['Ana', 'Ana', null, null]);
    await addMerges(workspace, 'company', [{ relation: 'same', target: 'Acme Trading', names: ['Acme Ltd'] }]);
    expect(await valuesOf('manager')).toEqual(['Ana', 'Ana', null, 'Ana']);

    await lookup('region', 'partner', 'Country,Region', '中国,North', 'Japan,East');
    expect((await lookup('fee', 'hs', 'Code;Fee EUR', '90111;1.200', '7323.93;0,5')).unit).toBe('EUR');
    await lookup('team', 'manager', 'Manager,Team', 'ANA,007');
    expect(await Promise.all(['region', 'fee', 'team'].map(valuesOf))).toEqual([
      ['North', 'North', 'East', 'East'],
      [1200, 0.5, 0.5, null],
      ['007', '007', null, '007'],
    ]);
    const { rows, total } = await query({
      by: ['[region]', '[team]'],
      measures: ['[fee]'],
      filter: { exclude: { '[team]': ['x'] } },
    });
    expect([
      total.records,
      rows.map(({ keys, figures }) => [...keys, figures.valueUsd, figures.measures['[fee]'].value]),
    ]).toEqual([
      4,
      [
        ['East', '007', 600, null],
        ['North', '007', 300, 1200.5],
        ['East', null, 100, 0.5],
      ],
    ]);

    await expect(lookup('twice', 'importer', 'Company,Manager', 'Acme Ltd,Ana', 'ACME LTD.,Bo')).rejects.toMatchObject({
      code: 'lookupKeyTwice',
      params: { first: 'Ana', second: 'Bo' },
    });
  });

  it('keep a decimal mark in a key, give a long code its zero back, and read percentages', async () => {
    const { workspace, add, valuesOf } = await withFile([
      'Date,Importer,HS code,Description,Value USD',
      '2024-01-05,A,0901110010,"1,5 L",1',
      '2024-01-05,B,0902100000,15l,1',
      '2024-01-05,C,0903000000,1.5-l,1',
    ]);
    const lookup = async (name, on, ...rows) => add(name, lookupOfTable(await tableOf(workspace, lines(...rows)), on));
    await lookup('size', 'description', 'Size,Kind', '1.5L,Bottle', '15L,Keg');
    await lookup('rate', 'hs', 'Code,Rate', '901110010,7.5%', '0902.10.0000,10%', '903000000,#N/A');
    expect([await valuesOf('size'), await valuesOf('rate')]).toEqual([
      ['Bottle', 'Keg', 'Bottle'],
      [7.5, 10, null],
    ]);
  });

  it('give the first rule that holds, wherever it stands among many', async () => {
    const descriptions = ['Box (1.5L) a|b', 'ÇELİK şişe', '不锈钢保温杯', 'Стальная коробка', 'steel pan', 'other'];
    const { add, valuesOf } = await withFile([
      'Date,HS code,Description,Value USD',
      ...descriptions.map((description) => `2024-01-05,732393,${description},1`),
    ]);
    const idle = (count) => Array.from({ length: count }, (_, place) => `unseen${place}`);
    const wanted = ['(1.5l) A|B', 'çelİk', '保温', 'КОРОБКА', 'PAN eel', 'steel', ''];
    for (const gap of [0, 4, 24, 30]) {
      const rules = wanted
        .flatMap((words) => [...idle(gap), words])
        .map((words) => ({ words, label: words || 'rest' }));
      await add(`kind${gap}`, { kind: 'rules', rules });
      expect((await valuesOf(`kind${gap}`)).toSorted()).toEqual([...wanted.slice(0, 5), 'rest'].toSorted());
    }
  });

  it('take 2,000 rules and 100,000 keys', async () => {
    const { add, valuesOf } = await withFile(SHIPMENTS);
    const rules = Array.from({ length: 2000 }, (_, place) => ({ words: `qty:${2599 - place}`, label: `L'${place}` }));
    await add('kind', { kind: 'rules', rules });
    await add('rank', {
      kind: 'lookup',
      on: 'Tax no',
      rows: Array.from({ length: 100_000 }, (_, place) => [`0${place}`, place]),
    });
    expect([await valuesOf('kind'), await valuesOf('rank')]).toEqual([
      ["L'1999", null, null, null],
      [301, 301, 777, 999],
    ]);
  });
});
