import { DuckDBInstance } from '@duckdb/node-api';
import * as fc from 'fast-check';
import { afterAll, describe, expect, it } from 'vitest';
import { compileFormula, parseFormula, valueOf } from '../../../engine/formula/index.ts';
import { sql } from '../../../engine/sql/index.ts';
import { learnFormula, markedIn, withExample } from './extraction.ts';

const duck = await DuckDBInstance.create(':memory:', { threads: '1' });
const connection = await duck.connect();
afterAll(() => duck.closeSync());

/** As the engine works it out, with RE2. */
async function resultsOf(formula: string, texts: string[]) {
  const compiled = compileFormula(parseFormula(formula), { find: () => valueOf('text', sql`text`) });
  const rows = sql.rows(
    texts.map((text, place) => ({ text, place })),
    { text: 'VARCHAR', place: 'INTEGER' },
  );
  const query = sql`SELECT ${compiled.sql} FROM (${rows}) ORDER BY place`;
  return (await connection.runAndReadAll(query.text, query.values)).getRowsJS().flat();
}

/** The mark stands between « and ». */
const example = (marked: string) => ({
  text: marked.replace(/[«»]/g, ''),
  from: marked.indexOf('«'),
  to: marked.indexOf('»') - 1,
});
const learnt = (...marked: string[]) => learnFormula(marked.map(example), '[description]');

async function expectResults(formula: string, expected: Record<string, unknown>) {
  const texts = Object.keys(expected);
  const results = await resultsOf(formula, texts);
  const tidy = (value) => (typeof value === 'number' ? Number(value.toPrecision(12)) : value);
  expect(Object.fromEntries(texts.map((text, place) => [text, tidy(results[place])])), formula).toEqual(expected);
}

describe('one example', () => {
  it('makes a formula that can be read', () => {
    expect(learnt('OAK TRAY (QTY:«600» PCS/USD 2.03)')).toBe(
      String.raw`NUMBER(REGEXEXTRACT([description], "(?i)\bQTY[\s:.=-]*(\d+(?:[.,]\d+)*)\s*PCS?\b"))`,
    );
  });

  it.each([
    [
      'OAK TRAY (QTY:«600» PCS/USD 2.03)',
      {
        'Lamp, qty 1,250pcs': 1250,
        'MUG 2PCS SET (QTY - 48 PC)': 48,
        'Qty.: 1,20,000 Pcs': 120000,
        'QTY=7.5 PCS': 7.5,
        'RICE QTY: 900 KGS': null,
        'BOWL 6 PCS': null,
      },
    ],
    ['Olive oil «750»ml, glass', { 'SHAMPOO 1,000 ML': 1000, '6x330ml cans': 330, 'Syrup 2,5 ml': 2.5, '5 MLX': null }],
    ['Motor «220»V 50Hz', { 'pump 12 v dc': 12, '3 valves': null }],
    ['Cotton «95»% spandex 5%', { 'wool 80 %': 80, '棉62.5％': 62.5 }],
    ['Schrauben, Menge: «1.200,5» kg', { 'MENGE 80,25 KG': 80.25, 'Menge: 3 Stück': null }],
    ['Vis, quantité: «12 000» pcs', { 'QUANTITé 1 500 pcs': 1500, 'Quantité: 40 pcs': 40 }],
    ['Freezer temp: «-18» °C', { 'TEMP: -25°C': -25, 'temp 4 °C': 4 }],
    ['不锈钢碗 数量：«600»个 单价2.03', { '玻璃杯数量:1,200个': 1200, '数量 35 个': 35, '数量不详，每箱5个': null }],
    ['矿泉水«550»毫升装', { '酱油 1.5 毫升': 1.5, 钢板3毫米: null }],
    ['«TH5170» CUTLERY HOLDER', { 'BASKET am-967': 'am-967', 'STAND (RYX-02-020)': 'RYX-02-020', 'PAN 24': null }],
    ['Drill, brand: «Acme Tools», blue', { 'BRAND : Bolt ; red': 'Bolt', 'saw brand=Nord & Süd': 'Nord & Süd' }],
    ['手机|品牌:«华为»|型号:P60', { '平板|品牌：小米 Pad|型号:6': '小米 Pad', '耳机|品牌:|型号:1': null }],
    ['0|2|餐桌用|«不锈钢»|无牌', { '1|0|厨房用| 铸铁 |双喜': '铸铁', '1|0': null }],
    ['Bearing («06203») sealed', { 'BUSH (00417)': '00417', 'BUSH 12': null }],
  ])('generalises %s', (marked, expected) => expectResults(learnt(marked), expected));
});

