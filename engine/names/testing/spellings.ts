import { Random } from '../../sample/random.ts';
import { nameKey } from '../../store/index.ts';

/*
 * Fictional companies, each in one or more spellings, and beside many of them a near-miss that is another company. Some
 * spellings are ones that the matcher cannot join, such as a name cut short or a wrong letter in the brand.
 */

const list = (text) => text.split('|');
const STARTS = 'b br c ch d dr f g gr h j k l m n p pr qu r s st t tr v w z'.split(' ');
const VOWELS = 'a e i o u a e o'.split(' ');
const ENDS = 'n r l s x nd rt m k th'.split(' ');
const HAN = [...'澜岚骐瀚珩翊晟璟昀砚笙屿衡棠岑溯霁澄朔汀磐翎樾鹤舟禾川岳锦辰华东龙兴达丰宝鸿荣远'];
const TRADITIONAL = {
  华: '華',
  东: '東',
  龙: '龍',
  兴: '興',
  达: '達',
  丰: '豐',
  宝: '寶',
  贸: '貿',
  电: '電',
  进: '進',
  纺: '紡',
  织: '織',
  机: '機',
};

/** Of each trade and form, the first spelling is the usual one. */
const LANGUAGES = [
  {
    trades: [
      'Chemicals|Chemical|Chem.',
      'Textiles|Textile|Tex.',
      'Trading|Trdg',
      "International|Intl|Int'l",
      'Manufacturing|Mfg.',
      'Industries|Inds.|Ind.',
      'Import & Export|Import and Export|Imp. & Exp.',
      'Electronics',
      'Electric',
      'Foods',
      'Steel',
      'Shipping|Shpg',
      'Engineering|Engg.',
      '& Sons|and Sons',
      'Brothers|Bros.',
      'Holdings',
      'Group',
    ],
    forms: [
      'Co., Ltd.|Company Limited|CO LTD|Limited',
      'Inc.|Incorporated',
      'Corp.|Corporation',
      'LLC|L.L.C.',
      'Pvt. Ltd.|Private Limited|(P) Ltd',
      'Pte. Ltd.|Pte Limited',
      'Sdn. Bhd.|Sendirian Berhad',
      'Pty Ltd|Pty. Limited',
    ],
    places: list('Asia|Europe|(India)|(Thailand)|North|South|USA|UK'),
  },
  {
    trades: [
      'Química',
      'Alimentos',
      'Comercial|Coml.',
      'Exportación',
      'Hermanos|Hnos.',
      'e Hijos|& Hijos',
      'Indústria e Comércio|Industria & Comercio|Ind. e Com.',
      'Logística',
    ],
    forms: [
      'S.A.|Sociedad Anónima|SA',
      'S.A. de C.V.|SA de CV|S.A.',
      'Ltda.|Limitada',
      'S.L.|Sociedad Limitada',
      'S.A.C.',
      'y Cía. Ltda.|& Cia Ltda',
    ],
    places: list('del Norte|del Sur|do Brasil|de México|Perú'),
    accents: { a: 'á', e: 'é', o: 'ó', n: 'ñ' },
  },
  {
    trades: ['Maschinenbau', 'Chemie', '& Söhne|und Söhne|u. Söhne', 'Handel', 'Stahl', 'Getränke'],
    forms: [
      'GmbH|G.m.b.H.|Gesellschaft mit beschränkter Haftung',
      'AG|Aktiengesellschaft',
      'GmbH & Co. KG|GmbH und Co KG',
      'B.V.|BV',
      'S.p.A.|Società per Azioni',
      'SARL|S.à r.l.',
      'Sp. z o.o.|Spółka z o.o.',
    ],
    places: list('Nord|Süd|Austria|Hamburg|Bremen'),
    accents: { a: 'ä', o: 'ö', u: 'ü' },
  },
  {
    trades: ['Jaya', 'Makmur', 'Sentosa', 'Agro', 'Kimia', 'Torg', 'Snab'],
    forms: [
      'PT ~|PT. ~|~, PT|PT ~ Tbk',
      'CV ~|CV. ~|~ CV',
      'OOO ~|OOO "~"|~ LLC|LLC ~',
      'Công ty TNHH ~|CTY TNHH ~|~ Co., Ltd.',
      '~ A.Ş.|~ Anonim Şirketi',
    ],
    places: list('Utara|Selatan|Sibir|Ural'),
  },
  {
    isChinese: true,
    trades: ['化工', '纺织', '贸易', '进出口', '电子', '机械', '食品'],
    forms: ['有限公司|有限责任公司|公司', '股份有限公司|股份公司'],
    places: list('上海|深圳|宁波|青岛|天津|广州'),
  },
];

