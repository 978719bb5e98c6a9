import type { Flow } from '../../contract/trade/fields.ts';

export type Sector = 'food' | 'chemicals' | 'materials' | 'machinery' | 'consumer';

/** One country's trade in a product. Partners come largest first. */
export interface Market {
  reporter: string;
  flow: Flow;
  partners: string[];
}

export interface Product {
  hs: string;
  name: string;
  chineseName: string;
  sector: Sector;
  usdPerKg: number;
  kgPerShipment: number;
  /** The busiest month, from 1. Goods without a season have 0. */
  peakMonth: number;
  /** Set for goods that are declared by the piece. */
  kgPerPiece?: number;
  grades: string[];
  markets: Market[];
}

type Row = [
  hs: string,
  name: string,
  chinese: string,
  usdPerKg: number,
  kg: number,
  peak: number,
  grades: string,
  markets: string,
];

// Markets read `reporter>partners` for exports and `reporter<partners` for imports.
// prettier-ignore
const ROWS: Record<Sector, Row[]> = {
  food: [
    ['090111', 'Green coffee', '咖啡生豆', 3.6, 38_000, 10, 'Arabica, natural, screen 17/18|Arabica, washed|Robusta, grade 1', 'BR>US DE IT BE JP NL TR KR; VN>DE IT JP ES US RU'],
    ['120190', 'Soybeans', '大豆', 0.5, 1_900_000, 6, 'yellow, No. 2, in bulk|non-GMO, food grade', 'CN<BR US AR CA UY RU'],
    ['151190', 'Refined palm oil', '精炼棕榈油', 0.95, 420_000, 9, 'RBD olein|RBD stearin', 'IN<ID MY TH SG; CN<ID MY'],
    ['100630', 'Milled rice', '精米', 0.52, 160_000, 2, 'long grain, 5% broken|parboiled|fragrant', 'IN>SA IR BJ IQ AE BD SN; VN>PH ID CN GH CI MY'],
    ['090240', 'Black tea', '红茶', 3.1, 18_000, 9, 'CTC, BP1|orthodox, FBOP', 'IN>AE RU IQ US GB DE'],
    ['080132', 'Cashew kernels', '腰果仁', 6.1, 16_000, 6, 'W320|W240|pieces, LP', 'VN>US CN NL DE GB AU'],
    ['080440', 'Avocados', '鳄梨', 2.3, 21_000, 1, 'Hass, size 48|Hass, size 60, organic', 'US<MX PE CO DO CL'],
    ['030617', 'Frozen shrimp', '冷冻虾', 7.6, 17_000, 9, 'vannamei, headless, 31/40|vannamei, peeled, 41/50|black tiger, 16/20', 'US<IN EC ID VN TH AR'],
    ['020230', 'Frozen boneless beef', '冷冻去骨牛肉', 5.3, 26_000, 8, 'forequarter cuts|shin and shank', 'CN<BR AR UY AU NZ US'],
    ['170114', 'Raw cane sugar', '甘蔗原糖', 0.42, 1_300_000, 9, 'VHP, in bulk', 'BR>CN ID IN DZ BD NG MA EG'],
    ['180100', 'Cocoa beans', '可可豆', 3.2, 120_000, 2, 'good fermented, main crop|fine flavour', 'DE<CI GH NG EC CM PE'],
  ],
  chemicals: [
    ['380893', 'Glyphosate herbicide', '草甘膦除草剂', 3.9, 24_000, 4, '41% SL|62% IPA salt|75.7% WG', 'CN>BR AU US AR NG TH ID GH'],
    ['380891', 'Imidacloprid insecticide', '吡虫啉杀虫剂', 12.5, 5_000, 5, '70% WG|35% SC|20% SL', 'CN>BR IN VN PK MX TR'],
    ['310210', 'Urea', '尿素', 0.41, 1_400_000, 10, 'granular, 46% N|prilled, 46% N', 'IN<OM CN RU AE QA SA; BR<OM QA NG RU DZ'],
    ['291814', 'Citric acid', '柠檬酸', 0.95, 42_000, 0, 'anhydrous, 30-100 mesh|monohydrate, 8-40 mesh', 'CN>IN MX TR JP DE RU PL'],
    ['293627', 'Vitamin C', '维生素C', 3.8, 11_000, 0, 'ascorbic acid 99%, USP|coated 97%, feed grade', 'CN>US DE NL JP IN ID'],
    ['292241', 'Lysine', '赖氨酸', 1.25, 70_000, 0, 'hydrochloride 98.5%|sulphate 70%', 'CN>NL BR TH IN CA VN'],
    ['283691', 'Lithium carbonate', '碳酸锂', 17, 30_000, 0, 'battery grade, 99.5%|technical grade, 99.0%', 'CN<CL AR KR'],
    ['320611', 'Titanium dioxide pigment', '钛白粉', 2.5, 44_000, 4, 'rutile, chloride process|rutile, sulphate process', 'CN>IN BR TR KR VN ID AE'],
    ['390120', 'High-density polyethylene', '高密度聚乙烯', 1.12, 95_000, 0, 'film grade|blow moulding grade|pipe grade, PE100', 'VN<SA KR US TH SG AE'],
    ['390210', 'Polypropylene', '聚丙烯', 1.15, 80_000, 0, 'homopolymer, raffia|homopolymer, injection', 'IN<SA AE SG KR OM CN'],
  ],
  materials: [
    ['260111', 'Iron ore', '铁矿石', 0.115, 9_000_000, 0, 'fines, 62% Fe|lump, 63% Fe', 'CN<AU BR ZA IN PE'],
    ['740311', 'Copper cathodes', '阴极铜', 8.5, 60_000, 0, 'grade A, 99.99%', 'CN<CD CL RU KZ ZM JP'],
    ['760110', 'Unwrought aluminium', '未锻轧铝', 2.5, 110_000, 0, 'ingots, 99.7%|T-bars', 'US<CA AE AR AU ZA'],
    ['720839', 'Hot-rolled steel coil', '热轧卷板', 0.68, 520_000, 0, 'SS400, 2.0 mm|SAE1006, 2.5 mm', 'VN<CN JP IN KR TW'],
    ['470329', 'Bleached hardwood pulp', '漂白阔叶木浆', 0.56, 650_000, 0, 'eucalyptus kraft, in bales', 'BR>CN US IT NL JP TR'],
    ['400122', 'Natural rubber', '天然橡胶', 1.62, 100_000, 11, 'TSR 20|TSR 10', 'CN<TH MY VN ID CI'],
    ['520100', 'Raw cotton', '原棉', 2.05, 140_000, 3, 'middling, 1-1/8 inch|strict middling, 1-5/32 inch', 'US>CN VN PK TR BD MX'],
    ['440711', 'Sawn pine', '松木锯材', 0.55, 48_000, 5, 'kiln dried, 50 x 100 mm|spruce-pine-fir mix, planed', 'DE>US GB NL AT IT CN'],
    ['690721', 'Porcelain tiles', '瓷砖', 0.33, 54_000, 0, 'glazed, 600 x 600 mm|polished, 600 x 1200 mm', 'IN>US AE IQ MX KW GB'],
  ],
  machinery: [
    ['850760', 'Lithium-ion batteries', '锂离子电池', 27, 9_000, 11, 'LFP cells, 280 Ah|NMC modules|cylindrical cells, 21700', 'CN>US DE KR VN NL JP IN'],
    ['850440', 'Solar inverters', '光伏逆变器', 31, 4_500, 6, 'string, 10 kW|hybrid, 5 kW', 'CN>NL DE BR IN ZA PK AU'],
    ['854231', 'Processors and controllers', '处理器及控制器', 1_450, 160, 9, 'microcontrollers, 32-bit|application processors', 'VN<KR TW CN US MY IE'],
    ['848210', 'Ball bearings', '滚珠轴承', 14, 3_200, 0, 'deep groove, 6204|angular contact, 7205', 'IN<CN DE JP KR IT'],
    ['841370', 'Centrifugal pumps', '离心泵', 24, 2_100, 0, 'single stage, cast iron|multistage, stainless steel', 'DE>US FR CN PL GB IT SA'],
    ['870830', 'Brake parts', '制动器零件', 6.4, 12_000, 0, 'ventilated discs|ceramic pads', 'US<MX CN DE JP KR IN'],
  ],
  consumer: [
    ['610910', 'Cotton T-shirts', '棉制T恤衫', 16, 4_000, 3, "men's, 180 gsm|women's, 150 gsm", 'DE<BD TR IN CN PT VN'],
    ['640411', 'Sports shoes', '运动鞋', 24, 5_500, 6, 'running, textile upper|training, knitted upper', 'VN>US CN BE DE JP GB KR'],
    ['950300', 'Toys', '玩具', 9.5, 7_000, 9, 'building blocks|plush animals|remote-controlled cars', 'US<CN VN MX ID'],
    ['940360', 'Wooden furniture', '木家具', 3.4, 11_000, 11, 'oak dining tables|acacia garden benches', 'VN>US JP GB KR CA FR'],
    ['401110', 'Car tyres', '轿车轮胎', 4.3, 13_000, 10, 'radial, 205/55 R16|radial, 225/65 R17', 'US<TH MX KR VN JP ID'],
  ],
};

const KG_PER_PIECE: Record<string, number> = {
  '850760': 5.4,
  '850440': 19,
  '854231': 0.002,
  '848210': 0.12,
  '841370': 46,
  '610910': 0.18,
  '950300': 0.45,
  '940360': 31,
  '401110': 9.5,
};

function parseMarket(text: string): Market {
  return {
    reporter: text.slice(0, 2),
    flow: text[2] === '>' ? 'export' : 'import',
    partners: text.slice(3).split(' '),
  };
}

export const PRODUCTS: Product[] = (Object.entries(ROWS) as [Sector, Row[]][]).flatMap(([sector, rows]) =>
  rows.map(([hs, name, chineseName, usdPerKg, kgPerShipment, peakMonth, grades, markets]) => ({
    hs,
    name,
    chineseName,
    sector,
    usdPerKg,
    kgPerShipment,
    peakMonth,
    kgPerPiece: KG_PER_PIECE[hs],
    grades: grades.split('|'),
    markets: markets.split('; ').map(parseMarket),
  })),
);
