import { selectRows, type DuckDBConnection } from '../duckdb/index.ts';

/** The parts of DuckDB's syntax tree that have a counterpart in Trino. A node of any other kind stays with DuckDB. */
export type Expression = { alias: string } & (
  | { class: 'COLUMN_REF'; column_names: string[] }
  | { class: 'CONSTANT'; literal: { kind: string; text: string } }
  | { class: 'PARAMETER'; identifier: string }
  | { class: 'CAST'; child: Expression; try_cast: boolean; type_expr: TypeName }
  | { class: 'COMPARISON'; type: string; left: Expression; right: Expression }
  | { class: 'CONJUNCTION' | 'OPERATOR'; type: string; children: Expression[] }
  | { class: 'BETWEEN'; input: Expression; lower: Expression; upper: Expression }
  | { class: 'CASE'; case_checks: { when_expr: Expression; then_expr: Expression }[]; else_expr: Expression }
  | { class: 'LAMBDA'; lhs: Expression; expr: Expression }
  | { class: 'SUBQUERY'; subquery_type: string; comparison_type: string; child: Expression; subquery: { node: Select } }
  | Call
  | Star
);

export interface Call {
  class: 'FUNCTION';
  function_name: string;
  arguments: { name?: string; expression: Expression }[];
  distinct: boolean;
  filter: Expression | null;
  order_bys: { orders: Order[] };
}

export interface Star {
  class: 'STAR';
  relation_name: string;
  columns: boolean;
  replace_list: { key: string; value: Expression }[];
  exclude_list: string[];
  qualified_exclude_list: unknown[];
  rename_list: unknown[];
}

export interface TypeName {
  class: 'TYPE';
  type_name: string;
  children: (TypeName | Extract<Expression, { class: 'CONSTANT' }>)[];
}

export interface Order {
  type: string;
  null_order: string;
  expression: Expression;
}

export type Modifier =
  | { type: 'ORDER_MODIFIER'; orders: Order[] }
  | { type: 'LIMIT_MODIFIER'; limit_type: string; limit: Expression | null; offset: Expression | null }
  | { type: 'DISTINCT_MODIFIER'; distinct_on_targets: Expression[] };

export type Source = { alias: string; sample: unknown; column_name_alias?: string[] } & (
  | { type: 'BASE_TABLE'; table_name: string }
  | { type: 'SUBQUERY'; subquery: { node: Select } }
  | {
      type: 'JOIN';
      join_type: string;
      ref_type: string;
      left: Source;
      right: Source;
      condition: Expression | null;
      using_columns: string[];
    }
);

export interface Select {
  type: string;
  cte_map: { map: unknown[] };
  select_list: Expression[];
  from_table: Source;
  where_clause: Expression | null;
  group_expressions: Expression[];
  group_sets: number[][];
  aggregate_handling: string;
  having: Expression | null;
  qualify: Expression | null;
  sample: unknown;
  modifiers: Modifier[];
}

export async function parse(connection: DuckDBConnection, select: string): Promise<Select> {
  const [row] = await selectRows<{ tree: string }>(connection, 'SELECT json_serialize_sql($1::VARCHAR) AS tree', [
    select,
  ]);
  // A missing position is the largest 64-bit number, which JavaScript would round.
  const parsed = JSON.parse(row?.tree ?? '', (key, value: unknown) =>
    key.startsWith('query_location') ? undefined : value,
  ) as { statements?: { node: Select }[]; error_message?: string };
  const node = parsed.statements?.[0]?.node;
  if (!node) throw new Error(parsed.error_message);
  return node;
}

export async function print(connection: DuckDBConnection, node: Select): Promise<string> {
  const [row] = await selectRows<{ text: string }>(connection, 'SELECT json_deserialize_sql($1::JSON) AS text', [
    JSON.stringify({ error: false, statements: [{ node }] }),
  ]);
  return row?.text ?? '';
}

type Node = Record<string, unknown>;

export function childrenOf(node: object): Node[] {
  return Object.values(node).filter((value): value is Node => typeof value === 'object' && value !== null);
}

/** The node and all below it. */
export function nodesOf(node: object, found: Node[] = []): Node[] {
  found.push(node as Node);
  for (const child of childrenOf(node)) nodesOf(child, found);
  return found;
}
