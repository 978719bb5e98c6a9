import type { CostField } from '../../contract/trade/field-refs.ts';
import { readHeader } from '../import/index.ts';
import type { CellProfile } from './cell-profiles.ts';
import { foldedHeader, headerWords } from './headers.ts';

export const CHARGES = ['duty', 'freight', 'insurance'] as const satisfies CostField[];
export type Charge = (typeof CHARGES)[number];

/** What a column of amounts is among the others of its file. */
export interface ChargeRole {
  kind: Charge;
  /** It is the file's charge, and no part or copy of that. */
  counts: boolean;
  /** The header of the column that says each amount's currency. */
  currencyColumn?: string;
}

interface Column {
  name: string;
  cells: CellProfile;
}

const NAMES: Record<Charge, RegExp> = {
  duty: headerWords(
    'duty|duties|bcd|tariff (paid|amount)|arancel(es)?|derechos|zoll(betrag|abgaben)?|droits? de douane|dazio?|imposto de importacao|bea masuk',
    '关税|關稅',
  ),
  freight: headerWords('freight|fletes?|frete|fret|fracht(kosten)?|nolo|shipping costs?', '运费|運費'),
  insurance: headerWords('insurance|seguros?|assurance|versicherung|assicurazione|asuransi', '保险费|保費|保费'),
};
/** Rates, prices, codes, and values that have the charge in them. */
const NO_CHARGE = headerWords(
  'rates?|percent|pct|per|unit|free|code|type|terms?|no|number|id|days|cif|fob|cfr|cost insurance|incl|including|excl|excluding|with|without|after|before|landed|dutiable|assessable|paid value|exempt(ion|ed)?|saved|foregone|tasa|taux|satz|aliquota',
  '%|率|单价|完税|含',
);
/** Money that comes back or is only covered, and figures that are no money. */
const NO_COST = headerWords(
  'drawback|refund(s|ed)?|rebate|insured|cover(age)?|claims?|tons?|tonnes?|kgs?|weight|wt|volume|cbm|teus?|qty|quantity|class|date|year|flag|indicator',
  '退税|退稅|减免|标记|代码|日期|重量|吨',
);
const CURRENCY = headerWords('currency|curr?|ccy|moneda|moeda|devise|wahrung|valuta', '币制|币种|币别|幣別|货币');
const OF_AN_AMOUNT = /\b(total|amount|paid|costs?|charges?|value|customs|import)\b|金额|\s/g;
/** Duty is levied on the value with its freight and insurance. */
const ASSESSED = headerWords('assess(able|ed)?|ass val(ue)?', '完税价|完稅價');

export const isAssessedValue = (header: string): boolean => ASSESSED.test(foldedHeader(header));

/** The money that a header, or the cells themselves, say that the figures are in. */
export function moneyOf(header: string, label: string | null = null): { currency?: string; scale: number } {
  const { currency, scale } = readHeader(header);
  return { currency: label && /^[A-Z]{3}$/.test(label) ? label : currency, scale };
}

/** "Freight and insurance" is counted once, as freight. */
const chargeNamed = (header: string): Charge | undefined => CHARGES.find((charge) => NAMES[charge].test(header));

function chargeIn({ name, cells }: Column): Charge | undefined {
  const header = foldedHeader(name);
  const charge = chargeNamed(header);
  const namesMoney = moneyOf(name).currency !== undefined;
  if (!charge || cells.label === '%' || NO_CHARGE.test(header) || NO_COST.test(header)) return undefined;
  if (CURRENCY.test(header) && !namesMoney && !/\b(in|local|foreign|amount)\b/.test(header)) return undefined;
  if (cells.numbers > 0) return charge;
  // Amounts that cannot be read must not pass for a file without the charge.
  const isAmount = namesMoney || header.replace(NAMES[charge], '').replace(OF_AN_AMOUNT, '') === '';
  return isAmount && cells.isText ? charge : undefined;
}

/** A total goes before its parts, and dollars before another currency. Of two that are as good, neither is taken. */
function bestOf(columns: Column[]): Column | undefined {
  const scoreOf = ({ name, cells }: Column): number =>
    (/\btotal\b|总|合计/.test(foldedHeader(name)) ? 2 : 0) + (moneyOf(name, cells.label).currency === 'USD' ? 1 : 0);
  const [best, next] = columns.toSorted((a, b) => scoreOf(b) - scoreOf(a));
  return best && best.cells.numbers > 0 && !(next && scoreOf(best) === scoreOf(next)) ? best : undefined;
}

/** For each of one file's columns. */
export function chargeRoles(columns: Column[]): (ChargeRole | undefined)[] {
  const kinds = columns.map(chargeIn);
  return columns.map((column, place) => {
    const kind = kinds[place];
    if (!kind) return undefined;
    const saysCurrency = ({ name, cells }: Column, at: number): boolean =>
      !kinds[at] && cells.filled > 0 && CURRENCY.test(foldedHeader(name)) && chargeNamed(foldedHeader(name)) === kind;
    return {
      kind,
      counts: column === bestOf(columns.filter((_, at) => kinds[at] === kind)),
      currencyColumn: moneyOf(column.name, column.cells.label).currency ? undefined : columns.find(saysCurrency)?.name,
    };
  });
}
