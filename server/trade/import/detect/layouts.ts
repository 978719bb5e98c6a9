import type { AmountField, ImportField } from '../../../../contract/imports/index.ts';
import { FIELD_LABELS } from '../../../../contract/trade/labels.ts';
import { RECORD_COLUMNS } from '../../../../contract/trade/record.ts';
import type { Book } from '../read/book.ts';
import type { CountryCodes } from '../values/countries.ts';
import { squeeze } from '../values/text.ts';
import type { Role } from './rules.ts';

/** A publisher's way of writing files. Headers are compared ignoring case, spaces and punctuation. */
export interface Layout {
  /** The month in which its fiscal years begin. */
  fiscalStart?: number;
  name: string;
  /** A file has it when it has all the headers of one of these. */
  signatures: string[][];
  /** For each role, the first of these headers that has values. */
  columns: Partial<Record<Role, string[]>>;
  /** Whether other columns are left unread rather than detected. */
  closed?: boolean;
  constants?: Partial<Record<ImportField, string>>;
  scales?: Partial<Record<AmountField, number>>;
  countryCodes?: CountryCodes;
  /** Numbers of rows at which its portal stops a download. */
  rowCaps?: number[];
  /** Its cells are our own records, so nothing is repaired, derived or taken for a total. */
  verbatim?: boolean;
}

export const LAYOUTS: Layout[] = [
  {
    name: 'UN Comtrade',
    signatures: [
      ['primaryValue'],
      ['Trade Value (US$)', 'Reporter Code'],
      ['Trade Value (US$)', 'Partner Code'],
      ['Trade Value (US$)', 'Commodity Code', 'Trade Flow'],
      ['TradeValue', 'rtCode'],
    ],
    columns: {
      date: ['period', 'Period Desc.'],
      year: ['refYear', 'Year', 'yr'],
      month: ['refMonth'],
      flow: ['flowDesc', 'Trade Flow', 'rgDesc', 'flowCode', 'Trade Flow Code', 'rgCode'],
      reporter: ['reporterDesc', 'Reporter', 'rtTitle', 'reporterISO', 'reporterCode', 'rtCode'],
      reporterCode: ['reporterCode', 'rtCode'],
      partner: ['partnerDesc', 'Partner', 'ptTitle', 'partnerISO', 'partnerCode', 'ptCode'],
      partnerCode: ['partnerCode', 'ptCode'],
      transit: ['partner2Desc', '2nd Partner', 'partner2ISO', 'partner2Code', '2nd Partner Code'],
      hs: ['cmdCode', 'Commodity Code'],
      product: ['cmdDesc', 'Commodity', 'cmdDescE'],
      transport: ['motCode', 'Mode of Transport Code', 'motDesc', 'Mode of Transport'],
      tradeMode: ['customsDesc', 'Customs', 'customsCode', 'Customs Proc. Code'],
      quantity: ['qty', 'TradeQuantity'],
      unit: ['qtyUnitAbbr', 'Qty Unit', 'qtDesc'],
      weightKg: ['netWgt', 'Netweight (kg)', 'NetWeight'],
      grossWeight: ['grossWgt', 'Gross weight (kg)'],
      valueUsd: ['primaryValue', 'Trade Value (US$)', 'TradeValue'],
    },
    countryCodes: 'comtrade',
    rowCaps: [500, 10_000, 50_000, 100_000, 250_000],
  },
  {
    name: 'China Customs',
    signatures: [
      ['商品编码', '第一数量', '第一计量单位'],
      ['贸易伙伴编码', '贸易伙伴名称'],
      ['商品编码', '商品名称', '人民币'],
      ['商品编码', '商品名称', '美元'],
      ['Trading partner code', 'Trading partner', 'Commodity code'],
    ],
    columns: {
      date: ['数据年月', 'Date of data'],
      partner: ['贸易伙伴名称', 'Trading partner'],
      hs: ['商品编码', 'Commodity code'],
      product: ['商品名称', 'Commodity'],
      tradeMode: ['贸易方式名称', 'Customs Regime'],
      originPlace: ['注册地名称', 'Locations of importers and exporters'],
    },
    constants: { reporter: 'CN' },
    rowCaps: [10_000],
  },
  {
    name: 'USITC DataWeb',
    signatures: [
      ['Data Type', 'HTS Number'],
      ['Data Type', 'Schedule B Number'],
      ['Data Type', 'Country', 'Year'],
      ['Data Type', 'Quantity Description'],
    ],
    columns: { partner: ['Country'], unit: ['Quantity Description'], product: ['Description'], port: ['District'] },
    constants: { reporter: 'US', currency: 'USD' },
    rowCaps: [20_000, 300_000],
  },
  {
    name: 'BACI',
    signatures: [['t', 'i', 'j', 'k', 'v', 'q']],
    columns: { date: ['t'], reporter: ['i'], partner: ['j'], hs: ['k'], valueUsd: ['v'], weightKg: ['q'] },
    closed: true,
    constants: { flow: 'export', valueBasis: 'FOB' },
    scales: { valueUsd: 1000, weightKg: 1000 },
    countryCodes: 'comtrade',
  },
  {
    name: 'FAOSTAT',
    signatures: [['Area', 'Element', 'Item', 'Year', 'Unit', 'Value']],
    columns: { reporter: ['Area'], product: ['Item'] },
  },
  {
    name: 'Trase',
    signatures: [
      ['year', 'country_of_production', 'volume'],
      ['year', 'country_of_production', 'fob'],
    ],
    columns: {
      date: ['year'],
      reporter: ['country_of_production'],
      partner: ['country_of_destination', 'country_of_first_import', 'country_of_import'],
      port: ['port_of_export'],
      exporter: ['exporter'],
      importer: ['importer'],
      product: ['product_type', 'commodity'],
      originPlace: ['state_of_production', 'province_of_production', 'state'],
      quantity: ['volume'],
      valueUsd: ['fob'],
    },
    constants: { flow: 'export', unit: 't', valueBasis: 'FOB' },
  },
];

