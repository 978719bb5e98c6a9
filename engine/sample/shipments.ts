import { addMonths, daysInMonth } from '../../contract/trade/periods.ts';
import type { InputRow as Shipment } from '../store/index.ts';
import { Companies, type Company } from './companies.ts';
import { AIRPORTS, BORDER_POSTS, SEAPORTS } from './places.ts';
import { PRODUCTS, type Market, type Product } from './products.ts';
import { itemAt, Random, runningTotals } from './random.ts';

const MONTHS = Array.from({ length: 72 }, (_, index) => addMonths('2020-01', index));
const RECORDS_PER_COMPANY = 50;

interface Trade extends Market {
  product: Product;
  monthWeights: number[];
  prices: number[];
  partnerPrices: number[];
}

/** A drifting price with one shock that builds over a few months and fades over a year. */
function priceHistory(random: Random, { usdPerKg }: Product): number[] {
  const shockAt = 12 + random.below(48);
  const shock = (random.chance(0.75) ? 0.65 : -0.3) * random.factor(0.35);
  let drift = 1;
  return MONTHS.map((_, month) => {
    drift = drift ** 0.96 * random.factor(0.022);
    const since = month - shockAt;
    return usdPerKg * drift * 1.002 ** month * Math.exp(shock * Math.exp(since < 0 ? since / 2.5 : -since / 8));
  });
}

function planTrades(random: Random): Trade[] {
  return PRODUCTS.flatMap((product) => {
    const prices = priceHistory(random, product);
    return product.markets.map((market) => {
      const yearlyGrowth = 0.96 + random.next() * 0.2;
      const season = (month: number): number =>
        product.peakMonth ? 1 + 0.4 * Math.cos(((month + 1 - product.peakMonth) * Math.PI) / 6) : 1;
      const weights = MONTHS.map((_, month) => yearlyGrowth ** (month / 12) * season(month) * random.factor(0.06));
      const partnerPrices = market.partners.map(() => random.factor(0.06));
      return { ...market, product, prices, partnerPrices, monthWeights: runningTotals(weights) };
    });
  });
}

const usualOf = (places: string[] | undefined, habit: number): string | null =>
  places?.[Math.floor((places.length + 1) ** habit) - 1] ?? null;

function route(
  random: Random,
  { reporter, product }: Trade,
  partner: string,
  trader: Company,
  other: Company,
): Shipment {
  const borderPost = BORDER_POSTS[reporter]?.[partner];
  if (borderPost) return { transport: product.sector === 'materials' ? 'rail' : 'road', port: borderPost };
  const habit = random.chance(0.75) ? trader.habit : random.next();
  if (random.chance(product.usdPerKg > 100 ? 0.92 : product.usdPerKg > 10 ? 0.14 : 0)) {
    return { transport: 'air', port: usualOf(AIRPORTS[reporter], habit) };
  }
  const transit = partner !== 'SG' && random.chance(0.04) ? 'SG' : null;
  return {
    transport: 'sea',
    transit,
    port: usualOf(SEAPORTS[reporter], habit),
    foreign_port: usualOf(SEAPORTS[partner], other.habit),
  };
}

function amounts(random: Random, product: Product, sizeFactor: number, price: number): Shipment {
  const roughKg = product.kgPerShipment * sizeFactor * random.factor(0.55);
  const pieces = product.kgPerPiece ? Math.ceil(roughKg / product.kgPerPiece) : undefined;
  const kg = Math.ceil(pieces && product.kgPerPiece ? pieces * product.kgPerPiece : roughKg);
  const inTonnes = product.kgPerShipment >= 400_000;
  const value = { value_usd: Math.round(kg * price * random.factor(0.04) * 100) / 100 };
  if (pieces) return { ...value, quantity: pieces, unit: 'pcs', weight_kg: random.chance(0.12) ? null : kg };
  if (random.chance(0.025)) return value;
  return { ...value, weight_kg: kg, quantity: inTonnes ? kg / 1000 : kg, unit: inTonnes ? 't' : 'kg' };
}

/** Customs files spell one company in several ways. */
const spelt = (random: Random, { name }: Company): string => (random.chance(0.05) ? name.toUpperCase() : name);

const LEGAL_FORM = / (Inc\.|LLC|Corp\.|Ltda\.|S\.A\.|GmbH|Co\., Ltd\.|Ltd\.)$/;
const WRITTEN_OUT: Record<string, string> = {
  'Inc.': ' Incorporated',
  'Corp.': ' Corporation',
  'Ltda.': ' Limitada',
  'Co., Ltd.': ' Company Limited',
  'Ltd.': ' Limited',
};