describe('further examples', () => {
  it('add their labels and units to one pattern', async () => {
    const formula = learnt('TRAY (QTY:«600» PCS)', 'HOOK 3 PCS SET (TOTAL «68,760» SETS)');
    expect(formula).not.toContain('COALESCE');
    await expectResults(formula, { 'qty 5 set': 5, 'total: 9 pcs': 9, 'TOTAL 12 KGS': null });
  });

  it('come after the surer pattern where one cannot do', () =>
    expectResults(learnt('BOWL «24» PCS', 'TRAY (QTY:«600» PCS)'), {
      'MUG 2PCS SET (QTY 500 PCS)': 500,
      'JAR 8 PCS': 8,
    }));

  it('drop a neighbour that was there by chance', () =>
    expectResults(learnt('Apples class «1» from Chile', 'Pears class «2» loose'), { 'Plums CLASS 3': 3 }));

  it('correct a wrong value, and keep the right ones', () =>
    expectResults(learnt('BOWL «24» PCS', 'MUG 2 PCS SET, «300» PCS'), {
      'JAR 8 PCS': 8,
      'CUP 6 PCS SET, 1,000 PCS': 1000,
    }));

  it('make a text if one of them is no number', () =>
    expectResults(learnt('BOX MODEL: «6527»', 'PAN MODEL: «KW-830»'), { 'model 88': '88', 'MODEL AB12': 'AB12' }));

  it('replace the mark in the same text, and are trimmed', () => {
    const examples = ['A «1» B 22 C', 'A 1 B« 22 »C', 'A« »1'].map(example).reduce(withExample, []);
    expect(examples).toEqual([example('A 1 B «22» C')]);
  });

  it('are always reproduced', async () => {
    const pieces = [
      'QTY',
      'qty',
      'PCS',
      'x',
      'é',
      'ß',
      '数量',
      '个',
      '钢',
      '😀',
      '6',
      '60',
      '0',
      '６',
      ' ',
      ' ',
      '\u3000',
      '\n',
    ];
    const part = fc.string({ unit: fc.constantFrom(...pieces, ...String.raw`.,:-/\()[]|^$*"%`), maxLength: 6 });
    const figure = fc.nat(2000).map(String);
    const marks = (marked) => fc.array(fc.tuple(part, marked, part), { minLength: 1, maxLength: 5 });
    await fc.assert(
      fc.asyncProperty(fc.oneof(marks(part), marks(figure)), async (parts) => {
        const examples = parts
          .map(([before, mark, after]) => example(`${before}«${mark}»${after}`))
          .reduce(withExample, []);
        fc.pre(examples.length > 0);
        const formula = learnFormula(examples, '[description]');
        const results = await resultsOf(
          formula,
          examples.map(({ text }) => text),
        );
        const marked = examples.map(markedIn);
        const spaced = (texts) => texts.map((text) => text?.replace(/\s+/g, ' ').trim());
        if (!formula.includes('NUMBER(')) expect(spaced(results), formula).toEqual(spaced(marked));
        else expect(results, formula).toEqual(await resultsOf('NUMBER([description])', marked));
        expect(results).not.toContain(null);
      }),
      { numRuns: 60 },
    );
  });
});

describe('the ready ones', () => {
  it('are refined by examples', async () => {
    const refined = (name, marked) => learnFormula([example(marked)], '[description]', name);
    await expectResults(refined('count', 'TILES «40» SLABS'), { '12 slabs': 12, 'QTY 5 PCS': 5 });
    await expectResults(refined('model', 'BOX («6587»)'), { 'PAN (12)': '12', 'pan ab-3': 'AB-3' });
  });

  it.each([
    [
      'count',
      {
        'SPONGE 2PCS SET (QTY: 3,360 SETS)': 3360,
        'Forks, 480 pieces': 480,
        'TOTAL 61200 NOS': 61200,
        '陶瓷碗 共600个': 600,
        'HOOK 3 PCS SET (TOTAL NET WT.220 KGS)': null,
        'CUPS 24 PCS/CTN': null,
        电池4个装: null,
      },
    ],
    [
      'volume',
      { 'FLASK 750ML': 750, '1.5 Litres': 1500, '6x33cl': 330, 酱油2升: 2000, 'JUG AB-12L': null, '2 LIDS': null },
    ],
    ['length', { 'PIPE 12 mm': 12, 'pan-28CM': 280, 'Cable 1,5 m': 1500, 电视55英寸: 1397, 'S304M 750ML': null }],
    [
      'weight',
      {
        'NET WT.68.16 KGS': 68.16,
        'Tea 250g': 0.25,
        大米5公斤: 5,
        盐500克: 0.5,
        '2 LBS': 0.90718474,
        '4 GLASSES': null,
      },
    ],
    ['percentage', { 'COTTON 95% SPANDEX 5%': 95, '纯度99.9％': 99.9, 'fat 3,5 pct': 3.5, '100 PCS': null }],
    [
      'model',
      {
        'Kettle am-967 (QTY-600 PCS)': 'AM-967',
        'KETTLE X1 MODEL NO. 8001-2': '8001-2',
        '手机 型号：P60': 'P60',
        'KETTLE 750ML (QTY-600 PCS USD1.10)': null,
      },
    ],
  ] as const)('find a %s', (name, expected) => expectResults(learnFormula([], '[description]', name), expected));
});
