import { AppError } from '../../contract/catalogue.ts';
import { identifier, selectRows, textLiteral, type DuckDBConnection } from '../duckdb/index.ts';
import { nodesOf, parse, print, type Sql } from '../sql/index.ts';
import { patternFor, refuseDamaged } from '../store/index.ts';

/** Others read files, change settings or write logs. */
const TABLE_FUNCTIONS = ['range', 'generate_series', 'unnest', 'json_each', 'json_tree'];

/** A view takes no bound value, so each becomes a constant in the parse tree. */
async function withConstants(connection: DuckDBConnection, { text, values }: Sql): Promise<string> {
  if (Object.keys(values).length === 0) return text;
  const tree = await parse(connection, text);
  for (const node of nodesOf(tree).filter((one) => one.class === 'PARAMETER')) {
    const [constant] = (await parse(connection, `SELECT ${textLiteral(values[String(node.identifier)] ?? '')}`))
      .select_list;
    Object.assign(node, constant, { identifier: undefined });
  }
  return print(connection, tree);
}

/** Makes it, and each table that it needs, as a view: those that a statement does not read cost nothing. Gives their files. */
async function createView(
  connection: DuckDBConnection,
  name: string,
  select: Sql,
  made: Set<string>,
): Promise<string[]> {
  if (made.has(name)) return [];
  made.add(name);
  await refuseDamaged(select);
  const files = select.needs('file').map(({ path }) => path);
  for (const table of select.needs('table'))
    files.push(...(await createView(connection, table.name, table.select(), made)));
  await connection.run(`CREATE VIEW ${identifier(name)} AS ${await withConstants(connection, select)}`);
  return files;
}

/** Gives the database the view `records`, and then shuts it off from every other file but a scratch folder, and from the network. */
export async function shutIn(connection: DuckDBConnection, records: Sql, scratchDir: string): Promise<void> {
  const files = await createView(connection, 'records', records, new Set());
  await connection.run(`SET allowed_paths = [${[...new Set([...files, ...files.map(patternFor)])].map(textLiteral).join(', ')}];
    SET allowed_directories = [${textLiteral(scratchDir)}];
    SET max_temp_directory_size = '20GB'; SET autoload_known_extensions = false;
    SET enable_external_access = false; SET lock_configuration = true`);
}

interface Parsed {
  statements?: object[];
  error_type?: string;
  error_message?: string;
}

/** DuckDB gives a parse tree for a query alone, and for no statement that changes anything. */
export async function refuseAllButOneQuery(connection: DuckDBConnection, text: string): Promise<void> {
  const [row] = await selectRows<{ tree: string }>(connection, 'SELECT json_serialize_sql($1::VARCHAR) AS tree', [
    text,
  ]);
  const { statements = [], error_type, error_message = '' } = JSON.parse(row?.tree ?? '{}') as Parsed;
  if (error_type === 'parser') throw new AppError('statementFailed', { reason: error_message });
  // A PIVOT that must look for its own columns has no tree either, since it begins by making a type.
  if (error_type && /\bpivot\b/i.test(text)) throw new AppError('statementPivotOpen');
  const nodes = nodesOf(statements);
  const changes = nodes.some(
    ({ type }) => typeof type === 'string' && /^(INSERT|UPDATE|DELETE|MERGE|COPY)_QUERY_NODE$/.test(type),
  );
  if (statements.length !== 1 || changes) throw new AppError('statementNotOneQuery');
  for (const node of nodes.filter(({ type }) => type === 'TABLE_FUNCTION')) {
    const name = String((node.function as { function_name?: string } | undefined)?.function_name).toLowerCase();
    if (!TABLE_FUNCTIONS.includes(name)) throw new AppError('statementReachesOut', { name });
  }
}
