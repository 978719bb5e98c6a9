import type { DuckDBConnection } from '../duckdb/index.ts';
import { NEEDING_GATE, needingFiles, type Snapshot } from '../store/index.ts';
import { TrinoClient, TrinoError, type TrinoConfig } from './client.ts';
import { columnsOf, RecordsTable } from './records-table.ts';
import { Translator, type Relation } from './select.ts';
import { NotPortable } from './not-portable.ts';
import { childrenOf, nodesOf, parse, print, sql, type Select, type Sql } from '../sql/index.ts';
import { asConstant, describe, isReceivable, receive, type TypedColumn } from './transfer.ts';

export type { TrinoConfig };

const TRINO_RECORDS = 'trino_records';

/** The FROM item of the records, in a statement that Trino is to serve. */
export const trinoRecords = (snapshot: Snapshot): Sql =>
  sql`${sql.raw(TRINO_RECORDS, [{ kind: 'step', of: 'trino' }])}${needingFiles(snapshot, snapshot.segments, 'records')}${NEEDING_GATE}`;

const MAX_STATEMENT_LENGTH = 900_000;

/** A query within the statement that Trino answers whole. */
interface Part {
  table: string;
  relation: Relation;
  columns: TypedColumn[];
}

const readsRecords = (node: object): boolean => nodesOf(node).some(({ table_name }) => table_name === TRINO_RECORDS);

/**
 * The compiler's second dialect. Trino scans, filters, joins and adds up: it gets the largest queries within a statement
 * that it can answer as DuckDB would. The node's DuckDB ranks, names and formats what comes back, and reads no segment.
 */
export class Trino {
  readonly #client: TrinoClient;
  readonly #records: RecordsTable;

  constructor(config: TrinoConfig) {
    this.#client = new TrinoClient(config);
    this.#records = new RecordsTable(this.#client, config);
  }

  /** Fetches the statement's parts into the connection, and gives what is left to run there. */
  async serve(connection: DuckDBConnection, snapshot: Snapshot, statement: Sql, signal?: AbortSignal): Promise<Sql> {
    if (!statement.needs('step').includes('trino')) return statement;
    // With no rows: it tells DuckDB the columns and types of each part.
    const columns = columnsOf(snapshot).map(([name, type]) => `"${name}" ${type}`);
    await connection.run(`CREATE TEMP TABLE ${TRINO_RECORDS} (${columns.join(', ')})`);
    if (snapshot.segments.length === 0) return statement;
    const attempt = (): Promise<Sql> => this.#fetchParts(connection, snapshot, statement, signal);
    const rest = await attempt().catch((error: unknown) => {
      if (!(error instanceof TrinoError && /^(TABLE|SCHEMA)_NOT_FOUND$/.test(error.errorName))) throw error;
      this.#records.forget();
      return attempt();
    });
    // So that a part which was missed fails, and does not count as no records.
    await connection.run(`DROP TABLE ${TRINO_RECORDS}`);
    return rest;
  }

  async #fetchParts(
    connection: DuckDBConnection,
    snapshot: Snapshot,
    statement: Sql,
    signal?: AbortSignal,
  ): Promise<Sql> {
    const tree = await parse(connection, statement.text);
    const tables = new Map([[TRINO_RECORDS, await this.#records.relation(snapshot)]]);
    const sent = statement.needs('table').flatMap(({ name, travels }) => (travels ? name : []));
    for (const name of new Set(sent)) {
      const constant = await asConstant(connection, name);
      if (constant) tables.set(name, constant);
    }
    const { values } = statement;
    const parameter = (name: string): string => String(values[name]);
    const parts = await takeParts(connection, tree, new Translator({ tables, parameter }));

    const rest = nodesOf(tree);
    const mentioned = new Set(rest.flatMap((node) => Object.values(node)).filter((value) => typeof value === 'string'));
    for (const part of parts) {
      const used = withoutUnused(part, mentioned);
      await receive(connection, part.table, used.columns, this.#client.pages(used.sql, signal));
    }
    const bound = statement.needs('value').filter(({ name }) => rest.some(({ identifier }) => identifier === name));
    return sql.raw(
      await print(connection, tree),
      bound.map((of) => ({ kind: 'value', of })),
    );
  }
}

/** Replaces, in the tree, each largest portable query over the records by a table that will hold its answer. */
async function takeParts(connection: DuckDBConnection, tree: Select, translator: Translator): Promise<Part[]> {
  const parts: Part[] = [];
  const take = async (select: Select): Promise<boolean> => {
    const relation = portable(translator, select);
    const columns = relation ? await describe(connection, await print(connection, select)) : [];
    if (!relation || !columns.every(isReceivable)) return false;
    const table = `trino_part_${parts.length}`;
    parts.push({ table, relation, columns });
    Object.assign(select, await parse(connection, `FROM ${table}`));
    return true;
  };
  const visit = async (node: object): Promise<void> => {
    if (!readsRecords(node) || ('select_list' in node && (await take(node as Select)))) return;
    for (const child of childrenOf(node)) await visit(child);
  };
  await visit(tree);
  return parts;
}

function portable(translator: Translator, select: Select): Relation | undefined {
  try {
    const relation = translator.relation(select);
    return relation.sql.length <= MAX_STATEMENT_LENGTH ? relation : undefined;
  } catch (error) {
    if (error instanceof NotPortable) return undefined;
    throw error;
  }
}

/** Where whole records come back, only the columns that the rest of the statement names are fetched. */
function withoutUnused({ relation, columns }: Part, mentioned: Set<unknown>): { sql: string; columns: TypedColumn[] } {
  const isUsed = (place: number): boolean =>
    place === 0 || !relation.columns[place]?.isStored || mentioned.has(columns[place]?.name);
  const used = [...columns.keys()].filter(isUsed);
  if (used.length === columns.length) return { sql: relation.sql, columns };
  return {
    sql: `SELECT ${used.map((place) => `c${place}`).join(', ')} FROM (${relation.sql})`,
    columns: columns.filter((_, place) => isUsed(place)),
  };
}
