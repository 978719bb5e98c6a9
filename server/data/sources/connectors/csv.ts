import { parse } from 'csv-parse/sync';
import { z } from 'zod';
import { checked, unexpected, type Line } from './connector.ts';

export const decimalText = z
  .string()
  .regex(/^-?\d+(\.\d+)?(e[-+]?\d+)?$/i)
  .transform(Number);

/** The rows of a CSV answer. Even one with no rows must have the schema's columns. */
export function csvOf<Schema extends z.ZodObject>(
  line: Pick<Line, 'name'>,
  schema: Schema,
  text: string,
): z.output<Schema>[] {
  let table: string[][];
  try {
    table = parse(text, { skipEmptyLines: true });
  } catch {
    throw unexpected(line, 'no CSV');
  }
  const [header = [], ...rows] = table;
  const missing = Object.keys(schema.shape).find((name) => !header.includes(name));
  if (missing) throw unexpected(line, `"${missing}"`);
  return rows.map((cells) => checked(line, schema, Object.fromEntries(header.map((name, at) => [name, cells[at]]))));
}
