import { FIELDS, isRest, WORLD, type DatePrecision } from '../../../contract/trade/fields.ts';
import { monthsIn, timeKey } from '../../../contract/trade/periods.ts';
import type { Sql } from '../../sql/index.ts';
import { keyOfCode, periodCode } from '../../store/index.ts';
import { partyKey } from '../fields/dimensions.ts';
import { TextColumn, type Column } from './columns.ts';
import { keysOf } from './keys.ts';
import { Pairs } from './pairs.ts';

/*
 * DuckDB takes longer to plan these columns than to read a market, so they are worked out here from those that it has.
 */

/** What a market knows of its records' dates. */
interface Dates {
  days: Int32Array;
  kinds: { precision: DatePrecision }[];
  kindOf: Int32Array;
}

interface Derivation {
  /** Without it, the market's own dates are enough. */
  from?: Sql;
  make: (dates: Dates, source?: Column) => Column;
}

/** Counted from January of the year 0, for days since 1970. A year is taken to begin in March, so that leap days come last. */
function monthOfDay(day: number): number {
  const era = Math.floor((day + 719_468) / 146_097);
  const ofEra = day + 719_468 - era * 146_097;
  const year = ((ofEra - ((ofEra / 1460) | 0) + ((ofEra / 36_524) | 0) - ((ofEra / 146_096) | 0)) / 365) | 0;
  const ofYear = ofEra - 365 * year - (year >> 2) + ((year / 100) | 0);
  return (era * 400 + year) * 12 + (((5 * ofYear + 2) / 153) | 0) + 2;
}

function periodsOf({ days, kinds, kindOf }: Dates): Column {
  const lengths = kinds.map(({ precision }) => monthsIn(precision));
  const periods = new Pairs();
  const codes = new Int32Array(days.length);
  for (let row = 0; row < days.length; row++)
    codes[row] = periods.numberOf(monthOfDay(days[row] ?? 0), lengths[kindOf[row] ?? 0] ?? 1) + 1;
  return TextColumn.mapped({ codes, size: periods.size + 1, hasNull: false }, (code) => {
    const month = periods.first(code - 1);
    return String(Math.floor(month / 12) * 10_000 + ((month % 12) + 1) * 100 + periods.second(code - 1));
  });
}

/** NULL stays NULL. */
const byValue = (from: Sql, valueOf: (value: string) => string | null): Derivation => ({
  from,
  make(_dates, source) {
    if (!source) throw new Error('A column lacks the one that it follows from');
    return TextColumn.mapped(source, (code) => valueOf(source.valueOf(code) ?? ''));
  },
});

const DERIVATIONS: [Sql, Derivation][] = [
  [keysOf('month'), { make: periodsOf }],
  ...(['quarter', 'year'] as const).map((field): [Sql, Derivation] => [
    keysOf(field),
    byValue(keysOf('month'), (code) => String(periodCode(timeKey(keyOfCode(Number(code)), field)))),
  ]),
  ...(['hs2', 'hs4', 'hs6'] as const).map((field): [Sql, Derivation] => [
    keysOf(field),
    byValue(keysOf('hs'), (hs) => (hs < ':' ? Array.from(hs).slice(0, FIELDS[field].digits).join('') : hs)),
  ]),
  [
    keysOf('partner', partyKey('partner')),
    byValue(keysOf('partner'), (partner) => (partner === WORLD || isRest(partner) ? null : partner)),
  ],
];
const BY_TEXT = new Map(DERIVATIONS.map(([{ text }, derivation]) => [text, derivation]));

export const derivationOf = ({ text }: Sql): Derivation | undefined => BY_TEXT.get(text);

/** The columns that DuckDB has to give for these, each once. */
export function toBeRead(columns: Sql[]): Sql[] {
  const sourcesOf = (column: Sql): Sql[] => {
    const derivation = derivationOf(column);
    return derivation ? (derivation.from ? sourcesOf(derivation.from) : []) : [column];
  };
  return [...new Map(columns.flatMap(sourcesOf).map((column) => [column.text, column])).values()];
}
