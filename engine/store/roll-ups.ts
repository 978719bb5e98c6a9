import { WORLD } from '../../contract/trade/fields.ts';
import { sql, type Sql } from '../sql/index.ts';

/** A smaller segment is read about as fast as its roll-ups would be, and gets none. */
export const MIN_ROLLED_UP_RECORDS = 10_000;

/** Rates change, and each record is rounded on its own, so no roll-up holds these records. */
export const NEEDS_RATE = sql`(value_usd IS NULL AND value IS NOT NULL)`;

/** What one record adds to each sum, given its value and the amount that a price divides that by. */
export function summands(money: Sql, per: Sql): Record<string, Sql> {
  const priced = (amount: Sql): Sql => sql`CASE WHEN ${money} > 0 AND ${per} > 0 THEN ${amount} END`;
  return {
    value_sum: money,
    positive_value_sum: sql`CASE WHEN ${money} > 0 THEN ${money} END`,
    weight_sum: sql`weight_kg`,
    priced_value_sum: priced(money),
    priced_amount_sum: priced(per),
    quantity_sum: sql`quantity`,
  };
}

/** For each column that may be empty, what is NULL where a record does not state it. */
export const STATED: Record<string, Sql> = {
  partner: sql`nullif(partner, ${sql.literal(WORLD)})`,
  ...Object.fromEntries(
    `reporter transit hs product description importer_key exporter_key manufacturer_key port_key foreign_port_key
      origin_place_key transport trade_mode incoterm unit currency value_basis reference`
      .split(/\s+/)
      .map((column) => [column, sql.column(column)]),
  ),
};

const SUMS = Object.entries(summands(sql`value_usd`, sql`weight_kg`));

const AGGREGATES: Record<string, Sql> = {
  records: sql`count(*)`,
  first_date: sql`min(date)`,
  last_date: sql`max(date)`,
  ...Object.fromEntries(SUMS.map(([name, amount]) => [name, sql`sum(${amount})`])),
  ...Object.fromEntries(Object.entries(STATED).map(([name, stated]) => [`stated_${name}`, sql`count(${stated})`])),
};

export interface RollUp {
  /** Columns of a segment, as declared. `date` is the first day of the month. */
  keys: string[];
  totals: string[];
  /** It holds only the records of this flow. */
  flow?: 'import' | 'export';
}

const MARKET = ['dataset', 'flow', 'reporter', 'date', 'date_precision', 'unit'];
export const FIGURE_COLUMNS = ['records', 'first_date', 'last_date', ...SUMS.map(([name]) => name)];

// Companies are so many that months or units beside them would leave nearly a row for each record.
const ofCompanies = (role: string, flow: RollUp['flow']): RollUp => ({
  keys: ['dataset', 'flow', `${role}_key`],
  totals: ['records', 'value_sum'],
  flow,
});

/** Part of the stored format. One file holds them all, each under its name in the column `roll_up`. */
export const ROLL_UPS = {
  markets: {
    keys: [...MARKET, 'import_id', 'file_no', 'currency', 'value_basis', 'transport'],
    totals: Object.keys(AGGREGATES),
  },
  partners: { keys: [...MARKET, 'partner'], totals: FIGURE_COLUMNS },
  ports: { keys: [...MARKET, 'port_key'], totals: FIGURE_COLUMNS },
  homeBuyers: ofCompanies('importer', 'import'),
  homeSellers: ofCompanies('exporter', 'export'),
  foreignBuyers: ofCompanies('importer', 'export'),
  foreignSellers: ofCompanies('exporter', 'import'),
} satisfies Record<string, RollUp>;
export type RollUpName = keyof typeof ROLL_UPS;

/** The contents of a segment's roll-up file. */
export function rollUpsSql(records: Sql): Sql {
  const selects = Object.entries<RollUp>(ROLL_UPS).map(([name, { keys, totals, flow }]) => {
    const columns = [
      ...keys.map((key) => (key === 'date' ? sql`date_trunc('month', date)::DATE AS month` : sql.id(key))),
      ...totals.map((total) => sql`${AGGREGATES[total] ?? ''} AS ${sql.id(total)}`),
    ];
    // Records with a quantity get rows of their own, which so tell how much of the value has one.
    const groups = [
      ...keys.map((key) => sql.id(key === 'date' ? 'month' : key)),
      ...(keys.includes('unit') ? [sql`quantity > 0`] : []),
    ];
    return sql`SELECT ${sql.literal(name)} AS roll_up, ${columns} FROM ${records}
      WHERE NOT ${NEEDS_RATE} ${flow ? sql`AND flow = '${flow}'` : ''} GROUP BY ${groups}`;
  });
  return sql`SELECT * RENAME (month AS date) FROM (${sql.join(selects, ' UNION ALL BY NAME ')})`;
}
