import type { ImportField } from '../../../contract/data/imports/index.ts';
import type { Flow } from '../../../contract/trade/fields.ts';
import type { Tag, Words } from './header-words.ts';
import type { Role } from '../layouts/roles.ts';

/** Where a field comes from, by flow. The first role that the file has is taken. */
export const BY_FLOW = {
  reporter: { import: ['reporter', 'buyerCountry', 'destination'], export: ['reporter', 'sellerCountry'] },
  partner: {
    import: ['partner', 'origin', 'sellerCountry', 'country'],
    export: ['partner', 'destination', 'buyerCountry', 'country'],
  },
  port: { import: ['port', 'dischargePort'], export: ['port', 'loadingPort'] },
  foreignPort: { import: ['foreignPort', 'loadingPort'], export: ['foreignPort', 'dischargePort'] },
  importer: { import: ['importer', 'trader'], export: ['importer', 'counterparty'] },
  exporter: { import: ['exporter', 'counterparty'], export: ['exporter', 'trader'] },
  valueUsd: { import: ['valueUsd'], export: ['exportValueUsd', 'valueUsd'] },
  value: { import: ['value'], export: ['exportValue', 'value'] },
} satisfies Partial<Record<ImportField, Record<Flow, Role[]>>>;

/** What a column's values must look like. */
export type Kind =
  | 'date'
  | 'year'
  | 'month'
  | 'day'
  | 'flow'
  | 'country'
  | 'hs'
  | 'name'
  | 'text'
  | 'any'
  | 'number'
  | 'unit'
  | 'currency'
  | 'transport'
  | 'incoterm';

export interface Rule {
  role: Role | 'money';
  kind: Kind;
  /** A header needs all the tags of one of these. Earlier ones are preferred. */
  needs: Tag[][];
  /** It may have these too. Any other known word rules it out. */
  allows: Tag[];
}

const tags = (list: string): Tag[] => list.split(' ').filter(Boolean) as Tag[];
const rule = (role: Rule['role'], kind: Kind, needs: string, allows = ''): Rule => ({
  role,
  kind,
  needs: needs.split('|').map(tags),
  allows: tags(`${allows} filler copy raw`),
});

const COUNTRY = 'country name code iso description numbered';
const PARTY = 'name company import export foreign home';
const PORT = 'name code description customs country';
const AMOUNT = 'total scaled import export product declared main moved';

export const RULES: Rule[] = [
  rule(
    'date',
    'date',
    'date|period|month year|month|day|quarter year|quarter',
    'date period declared moved import export customs invoice bill reference code name description',
  ),
  rule('year', 'year', 'year|period', 'period reference code declared import export'),
  rule('month', 'month', 'month|period|quarter', 'period reference code name declared import export'),
  rule('day', 'day', 'day|date', 'declared'),
  rule('datePrecision', 'text', 'date precision'),
  rule('dataset', 'any', 'dataset'),
  rule('flow', 'flow', 'flow|import export|regime', 'name description code mode'),

  rule('reporter', 'country', 'reporter', COUNTRY),
  rule('partner', 'country', 'partner', `${COUNTRY} origin destination`),
  rule('origin', 'country', 'origin|dispatch|moved country', `${COUNTRY} product`),
  rule('destination', 'country', 'destination', COUNTRY),
  rule('sellerCountry', 'country', 'exporter|export country', COUNTRY),
  rule('buyerCountry', 'country', 'importer|import country', COUNTRY),
  rule('transit', 'country', 'transit', COUNTRY),
  rule('country', 'country', 'country', `${COUNTRY} foreign`),

  rule('hs', 'hs', 'hs|product code|otherCodes', 'code product numbered customs'),
  rule('classification', 'text', 'classification', 'code name product'),
  rule('description', 'text', 'product description|description', 'name'),
  rule('product', 'text', 'product|hs description|hs name|otherCodes', 'name code product numbered description'),

  rule('importer', 'name', 'importer|import company', PARTY),
  rule('exporter', 'name', 'exporter|export company', PARTY),
  rule('manufacturer', 'name', 'manufacturer', PARTY),
  rule('counterparty', 'name', 'counterparty|foreign company', 'name'),
  rule('trader', 'name', 'company', 'name home'),

  rule('foreignPort', 'text', 'foreign port', `${PORT} loading discharge`),
  rule('port', 'text', 'home port|port|port declared|port import|port export', `${PORT} import export flow`),
  rule('loadingPort', 'text', 'port loading|port origin|port dispatch', `${PORT} moved`),
  rule('dischargePort', 'text', 'port discharge|port destination', PORT),
  rule('originPlace', 'text', 'place', 'origin name home company product'),

  rule('transport', 'transport', 'transport|mode', 'mode name description code'),
  rule('tradeMode', 'text', 'regime', 'name description customs'),
  rule('incoterm', 'incoterm', 'incoterm', 'code exporter'),
  rule('reference', 'any', 'reference|declared code|bill', 'code customs'),
  rule('measure', 'text', 'measure', 'name'),

  rule('multiplier', 'any', 'multiplier', 'name'),
  rule('currency', 'currency', 'currency', 'code name invoice iso declared'),
  rule('valueBasis', 'text', 'basis', 'value'),
  rule('weightUnit', 'unit', 'weight unit', 'net gross'),
  rule('secondUnit', 'unit', 'second unit', 'quantity name'),
  rule('unit', 'unit', 'unit|quantity description', 'quantity name code main description'),

  rule(
    'money',
    'number',
    'value|cif|fob|inCurrency',
    `${AMOUNT} value cif fob inCurrency localMoney invoice customs net`,
  ),
  rule('grossWeight', 'number', 'gross weight|gross inMass', `${AMOUNT} inMass`),
  rule('weightKg', 'number', 'net weight|net inMass|weight|inMass', `${AMOUNT} inMass`),
  rule('secondQuantity', 'number', 'second quantity', `${AMOUNT} inMass inUnit`),
  rule('quantity', 'number', 'quantity|inUnit|unit', `${AMOUNT} inMass inUnit net invoice numbered`),
];

/** How a further word changes the preference for a column. */
const LEANINGS: Partial<Record<Tag, number>> = {
  declared: 3,
  main: 3,
  name: 1,
  copy: -3,
  raw: -6,
  iso: -4,
  code: -5,
  invoice: -4,
  numbered: -2,
};
const UNKNOWN_WORD = -20;

/** Higher is better. Nothing if the header does not fit the rule. */
export function scoreOf({ needs, allows }: Rule, words: Words): number | undefined {
  for (const [rank, needed] of needs.entries()) {
    const further = [...words.tags].filter((tag) => !needed.includes(tag));
    if (!needed.every((tag) => words.tags.has(tag)) || !further.every((tag) => allows.includes(tag))) continue;
    return further.reduce((score, tag) => score + (LEANINGS[tag] ?? 0), 100 - rank * 8 + words.unknown * UNKNOWN_WORD);
  }
  return undefined;
}

export const AMOUNT_RULES = RULES.filter(({ kind }) => kind === 'number');

/** Whether the words name an amount that some field wants. */
export const namesAnAmount = (words: Words): boolean => AMOUNT_RULES.some((rule) => scoreOf(rule, words) !== undefined);
