import { dictionary, isBlank } from './text.ts';

export const CURRENCY_SPELLINGS = {
  USD: `usd, us dollar, us dollars, u s dollars, dollar, dollars, dolar, dolares, dolar americano, dollar us, 美元, 美金, долл, долл сша, доллар сша,
    долларов сша, долларов, доллар, abd doları, dolari, đô la mỹ, 달러, 불, 미불, ドル, 米ドル`,
  CNY: 'cny, rmb, yuan, renminbi, renminbi yuan, chinese yuan, 人民币, 元, 人民币元, юань',
  EUR: 'eur, euro, euros, euro area, eurozone, 欧元, евро, avro, ユーロ, 유로',
  GBP: 'gbp, sterling, pound sterling, pounds sterling, british pound, 英镑',
  JPY: 'jpy, yen, japanese yen, 日元, 日本元, 円',
  INR: 'inr, rs, rupee, rupees, indian rupee, 印度卢比',
  BRL: 'brl, reais',
  RUB: 'rub, rur, ruble, rubles, rouble, roubles, руб, рубль, рублей, рубли, 卢布',
  TRY: 'try, tl, turkish lira, türk lirası',
  VND: 'vnd, đồng, 越南盾',
  IDR: 'idr, rp, rupiah',
  HKD: 'hkd, hong kong dollar, hong kong dollars, 港币, 港元',
  KRW: 'krw, won, 韩元, 원, 원화',
  CAD: 'cad, canadian dollar, canadian dollars, 加元',
  AUD: 'aud, australian dollar, australian dollars, 澳元',
  NZD: 'nzd, new zealand dollar, new zealand dollars',
  SGD: 'sgd, singapore dollar, singapore dollars',
  PEN: 'soles',
  THB: 'thb, baht',
};

/** Longer signs come first. `¥` is missing, since it is both the yuan and the yen. */
export const CURRENCY_SIGNS: Record<string, string> = {
  US$: 'USD',
  U$S: 'USD',
  $US: 'USD',
  HK$: 'HKD',
  NZ$: 'NZD',
  NT$: 'TWD',
  CA$: 'CAD',
  AU$: 'AUD',
  R$: 'BRL',
  C$: 'CAD',
  A$: 'AUD',
  S$: 'SGD',
  $: 'USD',
  '€': 'EUR',
  '£': 'GBP',
  '₹': 'INR',
  '₽': 'RUB',
  '₺': 'TRY',
  '₫': 'VND',
  '₩': 'KRW',
};

export const CURRENCY_CODES = new Set(Intl.supportedValuesOf('currency'));
const named = dictionary(CURRENCY_SPELLINGS);

export function knownCurrency(text: string): string | undefined {
  const code = text.normalize('NFKC').trim().toUpperCase();
  if (Object.hasOwn(CURRENCY_SIGNS, code)) return CURRENCY_SIGNS[code];
  return named(text) ?? (CURRENCY_CODES.has(code) ? code : undefined);
}

/** An unknown currency keeps its name, and its amounts stay unconverted. */
export function parseCurrency(text: string): string | null {
  return knownCurrency(text) ?? (isBlank(text) ? null : text.toUpperCase());
}
