import { z } from 'zod';
import { filterSchema } from '../../trade/query.ts';

export const FIELD_LIMITS = {
  name: 60,
  /** For each user. */
  fields: 200,
  rules: 2000,
  lookupRows: 200_000,
  cell: 500,
  tableBytes: 30_000_000,
};

const CONTROL_CHARACTERS = /\p{Cc}/u;

export const fieldNameSchema = z
  .string()
  .trim()
  .refine((name) => name.length > 0 && name.length <= FIELD_LIMITS.name, 'fieldNameLength')
  .refine((name) => !/[[\]]/.test(name) && !CONTROL_CHARACTERS.test(name), 'fieldNameBrackets');

const cellSchema = z.string().trim().max(FIELD_LIMITS.cell, 'fieldCellTooLong');

/** A record gets the label of the first rule whose words are all in its description, and whose filter it passes. */
export const ruleSchema = z.object({
  label: cellSchema.min(1, 'ruleLabelMissing'),
  words: cellSchema.default(''),
  filter: filterSchema.optional(),
  /** Of a rule that stands for one of the user's own products. */
  id: z.int().optional(),
});
export type Rule = z.output<typeof ruleSchema>;

const formulaSchema = z.object({ kind: z.literal('formula'), formula: z.string().max(1_000_000) });
const rulesSchema = z.object({
  kind: z.literal('rules'),
  rules: z.array(ruleSchema).max(FIELD_LIMITS.rules, 'tooManyRules'),
});
const lookupSchema = z.object({
  kind: z.literal('lookup'),
  /** The name of the field that the keys are matched with. */
  on: z.string().min(1).max(600),
  /** Of the column of values. It may name their currency. */
  header: cellSchema.default(''),
});

export const lookupRowsSchema = z
  .array(z.tuple([cellSchema, z.union([cellSchema, z.number()])]))
  .max(FIELD_LIMITS.lookupRows, 'tooManyLookupRows');
export type LookupRows = z.output<typeof lookupRowsSchema>;

/** As it is stored and listed: a look-up without its rows. */
export const definitionSchema = z.discriminatedUnion('kind', [
  formulaSchema,
  rulesSchema,
  lookupSchema.extend({ rowCount: z.number(), type: z.enum(['text', 'number']), checksum: z.string() }),
]);
export type Definition = z.output<typeof definitionSchema>;

/** As it is given. A look-up that is edited without `rows` keeps those that it has. */
export const draftSchema = z.discriminatedUnion('kind', [
  formulaSchema,
  rulesSchema,
  lookupSchema.extend({ rows: lookupRowsSchema.optional() }),
]);
export type Draft = z.output<typeof draftSchema>;

/** A file's first row, and those below it. Cells that the file holds as numbers are numbers. */
export const plainTableSchema = z.object({
  columns: z.array(z.string()),
  rows: z.array(z.array(z.union([z.string(), z.number()]))),
});
export type PlainTable = z.infer<typeof plainTableSchema>;
