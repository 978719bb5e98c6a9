import { isOneOf } from '../../contract/trade/fields.ts';
import { FORMULA_LIMITS, FUNCTION_NAMES } from '../../contract/trade/formulas.ts';
import { sql, type Sql } from '../sql/index.ts';
import { Arguments, type OfRecord } from './arguments.ts';
import { FUNCTIONS, OPERATORS } from './functions.ts';
import { mistake, type Span } from './mistake.ts';
import { nodesIn, type Node } from './parse.ts';
import type { Unit } from './units.ts';
import { filled, finite, valueOf, type Value } from './values.ts';

/** A figure of a group of records, worked out from sums over them. */
export interface Measure {
  type: 'measure';
  unit: Unit;
  /** What is added up. A record counts only if none of them is empty. */
  parts: Value[];
  /** The figure, given each part's sum. */
  from: (sumOf: (part: Value) => Sql) => Value;
}

export interface Fields extends OfRecord {
  /** Throws if there is none, or if it is at fault. */
  find(name: string, span: Span): Value | Measure;
}

/** Of the SQL, in which every field that a formula uses is written out. */
export const MAX_SQL_LENGTH = 1_000_000;

const MAX_LOAD = 3000;
const USUAL_TEXT_LENGTH = 100;

const total = (values: Value[], of: (value: Value) => number): number =>
  values.reduce((sum, value) => sum + of(value), 0);

const isSum = (node: Node): boolean => node.kind === 'call' && node.name === 'SUM';

function called(node: Extract<Node, { kind: 'call' }>, values: Value[], record: OfRecord | undefined): Value {
  const { name } = node;
  const definition = isOneOf(FUNCTION_NAMES, name) && name !== 'SUM' ? FUNCTIONS[name] : OPERATORS[name];
  if (!definition) throw mistake(node.nameSpan, 'formulaUnknownFunction', { name });
  const [least, most] = definition.takes;
  if (values.length < least) throw mistake(node, 'formulaTooFewArguments', { name, count: least });
  if (values.length > most) throw mistake(node, 'formulaTooManyArguments', { name, count: most });
  if (total(values, (value) => value.sql.text.length) > MAX_SQL_LENGTH) throw mistake(node, 'formulaTooLarge');
  const depth = 1 + Math.max(0, ...values.map((value) => value.depth));
  if (depth > FORMULA_LIMITS.depth) throw mistake(node, 'formulaTooDeep', { limit: FORMULA_LIMITS.depth });
  const { type, sql: fragment, unit = {} } = definition.make(new Arguments(node, values, record));
  const widest =
    name === '&' ? total(values, (value) => value.width) : Math.max(1, ...values.map((value) => value.width));
  const width = type === 'text' ? widest : 1;
  const load = width + total(values, (value) => value.load);
  if (load > MAX_LOAD) throw mistake(node, 'formulaTooLarge');
  return { type, sql: fragment, unit, depth, width, load };
}

/** With `sumOf`, the node stands in a measure and outside its sums. */
function valueAt(node: Node, fields: Fields, sumOf?: (part: Value) => Sql): Value {
  if (node.kind === 'number') return valueOf('number', sql`${sql.literal(String(node.value))}::DOUBLE`);
  if (node.kind === 'text')
    return { ...valueOf('text', sql.text(node.value)), width: Math.ceil(node.value.length / USUAL_TEXT_LENGTH) };
  if (node.kind === 'field') {
    const field = fields.find(node.name, node);
    if (field.type !== 'measure' && sumOf) throw mistake(node, 'formulaOutsideSum');
    if (field.type === 'measure' && !sumOf) throw mistake(node, 'formulaSumInSum');
    const value = field.type === 'measure' ? field.from(sumOf ?? (({ sql: part }) => part)) : field;
    return { ...value, depth: value.depth + 1 };
  }
  if (!isSum(node))
    return called(
      node,
      node.args.map((arg) => valueAt(arg, fields, sumOf)),
      sumOf ? undefined : fields,
    );

  if (!sumOf) throw mistake(node, 'formulaSumInSum');
  const [arg, extra] = node.args;
  if (!arg || extra)
    throw mistake(node, arg ? 'formulaTooManyArguments' : 'formulaTooFewArguments', { name: 'SUM', count: 1 });
  const part = valueAt(arg, fields);
  if (part.type !== 'number') throw mistake(arg, 'formulaNeedsNumber');
  return { ...part, sql: sumOf(arg.kind === 'field' ? part : tidied(part)) };
}

function tidied(value: Value): Value {
  if (value.type === 'boolean') return value;
  return { ...value, sql: value.type === 'number' ? finite(value.sql) : filled(value.sql) };
}

/** The sum of a number field. */
export const sumOfValue = (part: Value): Measure => ({
  type: 'measure',
  unit: part.unit,
  parts: [part],
  from: (sumOf) => ({ ...part, sql: sumOf(part) }),
});

/** Checks types and units. A formula that sums, or uses a measure, is a measure. */
export function compileFormula(tree: Node, fields: Fields): Value | Measure {
  const isMeasure = (node: Node): boolean =>
    isSum(node) || (node.kind === 'field' && fields.find(node.name, node).type === 'measure');
  if (!nodesIn(tree).some(isMeasure)) return tidied(valueAt(tree, fields));

  const parts = new Map<string, Value>();
  const { type, unit } = valueAt(tree, fields, (part) => {
    parts.set(part.sql.text, part);
    return part.sql;
  });
  if (type !== 'number') throw mistake(tree, 'formulaNeedsNumber');
  return { type: 'measure', unit, parts: [...parts.values()], from: (sumOf) => valueAt(tree, fields, sumOf) };
}