const OWN_FIELDS = RECORD_COLUMNS.filter((column) => column !== 'priceUsdPerKg');
const spellingsOf = (column: (typeof RECORD_COLUMNS)[number]): string[] => [
  column,
  ...Object.values(FIELD_LABELS[column]),
];

export const OWN_LAYOUT: Layout = {
  name: 'Portolan',
  signatures: [],
  columns: Object.fromEntries(OWN_FIELDS.map((field) => [field, spellingsOf(field)])),
  closed: true,
  verbatim: true,
};

/** The sheets of our own workbooks that hold records. */
export const isOwnRecordSheet = (name: string | null): boolean => /^(Records|记录)( \d+)?$/.test(name ?? '');

/** Other people's files may use our headers too, so there must be a further sign. */
function isOwnExport(headers: string[], book: Book, sheet: string | null): boolean {
  const known = RECORD_COLUMNS.flatMap(spellingsOf);
  if (!headers.every((header) => known.includes(header))) return false;
  const telltales = [...spellingsOf('priceUsdPerKg'), ...spellingsOf('datePrecision')];
  const hasAbout = book.sheets.some(({ name }) => name === 'About' || name === '说明');
  const isLabelled = headers.every((header) => !(RECORD_COLUMNS as string[]).includes(header));
  return (
    headers.some((header) => telltales.includes(header)) ||
    (hasAbout && isOwnRecordSheet(sheet)) ||
    (isLabelled && book.opensLikeOurCsv === true)
  );
}

export function layoutOf(headers: string[], book: Book, sheet: string | null): Layout | undefined {
  if (isOwnExport(headers.filter(Boolean), book, sheet)) return OWN_LAYOUT;
  const present = new Set(headers.map(squeeze));
  return LAYOUTS.find(({ signatures }) =>
    signatures.some((all) => all.every((header) => present.has(squeeze(header)))),
  );
}
