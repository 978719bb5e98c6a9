import { LEGAL_FORMS, PROVINCES } from './places.ts';
import type { Sector } from './products.ts';
import type { Random } from './random.ts';

export interface Company {
  name: string;
  province: string | null;
  /** Picks its usual port. */
  habit: number;
  /** How its prices and shipments compare with the market's. */
  priceFactor: number;
  sizeFactor: number;
}

// Names are put together from syllables, so that they sound like companies and stand for none.
const STARTS =
  'Al Bel Bran Cal Cor Dal Dor El Fal Fen Gal Hal Is Jor Kel Lar Lum Mar Mer Nor Ol Or Pel Quor Ral Sel Tal Tor Ul Val Ver Wen Yar Zel'.split(
    ' ',
  );
const MIDDLES = 'a e i o u an en in or ar el is ov am ed ul'.split(' ');
const ENDS = 'bek dane dor fell gard holt lith mar mere mont nex quin rath rion stead tane thor vane vik wick'.split(
  ' ',
);

const TRADES: Record<Sector, string[]> = {
  food: ['Foods', 'Agro', 'Commodities', 'Harvest', 'Provisions', 'Trading'],
  chemicals: ['Chemicals', 'Crop Science', 'Polymers', 'Ingredients', 'Industries', 'Trading'],
  materials: ['Resources', 'Materials', 'Industrial', 'Mills', 'Commodities', 'Trading'],
  machinery: ['Technologies', 'Components', 'Engineering', 'Electric', 'Systems', 'Industrial'],
  consumer: ['Brands', 'Retail', 'Sourcing', 'Goods', 'Home', 'Trading'],
};

const CHINESE_PROVINCES = '江苏 浙江 广东 山东 上海 福建 河北 安徽 湖北 四川'.split(' ');
const CHINESE_SYLLABLES =
  '澜 岚 骐 瀚 珩 翊 晟 璟 昀 砚 笙 屿 衡 棠 岑 溯 霁 澄 朔 汀 磐 翎 樾 鹤 舟 禾 川 岳 锦 辰'.split(' ');
const CHINESE_TRADES: Record<Sector, string[]> = {
  food: ['粮油', '食品', '农产品', '进出口'],
  chemicals: ['化工', '生物科技', '新材料', '进出口'],
  materials: ['资源', '实业', '材料', '国际贸易'],
  machinery: ['科技', '新能源', '机电', '电子'],
  consumer: ['轻工', '家居', '工贸', '进出口'],
};

function inventName(random: Random, country: string, sector: Sector, provinceIndex: number): string {
  if (country === 'CN') {
    const brand = [0, 1, 2].map(() => random.pick(CHINESE_SYLLABLES)).join('');
    return `${CHINESE_PROVINCES[provinceIndex] ?? ''}${brand}${random.pick(CHINESE_TRADES[sector])}有限公司`;
  }
  const brand = random.pick(STARTS) + random.pick(MIDDLES) + random.pick(ENDS);
  return `${brand} ${random.pick(TRADES[sector])} ${random.pick(LEGAL_FORMS[country] ?? ['Ltd.', 'Co., Ltd.'])}`;
}

/** Invents companies as they are first needed. Rank 0 is the largest of its country in its line of business. */
export class Companies {
  readonly #random: Random;
  readonly #known = new Map<string, Company>();
  readonly #names = new Set<string>();

  constructor(random: Random) {
    this.#random = random;
  }

  get(country: string, sector: Sector, line: string, rank: number): Company {
    const key = `${country}/${line}/${rank}`;
    let company = this.#known.get(key);
    if (!company) this.#known.set(key, (company = this.#invent(country, sector, rank)));
    return company;
  }

  #invent(country: string, sector: Sector, rank: number): Company {
    const random = this.#random;
    const provinces = PROVINCES[country] ?? [];
    const provinceIndex = random.rank(provinces.length);
    let name = inventName(random, country, sector, provinceIndex);
    for (let tries = 0; tries < 20 && this.#names.has(name); tries++)
      name = inventName(random, country, sector, provinceIndex);
    this.#names.add(name);
    return {
      name,
      province: provinces[provinceIndex] ?? null,
      habit: random.next(),
      priceFactor: random.factor(0.05),
      sizeFactor: random.factor(0.3) * (rank < 3 ? 1.4 : 0.8),
    };
  }
}
