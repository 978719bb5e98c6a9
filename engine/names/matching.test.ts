import { describe, expect, it } from 'vitest';
import { isSure } from '../../contract/data/names/index.ts';
import { matchCountries } from './countries.ts';
import { matchNames } from './match-names.ts';
import { generateSpellings, score } from './testing/spellings.ts';

/** The first name has the most records. */
const known = (names) => names.map((name, index) => ({ key: name, spellings: [name], records: index === 0 ? 20 : 1 }));
const namesIn = (matches) => matches.map(({ members }) => members.map(({ spellings }) => spellings[0]));
const groupsOf = async (names, kind = 'company') =>
  namesIn(await matchNames(kind, known(names))).map((group) => group.sort());

describe('company names', () => {
  it.each([
    ['ACME CO., LTD.', 'Acme Company Limited', 'Acme', 'The Acme Co', 'M/s. Acme (P) Ltd'],
    ['Müller & Söhne GmbH & Co. KG', 'MUELLER UND SOEHNE GMBH', 'Muller u. Sohne'],
    ['Compañía Química Peña S.A. de C.V.', 'CIA QUIMICA PENA SA', 'Quimica Peña, Sociedad Anónima'],
    ['Souza Indústria e Comércio Ltda - ME', 'SOUZA IND. E COM. LTDA', 'Souza Industria & Comercio'],
    ['PT. Sinar Maju Tbk', 'Sinar Maju, PT', 'SINAR MAJU'],
    ['ООО «Ромашка»', 'OOO Romashka', 'Romashka LLC'],
    ['Công ty TNHH MTV Hải Đăng', 'CTY TNHH HAI DANG', 'Hai Dang Co., Ltd'],
    ['Yıldız Tekstil Sanayi ve Ticaret A.Ş.', 'YILDIZ TEKSTIL SAN. VE TIC. AS', 'Yildiz Tekstil A.S.'],
    ['深圳市华澜贸易有限公司', '深圳华澜贸易有限责任公司', '深圳華瀾貿易', '深圳华澜贸易（有限合伙）'],
    ['齐鲁滤芯橱柜有限公司', '齊魯濾芯櫥櫃有限公司'],
    ['株式会社サクラ', 'サクラ株式会社', '㈱サクラ'],
    ['บริษัท สยามข้าว จำกัด', 'สยามข้าว'],
    ['Orion International Manufacturing Inc.', "ORION INT'L MFG. CORP", 'Orion Intl Manufacturing'],
    ['International Orion Traders', 'Intl. Orion Traders Ltd'],
    ['Norvik Shipping AS', 'Norvik Shpg A/S', 'Norvik Shiping'],
    ['Polmak Sp. z o.o.', 'POLMAK SPÓŁKA Z OGRANICZONĄ ODPOWIEDZIALNOŚCIĄ'],
  ])('joins the spellings of %s', async (...names) => {
    expect(await groupsOf(names)).toEqual([names.toSorted()]);
  });

  it.each([
    ['Acme Chemicals Ltd', 'Acme Textiles Ltd', 'Acme Ltd', 'Acme Holdings Ltd', 'Acme Group'],
    ['Acme Mill No. 1', 'Acme Mill No. 2', 'Acme Mill II', 'Acme Mill III', 'Acme Mill'],
    ['Acme (Shanghai) Co., Ltd.', 'Acme (Shenzhen) Co., Ltd.', 'Acme North Ltd', 'Acme South Ltd'],
    ['Acme Electric Co', 'Acme Electronics Co', 'Acme Elec. Co'],
    ['Acme Import Ltd', 'Acme Export Ltd', 'Acme Import & Export Ltd'],
    ['Marlin Foods', 'Merlin Foods', 'Marlin Goods', 'Marlin Woods'],
    ['Blue Sea Ltd', 'Blue Seafood Ltd', 'Acme Printing', 'Acme Painting', 'Zenith Painting', 'Orion Painting'],
    ['AB Marine Ltd', 'SA Marine', 'CV Marine', 'Marine Ltd'],
    [
      '上海华澜化工有限公司',
      '上海华澜纺织有限公司',
      '宁波华澜化工有限公司',
      '上海华澜化工有限公司宁波分公司',
      '上海华澜化工集团',
    ],
    ['Co., Ltd.', 'S.A.', '有限公司', '&'],
  ])('keeps %s apart from its near-misses', async (...names) => {
    expect(await groupsOf(names)).toEqual([]);
  });

  it('says how the spellings differ, and asks for a check of slips and unlike forms', async () => {
    const reasonsOf = async (...names) => (await matchNames('company', known(names)))[0].reasons;
    expect(await reasonsOf('Peña & Hijos S.A.', 'Pena y Hijos')).toEqual(['legalForm', 'accents', 'wording']);
    expect(isSure(await reasonsOf('Acme Mfg. Ltd', 'Acme Manufacturing Limited'))).toBe(true);
    expect(await reasonsOf('Acme GmbH', 'Acme Inc.')).toEqual(['otherForms']);
    expect(await reasonsOf('Acme Chemicals', 'Acme Chemcials')).toEqual(['slip']);
  });

  it('are matched with a precision of 98% and a recall of 90% among generated spellings', async () => {
    const spellings = generateSpellings(8000, 1);
    const names = spellings.map(({ key, name, records }) => ({ key, spellings: [name], records }));
    const { precision, recall } = score(spellings, namesIn(await matchNames('company', names)));
    expect(precision).toBeGreaterThanOrEqual(0.98);
    expect(recall).toBeGreaterThanOrEqual(0.9);
  });
});

describe('other names', () => {
  it('join a port with and without the word for it, and never two of one name', async () => {
    const ports = [
      'Santos',
      'Porto de Santos',
      'SANTOS, BRAZIL',
      '宁波',
      '宁波港',
      'St. Petersburg',
      'Saint Petersburg Port',
    ];
    const apart = [
      'Portland',
      'Portland, OR',
      'Portland, ME',
      'Frankfurt',
      'Frankfurt (Oder)',
      'Port Elizabeth',
      'Elizabeth',
      '香港',
      '香',
    ];
    expect((await groupsOf([...ports, ...apart], 'place')).sort()).toEqual([
      ['Porto de Santos', 'SANTOS, BRAZIL', 'Santos'],
      ['Saint Petersburg Port', 'St. Petersburg'],
      ['宁波', '宁波港'],
    ]);
  });

  it('lead a misspelt country to the one that it can mean', () => {
    const unknown = known(['Phillipines', 'Germny', 'Columbia', 'Irak n', 'Austrlia', 'Other Asia, nes']);
    expect(namesIn(matchCountries(unknown, []))).toEqual([
      ['PH', 'Phillipines'],
      ['DE', 'Germny'],
      ['CO', 'Columbia'],
    ]);
  });
});
