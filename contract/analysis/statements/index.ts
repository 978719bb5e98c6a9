import { z } from 'zod';
import { defineCall } from '../../core/call.ts';

export { cellText, holdsNumbers } from './cells.ts';
export { columnsOfRecords } from './columns.ts';

export const STATEMENT_LIMITS = { length: 100_000, seconds: 120, megabytes: 1000, saved: 200, rowsShown: 10_000 };

export const statementSchema = z.string().max(STATEMENT_LIMITS.length, 'statementTooLong');

export const statementResultSchema = z.object({
  columns: z.array(z.string()),
  /** JSON. A number too large for it comes as its text, and so does a date. */
  rows: z.array(z.array(z.unknown())),
  /** There were more rows than were asked for. */
  isCut: z.boolean(),
});
export type StatementResult = z.infer<typeof statementResultSchema>;

const name = z.string().trim().min(1, 'statementNameLength').max(80, 'statementNameLength');
const savedSchema = z.object({ name, text: statementSchema });
const change = { access: 'user', output: z.null(), changes: ['templates'] } as const;

/** These only keep texts. No call runs one: that takes the desktop app or the command line. */
export const statementCalls = {
  savedStatements: defineCall({
    method: 'GET',
    path: '/business/statements',
    summary: "The caller's saved SQL statements",
    access: 'user',
    input: z.object({}),
    output: z.array(savedSchema),
    reads: ['templates'],
  }),
  saveStatement: defineCall({
    ...change,
    method: 'PUT',
    path: '/business/statements',
    summary: 'Saves a statement, in place of any of the same name',
    input: savedSchema,
  }),
  removeStatement: defineCall({
    ...change,
    method: 'DELETE',
    path: '/business/statements',
    summary: 'Removes a saved statement',
    input: z.object({ name }),
  }),
};
