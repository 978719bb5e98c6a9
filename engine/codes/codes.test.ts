import { existsSync, readFileSync } from 'node:fs';
import { describe, expect, it } from 'vitest';
import { CODE_LABELS, codeName, namedKey } from '../../contract/trade/code-names.ts';
import { findCodes, linkedGroup } from './index.ts';

const REFERENCE = '../shared/sources/reference';
const LISTS = ['hs2012_names_comtrade_H4', 'hs2017_names_comtrade_H5', 'hs2022_names_comtrade_H6', 'hs2022_names_pddl'];

const codesFor = (text, official = undefined) => findCodes(text, official).map(({ code }) => code);

describe('labels', () => {
  it.skipIf(!existsSync(REFERENCE))('name every chapter and heading of the reference lists, and no other code', () => {
    const listed = LISTS.flatMap((name) =>
      readFileSync(`${REFERENCE}/${name}.csv`, 'utf8').match(/(?<=^([IVX]+,)?)\d{2,6}(?=,)/gm),
    );
    const wanted = new Set(listed.filter(({ length }) => length <= 4));
    expect(wanted.size).toBe(1332);
    expect([...wanted].filter((code) => !CODE_LABELS.has(code))).toEqual([]);
    const known = new Set(listed);
    // Chapter 98 is each country's own.
    expect([...CODE_LABELS.keys()].filter((code) => !known.has(code))).toEqual(['98']);
  });

  it('are short, and in both languages', () => {
    expect(CODE_LABELS.size).toBeGreaterThan(1332);
    const faulty = [...CODE_LABELS].filter(
      ([, { en, zh }]) => !/^[ -~àâçéêè]{3,52}$/.test(en) || !/\p{Script=Han}/u.test(zh) || zh.length > 22,
    );
    expect(faulty).toEqual([]);
  });

  it("give way to the data's own name, unless that is legal text, mixed, or in the other language", () => {
    expect(codeName('0901', 'Green coffee', 'en')).toBe('Green coffee');
    expect(codeName('0901', 'Green coffee', 'zh')).toBe('咖啡');
    expect(codeName('0901', 'Green coffee, …', 'en')).toBe('Coffee');
    expect(codeName('0902', 'Tea; whether or not flavoured', 'en')).toBe('Tea');
    expect(codeName('09024000', 'Assam', 'zh')).toBe('Assam');
    expect(namedKey('hs', '09024000', null, 'en')).toBe('09024000 Tea');
    expect([namedKey('product', '0901', null, 'en'), namedKey('hs', 'Rest', null, 'en')]).toEqual(['0901', 'Rest']);
  });
});

describe('search', () => {
  it.each(
    Object.entries({
      '0901': [
        'coffee',
        'Coffees',
        '咖啡',
        'coff',
        'organic coffee beans',
        '德国咖啡',
        '09.01',
        'HS 0901',
        'ＣＯＦＦＥＥ',
      ],
      '0702': ['tomato', 'tomatoes', '西红柿', '番茄'],
      '0804': ['mango', 'avocados', '芒果'],
      '2204': ['wine', 'wines', '葡萄酒', '紅酒'],
      '4011': ['tires', 'tyre', '輪胎'],
      '7601': ['aluminum'],
      '8471': ['laptop', 'laptops', '笔记本电脑', '電腦'],
      '8507': ['battery', 'lithium batteries', '鋰電池'],
      '8516': ['coffee machine', '咖啡机'],
      '8517': ['phones', 'smartphone', 'mobile phone', '手機'],
      '8541': ['solar panel', '光伏'],
      '8542': ['chips', 'semiconductor', '芯片'],
      '8703': ['car', 'cars', '汽車'],
      '9004': ['glasses'],
      '9503': ['toy', 'toys', '玩具'],
      '64': ['shoe', 'shoes'],
      '70': ['glass'],
    }).flatMap(([code, texts]) => texts.map((text) => [text, code])),
  )('finds %s first as %s', (text, code) => expect(codesFor(text)[0]).toBe(code));

  it('puts the goods before what is made from them or for them', () => {
    const found = codesFor('coffee');
    expect(found).toEqual(expect.arrayContaining(['2101', '8516']));
    expect(found.indexOf('2101')).toBeLessThan(found.indexOf('8516'));
  });

  it('finds nothing for nonsense, and official names after ours', () => {
    expect(['zzqx', '', ' ', '.*', '%', '0000', 'and'].flatMap((text) => codesFor(text))).toEqual([]);
    const official = new Map([['090220', 'Tea, green; in packings exceeding 3kg']]);
    expect(codesFor('green tea', official)).toEqual(['0902', '090220']);
    expect(findCodes('09022000', official)[0].name.en).toBe('Tea, green; in packings exceeding 3kg');
  });
});

describe('groups', () => {
  const link = (revision, older, newer) => ({ revision, older, newer });
  const waste = Array.from({ length: 60 }, (_, index) => link(2022, String(850000 + index), '854999'));
  const links = [
    ...[link(2022, '851712', '851713'), link(2022, '851712', '851714'), link(2017, '852500', '851712')],
    ...[link(2022, '851712', '854999'), ...waste],
  ];

  it('follow links both ways, but not through a catch-all', () => {
    expect(linkedGroup(links, ['851713'])).toEqual({
      codes: ['851712', '851713', '851714', '852500'],
      added: ['851712', '851714', '852500'],
      revisions: [2017, 2022],
      leaksTo: ['854999'],
      catchAlls: [],
    });
    expect(linkedGroup(links, ['8549'])).toMatchObject({ added: [], catchAlls: ['854999'] });
  });

  it('follow only the revisions that are crossed, and widen a tariff line only if it was renumbered', () => {
    const since2017 = (revision) => revision > 2017;
    expect(linkedGroup(links, ['8517'], since2017).added).toEqual([]);
    expect(linkedGroup(links, ['85171300', '09011100'], since2017).codes).toEqual([
      '09011100',
      '851712',
      '851713',
      '851714',
    ]);
  });
});
