import { once, valueOf, type Value } from '../formula/index.ts';
import { CURRENCY_SIGNS, CURRENCY_SPELLINGS } from '../import/index.ts';
import { ratesTable, type Reader } from '../query/index.ts';
import { sql, type Sql } from '../sql/index.ts';
import { MONTHS } from '../store/index.ts';
import { moneyOf, type Charge } from './charges.ts';
import { byFile, cellSql, currencyColumnOf, isKept, numberInCell, type KeptColumn } from './column-values.ts';
import type { FileColumn } from './file-columns.ts';

const { column } = sql;
const [CURRENCY, VALUE, USD] = [column('currency'), column('value'), column('usd')];

/** Dollars for one unit of a currency, or of the record's own: at the rate of its value, else at that of its month. */
export function usdPer({ snapshot }: Reader, currency: string | Sql): Sql {
  if (currency === 'USD') return sql`1`;
  const code = typeof currency !== 'string' ? currency : currency === 'currency' ? CURRENCY : sql.text(currency);
  const isFixed = typeof currency === 'string' && currency !== 'currency';
  const ofMonth = snapshot.rates.some((rate) => !isFixed || rate.currency === currency)
    ? sql`1 / (SELECT min(monthly.rate) FROM ${ratesTable(snapshot)} AS monthly WHERE monthly.rate_currency = ${code}
        AND monthly.rate_start = date_trunc('month', ${column('date')})::DATE AND monthly.rate_months = ${MONTHS})`
    : sql`NULL`;
  return sql`coalesce(CASE WHEN coalesce(${code}, 'USD') = 'USD' THEN 1 WHEN ${CURRENCY} = ${code}
    THEN CASE WHEN ${VALUE} <> 0 THEN ${USD}::DOUBLE / ${VALUE}::DOUBLE ELSE 1 / ${column('import_rate')} END END, ${ofMonth})`;
}

const SPELT = [
  ...Object.entries(CURRENCY_SIGNS),
  ...Object.entries(CURRENCY_SPELLINGS).flatMap(([code, list]) => list.split(',').map((name) => [name.trim(), code])),
].map(([name = '', code = '']) => sql`WHEN ${sql.literal(name.toUpperCase())} THEN ${sql.literal(code)}`);

/** An empty cell names no currency, and so has no rate. */
const codeIn = (cell: Sql): Sql =>
  once(sql`upper(trim(${cell}))`, (it) => sql`(CASE ${it} ${sql.join(SPELT, ' ')} ELSE coalesce(${it}, '') END)`);

/** A charge that names no currency is in that of the record's value, unless a column says its own. */
function inDollars(reader: Reader, own: KeptColumn | undefined, all: FileColumn[]): Sql {
  const saidBy = own && currencyColumnOf(own, all);
  if (!own || (own.charge?.currencyColumn && !saidBy)) return sql`NULL::DOUBLE`;
  const { currency = 'currency', scale } = moneyOf(own.name, own.cells.label);
  const rate = usdPer(reader, saidBy ? codeIn(cellSql(saidBy)) : currency);
  // Nothing is nothing in any currency.
  return saidBy
    ? sql`(CASE WHEN ${numberInCell(own)} = 0 THEN 0 ELSE ${numberInCell(own)} * ${scale} * ${rate} END)`
    : sql`(${numberInCell(own)} * ${scale} * ${rate})`;
}

const DELIVERED = sql`'DAP', 'DPU', 'DAT', 'DAF', 'DES', 'DEQ', 'DDU', 'DDP'`;
/** The terms under which the value has the charge in it already. */
const INCLUDED = {
  duty: sql`'DDP'`,
  freight: sql`'CIF', 'CIP', 'CFR', 'CNF', 'C&F', 'CPT', ${DELIVERED}`,
  insurance: sql`'CIF', 'CIP', 'C&I', ${DELIVERED}`,
};

function beyondValue(charge: Charge, amount: Sql, { file }: FileColumn): Sql {
  const terms = file.isAssessed ? sql`'CIF'` : sql`coalesce(${column('value_basis')}, ${column('incoterm')})`;
  return sql`CASE WHEN ${terms} IN (${INCLUDED[charge]}) THEN 0 ELSE ${amount} END`;
}

const chargedAmong = (columns: FileColumn[]): KeptColumn[] => columns.filter(isKept).filter(({ charge }) => charge);

export const hasCost = (columns: FileColumn[], name: string): boolean =>
  chargedAmong(columns).some(({ charge }) => name.startsWith('landed') || charge?.kind === name);

/** The landed cost is the value and every charge that the record's file has a column for. It needs them all. */
export function costValue(reader: Reader, columns: FileColumn[], name: Charge | 'landedCost'): Value {
  const files = Map.groupBy(chargedAmong(columns), ({ importId, fileNo }) => `${importId} ${fileNo}`);
  const ofFiles = [...files.values()].flatMap((own) => {
    const [first] = own;
    const amountOf = (kind: Charge): Sql =>
      inDollars(
        reader,
        own.find(({ charge }) => charge?.kind === kind && charge.counts),
        columns,
      );
    if (!first) return [];
    if (name !== 'landedCost') return { ...first, sql: amountOf(name) };
    const terms = first.file.charges.toSorted().map((kind) => beyondValue(kind, amountOf(kind), first));
    return { ...first, sql: sql`(${sql.join([sql`${USD}::DOUBLE`, ...terms], ' + ')})` };
  });
  return valueOf('number', ofFiles.length > 0 ? byFile(reader, ofFiles) : sql`NULL::DOUBLE`, { USD: 1 });
}
