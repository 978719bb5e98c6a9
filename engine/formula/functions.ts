import type { FunctionName, ValueType } from '../../contract/trade/formulas.ts';
import { allOf, anyOf, FALSE, sql, TRUE, type Sql } from '../sql/index.ts';
import type { Arguments } from './arguments.ts';
import { moneyIn, multiplied, withoutUnitOfQuantity, type Unit } from './units.ts';
import { filled, once, onceEach } from './values.ts';

interface Result {
  type: ValueType;
  sql: Sql;
  unit?: Unit;
}

interface Definition {
  /** The least and the most arguments. */
  takes: [number, number];
  make(args: Arguments): Result;
}

const number = (fragment: Sql, unit?: Unit): Result => ({ type: 'number', sql: fragment, unit });
const text = (fragment: Sql): Result => ({ type: 'text', sql: fragment });
const truth = (fragment: Sql): Result => ({ type: 'boolean', sql: fragment });
const one = (make: Definition['make']): Definition => ({ takes: [1, 1], make });
const two = (make: Definition['make']): Definition => ({ takes: [2, 2], make });
const many = (make: Definition['make']): Definition => ({ takes: [1, 255], make });

const wholeWithin = (value: Sql, least: number, most: number): Sql =>
  once(value, (it) => sql`(CASE WHEN ${it} >= ${least} THEN trunc(least(${it}, ${most}))::INTEGER END)`);
const lengthAt = (args: Arguments, place: number): Sql =>
  args.has(place) ? wholeWithin(args.number(place), 0, 1_000_000) : sql`1`;

const written = (group: string, mark: string): Sql =>
  sql.literal(`[-+]?((\\d+|[1-9]\\d{0,2}([${group} ]\\d{2,3})*[${group} ]\\d{3})([${mark}]\\d*)?|[${mark}]\\d+)`);

/** "1,200" is twelve hundred. "1,5" and "1.200,5" can only have a decimal comma, and are read so. */
const numberIn = (value: Sql): Sql =>
  once(
    sql`trim(${value})`,
    (it) => sql`try_cast(CASE WHEN regexp_full_match(${it}, ${written(',', '.')}) THEN translate(${it}, ', ', '')
      WHEN regexp_full_match(${it}, ${written('.', ',')}) THEN translate(${it}, ',. ', '.') END AS DOUBLE)`,
  );

/** Outside escapes and classes, a bracket that captures. */
const hasGroup = (pattern: string): boolean =>
  /\((?!\?)|\(\?P?</.test(pattern.replace(/\\Q.*?(\\E|$)|\\.|\[\^?\]?(\[:\w+:\]|\\.|[^\]])*\]/gs, '_'));

const added = (sign: '+' | '-'): Definition =>
  two((args) => {
    const { unit, sqls } = args.alike([0, 1], 'number');
    return number(sql`(${sql.join(sqls, sign === '+' ? ' + ' : ' - ')})`, unit);
  });

/** Nothing where two numbers differ only by the noise of binary fractions, as 0.1 + 0.2 and 0.3 do. */
const gapOf = (left: Sql, right: Sql): Sql =>
  onceEach(left, right, (a, b) => sql`(CASE WHEN abs(${a} - ${b}) < abs(${a}) * 9e-16 THEN 0 ELSE ${a} - ${b} END)`);

/** 1.005 is held as a little less. This lifts it over the half, and changes none of a number's 15 digits. */
const NUDGE = sql`1.0000000000000004e0`;

/** Texts are compared ignoring case, as in a spreadsheet. `= ""` asks whether a value is empty. */
const compared = (sign: '=' | '<>' | '<' | '<=' | '>' | '>='): Definition =>
  two((args) => {
    const blank = [0, 1].find((place) => args.isBlank(place));
    if (blank !== undefined && (sign === '=' || sign === '<>'))
      return truth(sql`(coalesce(${args.text(1 - blank)}, '') ${sql.raw(sign)} '')`);
    const { type, sqls } = args.alike([0, 1]);
    const [left = FALSE, right = FALSE] = sqls.map((side, place) =>
      type === 'text' ? sql`lower(${args.quotedFor(place, 1 - place) ?? side})` : side,
    );
    if (type === 'number') return truth(sql`(${gapOf(left, right)} ${sql.raw(sign)} 0)`);
    return truth(sql`(${left} ${sql.raw(sign)} ${right})`);
  });

