import { expressionSql, type Scope } from './expressions.ts';
import { AGGREGATES } from './functions.ts';
import { NotPortable } from './not-portable.ts';
import { nodesOf, type Expression, type Order, type Select, type Source, type Star } from '../sql/index.ts';

export interface Output {
  name: string;
  /** It is a stored column that came through stars alone, so the statement may have no use for it. */
  isStored?: boolean;
}

/** A query in Trino's SQL. Its columns are called c0, c1 and so on, so that no two names can collide. */
export interface Relation {
  sql: string;
  columns: Output[];
}

export interface Surroundings {
  tables: ReadonlyMap<string, Relation>;
  parameter: Scope['parameter'];
}

interface Column extends Output {
  sql: string;
  table?: string;
  /** The right side's column of a USING, which only its full name reaches. */
  isHidden?: boolean;
  /** GROUP BY ALL groups by the outputs that are neither of these. */
  isAggregate?: boolean;
  isConstant?: boolean;
}

const isCalled = (name: string | undefined, wanted: string | undefined): boolean =>
  name?.toLowerCase() === wanted?.toLowerCase();

function findColumn(columns: Column[], path: string[]): Column | undefined {
  const [name, table] = path.toReversed();
  if (path.length > 2) return undefined;
  return columns.find(
    (column) => isCalled(column.name, name) && (table ? isCalled(column.table, table) : !column.isHidden),
  );
}

/** Writes one of DuckDB's queries for Trino, with its stars, aliases and GROUP BY ALL spelt out. */
export class Translator {
  readonly #surroundings: Surroundings;
  #relations = 0;

  constructor(surroundings: Surroundings) {
    this.#surroundings = surroundings;
  }

  relation(select: Select): Relation {
    if (select.type !== 'SELECT_NODE' || select.cte_map.map.length > 0 || select.qualify || select.sample)
      throw new NotPortable('a query of this kind');
    const from = this.#source(select.from_table);
    const outputs: Column[] = [];
    const scope = this.#scope(from.columns, outputs);
    const computed = (expression: Expression): Computed => ({
      sql: expressionSql(expression, scope),
      ...kindOf(expression, [...from.columns, ...outputs]),
    });
    let isUnnested = false;
    for (const item of select.select_list) {
      if (item.class === 'STAR') outputs.push(...starred(item, from.columns, computed));
      else if (item.class === 'FUNCTION' && item.function_name === 'unnest') {
        const [list, option] = item.arguments;
        // DuckDB walks two lists side by side, and Trino would cross them.
        if (!list || option || isUnnested) throw new NotPortable('unnest');
        isUnnested = true;
        const alias = this.#alias();
        from.sql += ` CROSS JOIN UNNEST(${expressionSql(list.expression, scope)}) AS ${alias} (c0)`;
        outputs.push({ name: item.alias, sql: `${alias}.c0` });
      } else outputs.push({ name: nameOf(item), ...computed(item) });
    }

    const groups = groupsOf(select, outputs, scope);
    const isDistinct = select.modifiers.some(({ type }) => type === 'DISTINCT_MODIFIER');
    const clauses = [
      `SELECT ${isDistinct ? 'DISTINCT ' : ''}${outputs.map(({ sql }, place) => `${sql} AS c${place}`).join(', ')}`,
      `FROM ${from.sql}`,
      select.where_clause && `WHERE ${expressionSql(select.where_clause, scope)}`,
      groups.length > 0 && `GROUP BY ${groups.join(', ')}`,
      select.having && `HAVING ${expressionSql(select.having, scope)}`,
      ...closingClauses(select, outputs, scope),
    ];
    const isRowByRow = groups.length === 0 && select.modifiers.length === 0;
    return {
      sql: clauses.filter(Boolean).join(' '),
      columns: outputs.map(({ name, isStored }) => ({ name, isStored: isStored && isRowByRow })),
    };
  }

