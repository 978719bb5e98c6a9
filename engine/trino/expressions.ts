import { AGGREGATES, pattern, SCALARS, text } from './functions.ts';
import { NotPortable } from './not-portable.ts';
import { nodesOf, type Call, type Expression, type Select, type TypeName } from '../sql/index.ts';

/** What an expression can refer to. Each gives Trino's SQL for it, or throws `NotPortable`. */
export interface Scope {
  column(path: string[]): string;
  subquery(select: Select): string;
  /** The text that is bound to a parameter. */
  parameter(name: string): string;
}

const COMPARISONS: Record<string, string> = {
  COMPARE_EQUAL: '=',
  COMPARE_NOTEQUAL: '<>',
  COMPARE_LESSTHAN: '<',
  COMPARE_GREATERTHAN: '>',
  COMPARE_LESSTHANOREQUALTO: '<=',
  COMPARE_GREATERTHANOREQUALTO: '>=',
  COMPARE_DISTINCT_FROM: 'IS DISTINCT FROM',
  COMPARE_NOT_DISTINCT_FROM: 'IS NOT DISTINCT FROM',
};

const OPERATORS: Record<string, (first: string, rest: string[]) => string> = {
  CONJUNCTION_AND: (first, rest) => `(${[first, ...rest].join(' AND ')})`,
  CONJUNCTION_OR: (first, rest) => `(${[first, ...rest].join(' OR ')})`,
  COMPARE_IN: (first, rest) => `(${first} IN (${rest.join(', ')}))`,
  COMPARE_NOT_IN: (first, rest) => `(${first} NOT IN (${rest.join(', ')}))`,
  OPERATOR_NOT: (first) => `(NOT ${first})`,
  OPERATOR_IS_NULL: (first) => `(${first} IS NULL)`,
  OPERATOR_IS_NOT_NULL: (first) => `(${first} IS NOT NULL)`,
  OPERATOR_COALESCE: (first, rest) => (rest.length > 0 ? `coalesce(${[first, ...rest].join(', ')})` : first),
  ARRAY_EXTRACT: (first, rest) => `element_at(${[first, ...rest].join(', ')})`,
};

const PLAIN_TYPES = ['VARCHAR', 'BOOLEAN', 'DATE', 'INTEGER', 'BIGINT', 'DOUBLE'];
const MAP_ENTRY = ['key', 'value'];

function known<Value>(table: Record<string, Value>, name: string): Value {
  const value = Object.hasOwn(table, name) ? table[name] : undefined;
  if (value === undefined) throw new NotPortable(name);
  return value;
}

function typeSql({ type_name, children }: TypeName): string {
  const name = type_name.toUpperCase();
  const inner = children.map((child) => (child.class === 'TYPE' ? typeSql(child) : child.literal.text));
  if (PLAIN_TYPES.includes(name)) return name;
  if (name === 'DECIMAL' && inner.length === 2) return `DECIMAL(${inner.join(', ')})`;
  if (name === 'LIST') return `ARRAY(${inner.join('')})`;
  throw new NotPortable(name);
}

function cast({ child, try_cast, type_expr }: Extract<Expression, { class: 'CAST' }>, scope: Scope): string {
  const [value, type] = [expressionSql(child, scope), typeSql(type_expr)];
  const convert = (from: string, to: string): string => `${try_cast ? 'TRY_CAST' : 'CAST'}(${from} AS ${to})`;
  const [, digits] = type_expr.type_name.toUpperCase() === 'DECIMAL' ? type_expr.children : [];
  const scale = digits?.class === 'CONSTANT' ? digits.literal.text : undefined;
  if (!scale || child.class !== 'FUNCTION' || child.function_name !== '/') return convert(value, type);
  // DuckDB scales a quotient before it rounds. Rounding otherwise would move some converted values by a millionth.
  const step = `DECIMAL '${(10 ** -Number(scale)).toFixed(Number(scale))}'`;
  return convert(`${convert(`round(${value} * 1e${scale})`, 'DECIMAL(38, 0)')} * ${step}`, type);
}

function textOf(expression: Expression | undefined, scope: Scope): string | undefined {
  if (expression?.class === 'CAST') return textOf(expression.child, scope);
  if (expression?.class === 'PARAMETER') return scope.parameter(expression.identifier);
  return expression?.class === 'CONSTANT' ? expression.literal.text : undefined;
}