const plain = (text) => text.normalize('NFD').replace(/\p{M}/gu, '');

function inventBrand(random, { isChinese, accents }) {
  if (isChinese) return [0, 1, 2].map(() => random.pick(HAN)).join('');
  const syllables = Array.from({ length: 2 + random.below(2) }, () => random.pick(STARTS) + random.pick(VOWELS));
  const word = syllables.join('') + random.pick(ENDS);
  const marked =
    accents && random.chance(0.5) ? word.replace(/(?<=.)[aeoun]/, (letter) => accents[letter] ?? letter) : word;
  return marked[0].toUpperCase() + marked.slice(1);
}

function nearMiss(random, company) {
  const { language, brand } = company;
  const way = random.below(4);
  if (way === 0) return { ...company, trade: random.pick(language.trades) };
  if (way === 1) return { ...company, place: random.pick(language.places) };
  if (way === 2)
    return {
      ...company,
      number: language.isChinese
        ? random.pick(list('第一|第二|第三'))
        : random.pick(list('No. 1|No. 2|II|III|2000|21')),
    };
  const at = 1 + random.below(brand.length - 1);
  return {
    ...company,
    brand: brand.slice(0, at) + random.pick(language.isChinese ? HAN : VOWELS) + brand.slice(at + 1),
  };
}

function spell(random, { language, brand, trade, place, number, form }, isUsual) {
  const variant = (choices, chance) =>
    !isUsual && random.chance(chance) ? random.pick(list(choices)) : list(choices)[0];
  const sometimes = (chance) => !isUsual && random.chance(chance);
  const legal = sometimes(0.2) ? '' : variant(form, 0.8);
  if (language.isChinese) {
    const name = [place, place && sometimes(0.3) && '市', brand, number, trade, legal].filter(Boolean).join('');
    return sometimes(0.15) ? name.replace(/./g, (letter) => TRADITIONAL[letter] ?? letter) : name;
  }
  const swapped = (word, at) => word.slice(0, at) + word[at + 1] + word[at] + word.slice(at + 2);
  let line = variant(trade, 0.35);
  if (line.length > 6 && sometimes(0.03)) line = swapped(line, 3);
  const own = sometimes(0.01) ? brand.slice(0, -1) + random.pick(ENDS) : brand;
  const core = [own, line, place, number].filter(Boolean).join(' ');
  let name = legal.includes('~') ? legal.replace('~', core) : `${core} ${legal}`.trim();
  if (sometimes(0.4)) name = plain(random.chance(0.3) ? name.replace(/[äöü]/g, (letter) => `${letter}e`) : name);
  if (sometimes(0.01)) name = name.slice(0, 20);
  return sometimes(0.5) ? name.toUpperCase() : name;
}

/** At least `count` names, each with the number of its company. No two share a key, so none is grouped already. */
export function generateSpellings(count, seed) {
  const random = new Random(seed);
  const identities = new Set();
  const names = new Map();
  const add = (company) => {
    const identity = plain([company.brand, company.trade, company.place, company.number].join()).toLowerCase();
    if (identities.has(identity)) return;
    identities.add(identity);
    const spellings = random.chance(0.4) ? 1 : 2 + random.below(4);
    for (let index = 0; index < spellings; index++) {
      const name = spell(random, company, index === 0);
      const key = String(nameKey(name));
      if (!names.has(key))
        names.set(key, { key, name, company: identities.size, records: index === 0 ? 1 + random.below(8) : 1 });
    }
  };
  while (names.size < count) {
    const language = random.pick([LANGUAGES[0], ...LANGUAGES]);
    const place = language.isChinese || random.chance(0.1) ? random.pick(language.places) : undefined;
    const company = {
      language,
      place,
      brand: inventBrand(random, language),
      trade: random.pick(language.trades),
      form: random.pick(language.forms),
    };
    add(company);
    while (random.chance(0.4)) add(nearMiss(random, company));
  }
  return [...names.values()];
}

/** Over pairs of names: the share of those suggested that are one company, and of those that are, the share suggested. */
export function score(spellings, groups) {
  const companyOf = new Map(spellings.map(({ name, company }) => [name, company]));
  const pairs = ({ length }) => (length * (length - 1)) / 2;
  const truePairs = (names) =>
    [...Map.groupBy(names, (name) => companyOf.get(name)).values()].reduce((sum, same) => sum + pairs(same), 0);
  const right = groups.reduce((sum, names) => sum + truePairs(names), 0);
  const suggested = groups.reduce((sum, names) => sum + pairs(names), 0);
  const wanted = truePairs([...companyOf.keys()]);
  return { precision: right / suggested, recall: right / wanted, right, suggested, wanted };
}