/** The slips of real files, by a shipment's place so that they draw no random number: other names, and tonnes for kilograms. */
function withSlips(shipment: Shipment, index: number): Shipment {
  const { exporter, weight_kg: kg, foreign_port: port } = shipment;
  if (index % 211 === 210 && typeof exporter === 'string') {
    return { ...shipment, exporter: exporter.replace(LEGAL_FORM, (_, form: string) => WRITTEN_OUT[form] ?? '') };
  }
  if (index % 1009 === 1008 && typeof kg === 'number') return { ...shipment, weight_kg: kg / 1000 };
  if (index % 2003 === 2002 && typeof port === 'string') return { ...shipment, foreign_port: `Port of ${port}` };
  return shipment;
}

/** The HS revision of 2022 gave mixed softwood a subheading of its own. */
const codeOf = ({ hs }: Product, grade: number, month: string): string =>
  hs === '440711' && grade === 1 && month >= '2022' ? '440713' : hs;

/** The first shipments go through every market in turn in the last year, so that even a tiny sample has each. */
export function* generateShipments(count: number, seed: number): Generator<Shipment> {
  const random = new Random(seed);
  const trades = planTrades(random);
  const tradeWeights = runningTotals(trades.map(() => random.factor(0.6)));
  const companies = new Companies(random);
  const tradersPerMarket = Math.ceil(count / RECORDS_PER_COMPANY / trades.length / 2) + 4;

  for (let index = 0; index < count; index++) {
    const opening = index < trades.length;
    const trade = itemAt(trades, opening ? index : random.weighted(tradeWeights));
    const { product, reporter, flow, partners } = trade;
    const monthIndex = opening ? MONTHS.length - 1 - random.below(12) : random.weighted(trade.monthWeights);
    const month = itemAt(MONTHS, monthIndex);

    // The small traders of one year are not quite those of the next.
    const rank = random.rank(tradersPerMarket);
    const trader = companies.get(
      reporter,
      product.sector,
      product.hs,
      rank < 8 ? rank : rank + Math.floor(monthIndex / 12) * 2,
    );
    const partnerIndex = random.rank(partners.length);
    const partner = itemAt(partners, partnerIndex);
    const abroad = Math.ceil(tradersPerMarket / partners.length) + 1;
    const otherRank = random.chance(0.5) ? rank % abroad : random.rank(abroad);
    const other = companies.get(partner, product.sector, product.hs, otherRank);
    const [buyer, seller] = flow === 'import' ? [trader, other] : [other, trader];
    const maker = random.chance(0.6)
      ? seller
      : companies.get(flow === 'import' ? partner : reporter, product.sector, `${product.hs} makers`, random.rank(4));

    const grade = random.rank(product.grades.length);
    const goods = `${product.name}, ${itemAt(product.grades, grade)}`;
    const price =
      itemAt(trade.prices, monthIndex) *
      itemAt(trade.partnerPrices, partnerIndex) *
      seller.priceFactor *
      (1 + grade * 0.08);
    const shipment: Shipment = {
      date: `${month}-${String(1 + random.below(daysInMonth(month))).padStart(2, '0')}`,
      flow,
      reporter,
      partner,
      hs: codeOf(product, grade, month),
      product: product.name,
      description: reporter === 'CN' ? `${product.chineseName} ${goods}` : goods,
      importer: flow === 'export' && random.chance(0.03) ? 'To order' : spelt(random, buyer),
      exporter: spelt(random, seller),
      manufacturer: random.chance(0.15) ? null : maker.name,
      origin_place: trader.province,
      trade_mode: random.chance(0.86) ? 'General trade' : random.pick(['Processing', 'Bonded warehouse']),
      incoterm: random.pickByRank(flow === 'import' ? ['CIF', 'CFR', 'FOB', 'DAP'] : ['FOB', 'CIF', 'CFR', 'EXW']),
      value_basis: flow === 'import' ? 'CIF' : 'FOB',
      reference: `${reporter}${month.slice(2, 4)}-${String(index + 1).padStart(8, '0')}`,
      ...route(random, trade, partner, trader, other),
      ...amounts(random, product, trader.sizeFactor, price),
    };
    yield withSlips(shipment, index);
  }
}