function call({ function_name: name, arguments: given, distinct, filter, order_bys }: Call, scope: Scope): string {
  if (order_bys.orders.length > 0) throw new NotPortable('an ordered aggregate');
  const args = given.map(({ expression }) => expressionSql(expression, scope));
  if (name === 'regexp_matches' && args.length === 2)
    return `regexp_like(${args[0] ?? ''}, ${pattern(textOf(given[1]?.expression, scope))})`;
  if (!Object.hasOwn(AGGREGATES, name)) return known(SCALARS, name)(args);
  const [aggregate, own] = known(AGGREGATES, name)(args);
  const whole = `${aggregate}(${distinct ? 'DISTINCT ' : ''}${own.join(', ')})`;
  return filter ? `${whole} FILTER (WHERE ${expressionSql(filter, scope)})` : whole;
}

/** Trino's rows have places and no names, so a field is looked up where the struct is made. */
function field([struct, name]: Expression[], scope: Scope): string {
  const made = nodesOf(struct ?? {}).filter((node) => node.function_name === 'struct_pack') as unknown as Call[];
  const place = made[0]?.arguments.findIndex((argument) => argument.name === textOf(name, scope)) ?? -1;
  if (!struct || made.length !== 1 || place < 0) throw new NotPortable('a field');
  return `${expressionSql(struct, scope)}[${place + 1}]`;
}

function lambda({ lhs, expr }: Extract<Expression, { class: 'LAMBDA' }>, scope: Scope): string {
  const [name] = lhs.class === 'COLUMN_REF' ? lhs.column_names : [];
  if (!name) throw new NotPortable('a lambda of several arguments');
  const column = (path: string[]): string => {
    const [first, part] = path;
    if (first !== name) return scope.column(path);
    if (part === undefined) return `"${name}"`;
    if (!MAP_ENTRY.includes(part)) throw new NotPortable(part);
    return `"${name}"[${MAP_ENTRY.indexOf(part) + 1}]`;
  };
  return `"${name}" -> ${expressionSql(expr, { ...scope, column })}`;
}

/** The values of `sql.list`, written out. Trino looks a list of constants up by hash. */
function boundList(select: Select, scope: Scope): string | undefined {
  const nodes = nodesOf(select);
  const made = nodes.find((node) => node.function_name === 'from_json') as unknown as Call | undefined;
  if (!made || nodes.some((node) => node.class === 'COLUMN_REF' || node.table_name)) return undefined;
  const [json = '', type = ''] = made.arguments.map(({ expression }) => textOf(expression, scope));
  const spell = type === '["BIGINT"]' ? (value: string) => String(BigInt(value)) : text;
  return (JSON.parse(json) as string[]).map(spell).join(', ') || 'NULL';
}

export function expressionSql(expression: Expression, scope: Scope): string {
  const sql = (inner: Expression): string => expressionSql(inner, scope);
  switch (expression.class) {
    case 'COLUMN_REF':
      return scope.column(expression.column_names);
    case 'PARAMETER':
      return text(scope.parameter(expression.identifier));
    case 'CONSTANT': {
      const { kind, text: written } = expression.literal;
      const spellings = { NULL_LITERAL: 'NULL', BOOLEAN: written, INTEGER: written, NUMERIC: written };
      return kind === 'STRING' ? text(written) : known(spellings, kind);
    }
    case 'CAST':
      return cast(expression, scope);
    case 'COMPARISON':
      return `(${sql(expression.left)} ${known(COMPARISONS, expression.type)} ${sql(expression.right)})`;
    case 'CONJUNCTION':
    case 'OPERATOR': {
      if (expression.type === 'STRUCT_EXTRACT') return field(expression.children, scope);
      const [first = '', ...rest] = expression.children.map(sql);
      return known(OPERATORS, expression.type)(first, rest);
    }
    case 'BETWEEN':
      return `(${sql(expression.input)} BETWEEN ${sql(expression.lower)} AND ${sql(expression.upper)})`;
    case 'CASE': {
      const checks = expression.case_checks.map((check) => `WHEN ${sql(check.when_expr)} THEN ${sql(check.then_expr)}`);
      return `(CASE ${checks.join(' ')} ELSE ${sql(expression.else_expr)} END)`;
    }
    case 'FUNCTION':
      return call(expression, scope);
    case 'LAMBDA':
      return lambda(expression, scope);
    case 'SUBQUERY':
      if (expression.subquery_type !== 'ANY' || expression.comparison_type !== 'COMPARE_EQUAL')
        throw new NotPortable('a subquery');
      return `(${sql(expression.child)} IN (${boundList(expression.subquery.node, scope) ?? scope.subquery(expression.subquery.node)}))`;
    default:
      throw new NotPortable(expression.class);
  }
}
