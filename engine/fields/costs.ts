import type { CostField } from '../../contract/trade/field-refs.ts';
import { valueOf, type Value } from '../formula/index.ts';
import { ratesTable, type Reader } from '../query/index.ts';
import { sql, type Sql } from '../sql/index.ts';
import { MONTHS } from '../store/index.ts';
import { byFile, isKept, moneyOf, numberInCell, type KeptColumn } from './column-values.ts';
import type { FileColumn } from './file-columns.ts';
import { foldedHeader, headerWords } from './headers.ts';

export const CHARGES = ['duty', 'freight', 'insurance'] as const satisfies CostField[];
type Charge = (typeof CHARGES)[number];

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

function chargeIn({ name, cells }: KeptColumn): Charge | undefined {
  const header = foldedHeader(name);
  if (cells.numbers === 0 || cells.label === '%' || NO_CHARGE.test(header)) return undefined;
  // "Freight and insurance" is counted once, as freight.
  return CHARGES.find((charge) => NAMES[charge].test(header));
}

/** A total goes before its parts, and dollars before another currency. Of two that are as good, neither is taken. */
function bestOf(columns: KeptColumn[]): KeptColumn | undefined {
  const scoreOf = ({ name, cells }: KeptColumn): number =>
    (/\btotal\b|总|合计/.test(foldedHeader(name)) ? 2 : 0) + (moneyOf(name, cells.label).currency === 'USD' ? 1 : 0);
  const [best, next] = columns.toSorted((a, b) => scoreOf(b) - scoreOf(a));
  return best && next && scoreOf(best) === scoreOf(next) ? undefined : best;
}

/** For each file that has charges: the column of each, or `null` where several might be it. */
export function chargeColumns(columns: FileColumn[]): Partial<Record<Charge, KeptColumn | null>>[] {
  const charged = columns.filter(isKept).filter(chargeIn);
  return [...Map.groupBy(charged, ({ importId, fileNo }) => `${importId} ${fileNo}`).values()].map((own) =>
    Object.fromEntries(
      [...Map.groupBy(own, (column) => chargeIn(column) ?? 'duty')].map(([charge, some]) => [
        charge,
        bestOf(some) ?? null,
      ]),
    ),
  );
}

const { column } = sql;
const [CURRENCY, VALUE, USD] = [column('currency'), column('value'), column('usd')];

/** Dollars for one unit of a currency, or of the record's own: at the rate of its value, else at that of its month. */
export function usdPer({ snapshot }: Reader, currency: string): Sql {
  if (currency === 'USD') return sql`1`;
  const isOwn = currency === 'currency';
  const code = isOwn ? CURRENCY : sql.text(currency);
  const ofMonth = snapshot.rates.some((rate) => isOwn || rate.currency === currency)
    ? sql`1 / (SELECT min(monthly.rate) FROM ${ratesTable(snapshot)} AS monthly WHERE monthly.rate_currency = ${code}
        AND monthly.rate_start = date_trunc('month', ${column('date')})::DATE AND monthly.rate_months = ${MONTHS})`
    : sql`NULL`;
  return sql`coalesce(CASE WHEN coalesce(${code}, 'USD') = 'USD' THEN 1 WHEN ${CURRENCY} = ${code}
    THEN CASE WHEN ${VALUE} <> 0 THEN ${USD}::DOUBLE / ${VALUE}::DOUBLE ELSE 1 / ${column('import_rate')} END END, ${ofMonth})`;
}

/** A charge that names no currency is in that of the record's value. */
function inDollars(reader: Reader, own: KeptColumn | null): Sql {
  if (!own) return sql`NULL::DOUBLE`;
  const { currency = 'currency', scale } = moneyOf(own.name, own.cells.label);
  return sql`(${numberInCell(own)} * ${scale} * ${usdPer(reader, currency)})`;
}

/** The terms under which the value has the charge in it already. */
const INCLUDED = {
  freight: sql`'CIF', 'CIP', 'CFR', 'CPT', 'DAP', 'DPU', 'DAT', 'DDU', 'DDP'`,
  insurance: sql`'CIF', 'CIP', 'DAP', 'DPU', 'DAT', 'DDU', 'DDP'`,
};

function beyondValue(reader: Reader, charge: Charge, own: KeptColumn | null): Sql {
  if (charge === 'duty') return inDollars(reader, own);
  return sql`CASE WHEN coalesce(${column('value_basis')}, ${column('incoterm')}) IN (${INCLUDED[charge]}) THEN 0
    ELSE ${inDollars(reader, own)} END`;
}

/** The landed cost is the value and every charge that the record's file has a column for. It needs them all. */
export function costValue(reader: Reader, columns: FileColumn[], name: Charge | 'landedCost'): Value {
  const ofFiles = chargeColumns(columns).flatMap((charges) => {
    const file = Object.values(charges).find(Boolean);
    const terms = CHARGES.flatMap((charge) => {
      const own = charges[charge];
      if (own === undefined) return [];
      return name === 'landedCost' ? beyondValue(reader, charge, own) : charge === name ? inDollars(reader, own) : [];
    });
    const all = name === 'landedCost' ? [sql`${USD}::DOUBLE`, ...terms] : terms;
    return file && terms.length > 0 ? { ...file, sql: sql`(${sql.join(all, ' + ')})` } : [];
  });
  return valueOf('number', ofFiles.length > 0 ? byFile(reader, ofFiles) : sql`NULL::DOUBLE`, { USD: 1 });
}