  #alias(): string {
    return `r${(this.#relations += 1)}`;
  }

  /** As in DuckDB, a name means a column of the source before it means an earlier output. */
  #scope(...candidates: Column[][]): Scope {
    return {
      parameter: this.#surroundings.parameter,
      subquery: (select) => this.relation(select).sql,
      column(path) {
        const found = findColumn(candidates.flat(), path);
        if (!found) throw new NotPortable(path.join('.'));
        return found.sql;
      },
    };
  }

  #source(source: Source): { sql: string; columns: Column[] } {
    if (source.sample || source.column_name_alias?.length) throw new NotPortable('a source of this kind');
    if (source.type === 'JOIN') return this.#join(source);
    const tableName = source.type === 'BASE_TABLE' ? source.table_name : '';
    const inner =
      source.type === 'SUBQUERY' ? this.relation(source.subquery.node) : this.#surroundings.tables.get(tableName);
    if (!inner) throw new NotPortable(tableName);
    const [alias, table] = [this.#alias(), source.alias || tableName];
    return {
      sql: `(${inner.sql}) AS ${alias}`,
      columns: inner.columns.map((column, place) => ({ ...column, table, sql: `${alias}.c${place}` })),
    };
  }

  #join(join: Extract<Source, { type: 'JOIN' }>): { sql: string; columns: Column[] } {
    if (join.ref_type !== 'REGULAR' || !['INNER', 'LEFT'].includes(join.join_type)) throw new NotPortable('a join');
    const [left, right] = [this.#source(join.left), this.#source(join.right)];
    const isShared = ({ name }: Column): boolean => join.using_columns.some((shared) => isCalled(shared, name));
    const columns = [...left.columns, ...right.columns.map((column) => ({ ...column, isHidden: isShared(column) }))];
    const sides = [this.#scope(left.columns), this.#scope(right.columns)];
    const condition = join.condition
      ? expressionSql(join.condition, this.#scope(columns))
      : join.using_columns.map((name) => sides.map((side) => side.column([name])).join(' = ')).join(' AND ');
    return { sql: `(${left.sql} ${join.join_type} JOIN ${right.sql} ON ${condition})`, columns };
  }
}

function nameOf(item: Expression): string {
  return item.alias || (item.class === 'COLUMN_REF' ? (item.column_names.at(-1) ?? '') : '');
}

type Computed = Pick<Column, 'sql' | 'isAggregate' | 'isConstant'>;

function kindOf(expression: Expression, columns: Column[]): Omit<Computed, 'sql'> {
  const nodes = nodesOf(expression) as unknown as Expression[];
  const used = nodes.flatMap((node) =>
    node.class === 'COLUMN_REF' ? (findColumn(columns, node.column_names) ?? []) : [],
  );
  const adds = nodes.some((node) => node.class === 'FUNCTION' && Object.hasOwn(AGGREGATES, node.function_name));
  return { isAggregate: adds || used.some((own) => own.isAggregate), isConstant: used.every((own) => own.isConstant) };
}

function starred(star: Star, columns: Column[], computed: (expression: Expression) => Computed): Column[] {
  if (star.columns || star.rename_list.length > 0 || star.qualified_exclude_list.length > 0)
    throw new NotPortable('a star');
  return columns
    .filter((column) => (star.relation_name ? isCalled(column.table, star.relation_name) : !column.isHidden))
    .filter(({ name }) => !star.exclude_list.some((excluded) => isCalled(excluded, name)))
    .map(({ name, sql, isStored }) => {
      const replacement = star.replace_list.find(({ key }) => isCalled(key, name));
      return { name, isStored, ...(replacement ? computed(replacement.value) : { sql }) };
    });
}

function groupsOf(select: Select, outputs: Column[], scope: Scope): string[] {
  if (select.group_sets.length > 1) throw new NotPortable('grouping sets');
  if (select.aggregate_handling !== 'FORCE_AGGREGATES')
    return select.group_expressions.map((key) => expressionSql(key, scope));
  return outputs.flatMap(({ isAggregate, isConstant }, place) => (isAggregate || isConstant ? [] : String(place + 1)));
}

function closingClauses({ modifiers }: Select, outputs: Column[], scope: Scope): string[] {
  const term = ({ type, null_order, expression }: Order): string => {
    // Here an output's name comes first.
    const output = expression.class === 'COLUMN_REF' ? findColumn(outputs, expression.column_names) : undefined;
    const key = output ? String(outputs.indexOf(output) + 1) : expressionSql(expression, scope);
    return `${key} ${type === 'DESCENDING' ? 'DESC' : 'ASC'} NULLS ${null_order === 'NULLS FIRST' ? 'FIRST' : 'LAST'}`;
  };
  return modifiers.flatMap((modifier) => {
    if (modifier.type === 'ORDER_MODIFIER') return `ORDER BY ${modifier.orders.map(term).join(', ')}`;
    if (modifier.type === 'DISTINCT_MODIFIER' && modifier.distinct_on_targets.length === 0) return [];
    if (modifier.type !== 'LIMIT_MODIFIER' || modifier.limit_type !== 'ROW_COUNT') throw new NotPortable(modifier.type);
    const clause = (word: string, count: Expression | null): string[] =>
      count ? [`${word} ${expressionSql(count, scope)}`] : [];
    return [...clause('OFFSET', modifier.offset), ...clause('LIMIT', modifier.limit)];
  });
}
