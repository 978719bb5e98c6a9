import type { AppError, MessageCode } from '../../contract/catalogue.ts';
import type { MessageParams } from '../../contract/core/messages.ts';
import type { ValueType } from '../../contract/trade/formulas.ts';
import { sql, type Sql } from '../sql/index.ts';
import { mistake } from './mistake.ts';
import type { Node } from './parse.ts';
import { isPlain, moneyIn, multiplied, unitText, type Unit } from './units.ts';
import { asText, type Value } from './values.ts';

type Call = Extract<Node, { kind: 'call' }>;

/** What only the record can say. Absent in a measure, outside its sums. */
export interface OfRecord {
  /** US dollars for one of this currency, or for `currency`, one of the record's own. */
  usdPer(currency: string): Sql;
  currency: Sql;
}

const EXPECTED = {
  number: 'formulaNeedsNumber',
  text: 'formulaNeedsText',
  date: 'formulaNeedsText',
  boolean: 'formulaNeedsCondition',
} as const satisfies Record<ValueType, MessageCode>;
const NOTHING = { number: sql`NULL::DOUBLE`, text: sql`''`, date: sql`''`, boolean: sql`NULL::BOOLEAN` };

const isTextual = (type: ValueType): boolean => type === 'text' || type === 'date';

/** The arguments of one call, handed out as the type that it asks for. One of another type is a mistake at its place. */
export class Arguments {
  readonly places: number[];
  readonly #call: Call;
  readonly #values: Value[];
  readonly #record: OfRecord | undefined;

  constructor(call: Call, values: Value[], record: OfRecord | undefined) {
    this.places = [...values.keys()];
    this.#call = call;
    this.#values = values;
    this.#record = record;
  }

  has = (place: number): boolean => place < this.#values.length;
  type = (place: number): ValueType => this.#at(place).type;
  unit = (place: number): Unit => this.#at(place).unit;
  number = (place: number): Sql => this.#as(place, 'number');
  truth = (place: number): Sql => this.#as(place, 'boolean');
  text = (place: number): Sql => asText(this.#at(place));

  /** `""`, which stands for an empty value of any type. */
  isBlank(place: number): boolean {
    const node = this.#call.args[place];
    return node?.kind === 'text' && node.value === '';
  }

  pattern(place: number): string {
    const node = this.#call.args[place];
    if (node?.kind !== 'text') throw this.mistake(place, 'formulaNeedsPattern');
    return node.value;
  }

  /** A quoted text, in the form of the value that it is compared with. */
  quotedFor(place: number, other: number): Sql | undefined {
    const [node, { type, written }] = [this.#call.args[place], this.#at(other)];
    if (node?.kind !== 'text' || node.value === '') return undefined;
    // Dates are compared as texts, in whose order "31/01/2024" would follow them all.
    if (type === 'date' && !/^\d{4}(-\d\d(-\d\d)?|-Q\d)?$/.test(node.value))
      throw this.mistake(place, 'formulaNeedsDate');
    return written && sql.text(written(node.value));
  }

  usdPer(currency: string): Sql {
    if (!this.#record) throw mistake(this.#call, 'formulaOutsideSum');
    return this.#record.usdPer(currency);
  }

  /** Values that are added, compared or chosen among have one type, and numbers one unit. */
  alike(places: number[], wanted?: ValueType): { type: ValueType; unit: Unit; sqls: Sql[] } {
    const types = places.filter((place) => !this.isBlank(place)).map(this.type);
    const first = wanted ?? types[0] ?? 'text';
    const type = first === 'date' && types.includes('text') ? 'text' : first;
    const sqls = places.map((place) => this.#as(place, type));
    const units = places.map(this.unit).filter((unit) => !isPlain(unit));
    const unit = units.find((own) => !own.currency) ?? units[0] ?? {};
    return { type, unit, sqls: sqls.map((value, index) => this.#inUnit(value, this.unit(places[index] ?? 0), unit)) };
  }

  mistake(place: number, code: MessageCode, params?: MessageParams): AppError {
    return mistake(this.#call.args[place] ?? this.#call, code, params);
  }

  #at(place: number): Value {
    const value = this.#values[place];
    if (!value) throw new Error(`${this.#call.name} has no argument ${place}`);
    return value;
  }

  #as(place: number, type: ValueType): Sql {
    if (this.isBlank(place)) return NOTHING[type];
    if (this.type(place) === type || (isTextual(type) && isTextual(this.type(place)))) return this.#at(place).sql;
    throw this.mistake(place, EXPECTED[type]);
  }

  #inUnit(value: Sql, own: Unit, wanted: Unit): Sql {
    const { unit: ofQuantity, ...gap } = multiplied(own, wanted, -1);
    if (isPlain(own) || (isPlain(gap) && !ofQuantity)) return value;
    // A quantity may well be in kilograms, or be a count.
    if (ofQuantity && Object.keys(gap).every((name) => name === 'kg')) return value;
    // A declared value goes with rupees on the records that were declared in rupees. For dollars there is `valueUsd`.
    const { currency = 'USD' } = moneyIn(wanted) ?? {};
    const isDeclared = own.currency === 1 && isPlain(multiplied(gap, { currency: 1, [currency]: -1 }, -1));
    if (this.#record && isDeclared && currency !== 'USD')
      return sql`(CASE WHEN ${this.#record.currency} = ${sql.text(currency)} THEN ${value} END)`;
    throw mistake(this.#call, 'formulaMixesUnits', { first: unitText(wanted), second: unitText(own) });
  }
}