/** Whoever chooses among quantities has taken their units in hand, so the result may be summed. Money stays money. */
function chosen(args: Arguments, places: number[], choose: (sqls: Sql[]) => Sql): Result {
  const { type, unit, sqls } = args.alike(places);
  return { type, unit: withoutUnitOfQuantity(unit), sql: choose(sqls) };
}

export const OPERATORS: Record<string, Definition> = {
  '+': added('+'),
  '-': added('-'),
  '*': two((args) => number(sql`(${args.number(0)} * ${args.number(1)})`, multiplied(args.unit(0), args.unit(1), 1))),
  '/': two((args) => {
    const divisor = once(args.number(1), (it) => sql`(CASE WHEN ${it} <> 0 THEN ${it} END)`);
    return number(sql`(${args.number(0)} / ${divisor})`, multiplied(args.unit(0), args.unit(1), -1));
  }),
  '&': two((args) => text(sql`(${args.text(0)} || ${args.text(1)})`)),
  ...Object.fromEntries((['=', '<>', '<', '<=', '>', '>='] as const).map((sign) => [sign, compared(sign)])),
  TRUE: { takes: [0, 0], make: () => truth(TRUE) },
  FALSE: { takes: [0, 0], make: () => truth(FALSE) },
};

export const FUNCTIONS: Record<Exclude<FunctionName, 'SUM'>, Definition> = {
  IF: {
    takes: [2, 3],
    make: (args) =>
      chosen(
        args,
        args.places.slice(1),
        ([yes = FALSE, no = sql`NULL`]) => sql`(CASE WHEN ${args.truth(0)} THEN ${yes} ELSE ${no} END)`,
      ),
  },
  AND: many((args) => truth(allOf(args.places.map((place) => args.truth(place))))),
  OR: many((args) => truth(anyOf(args.places.map((place) => args.truth(place))))),
  NOT: one((args) => truth(sql`(NOT ${args.truth(0)})`)),
  COALESCE: many((args) => chosen(args, args.places, (sqls) => sql`coalesce(${sqls})`)),
  ISBLANK: one((args) => truth(sql`(coalesce(${args.text(0)}, '') = '')`)),
  CONTAINS: two((args) => truth(sql`contains(lower(${args.text(0)}), lower(${args.text(1)}))`)),
  REGEXEXTRACT: two((args) => {
    const pattern = args.pattern(1);
    return text(filled(sql`regexp_extract(${args.text(0)}, ${sql.text(pattern)}, ${hasGroup(pattern) ? 1 : 0})`));
  }),
  NUMBER: one((args) => number(args.type(0) === 'number' ? args.number(0) : numberIn(args.text(0)))),
  ROUND: {
    takes: [1, 2],
    make: (args) =>
      number(
        sql`round(${args.number(0)} * ${NUDGE}, ${args.has(1) ? wholeWithin(args.number(1), -20, 20) : 0})`,
        args.unit(0),
      ),
  },
  ABS: one((args) => number(sql`abs(${args.number(0)})`, args.unit(0))),
  UPPER: one((args) => text(sql`upper(${args.text(0)})`)),
  LOWER: one((args) => text(sql`lower(${args.text(0)})`)),
  TRIM: one((args) => text(filled(sql`trim(regexp_replace(${args.text(0)}, '[\\s\\pZ]+', ' ', 'g'))`))),
  LEFT: { takes: [1, 2], make: (args) => text(filled(sql`left(${args.text(0)}, ${lengthAt(args, 1)})`)) },
  RIGHT: { takes: [1, 2], make: (args) => text(filled(sql`right(${args.text(0)}, ${lengthAt(args, 1)})`)) },
  MID: {
    takes: [3, 3],
    make: (args) =>
      text(filled(sql`substring(${args.text(0)}, ${wholeWithin(args.number(1), 1, 1_000_000)}, ${lengthAt(args, 2)})`)),
  },
  LEN: one((args) => number(sql`length(${args.text(0)})::DOUBLE`)),
  DAYS: two((args) => number(sql`(try_cast(${args.text(0)} AS DATE) - try_cast(${args.text(1)} AS DATE))::DOUBLE`)),
  USD: one((args) => {
    const [amount, money] = [args.number(0), moneyIn(args.unit(0))];
    if (!money) throw args.mistake(0, 'formulaNeedsMoney');
    return number(
      sql`(${amount} * ${money.scale} * ${args.usdPer(money.currency)})`,
      multiplied(multiplied(args.unit(0), { [money.name]: 1 }, -1), { USD: 1 }, 1),
    );
  }),
};
