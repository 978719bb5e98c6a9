import { z } from 'zod';
import { defineCall } from '../../core/call.ts';
import { messageSchema } from '../../core/messages.ts';
import { fieldRefSchema } from '../../trade/field-refs.ts';
import { VALUE_TYPES } from '../../trade/formulas.ts';
import { figuresSchema, filterSchema, groupSchema } from '../../trade/query.ts';
import { tradeRecordSchema } from '../../trade/record.ts';
import { IMPORT_PERMISSION } from '../imports/index.ts';
import { definitionSchema, draftSchema, FIELD_LIMITS, fieldNameSchema, plainTableSchema } from './definitions.ts';

export * from './definitions.ts';
export * from './tables.ts';

export const fieldSchema = z.object({
  name: z.string(),
  kind: z.enum(['builtIn', 'column', 'formula', 'rules', 'lookup']),
  /** A measure has a figure for a group of records, and no value in one. */
  type: z.enum([...VALUE_TYPES, 'measure']),
  /** Such as `INR` or `USD/kg`. Empty for a plain number. `currency` and `unit` stand for each record's own. */
  unit: z.string(),
  /** Of a column that the import read as a built-in field: that field. */
  sameAs: z.string().optional(),
  /** Of a cost: no file has a column for it. */
  absent: z.boolean().optional(),
  /** Of a column: buyers get it too. */
  shared: z.boolean().optional(),
  definition: definitionSchema.optional(),
  /** It still answers to these. */
  formerNames: z.array(z.string()).optional(),
  /** Why it cannot be worked out now, as when the import with its column was undone. */
  fault: messageSchema.optional(),
});
export type Field = z.infer<typeof fieldSchema>;

export const fieldUserSchema = z.object({
  kind: z.enum(['field', 'view', 'board', 'watch', 'shortlist', 'template']),
  name: z.string(),
});
export type FieldUser = z.infer<typeof fieldUserSchema>;

export const fieldPreviewSchema = z.object({
  field: fieldSchema,
  /** How `values` and `samples` name it. */
  ref: fieldRefSchema,
  /** Of the selection. For a measure, its `measures` hold the figure. */
  total: figuresSchema,
  /** Its largest values, or a measure's figures by year. */
  values: z.array(groupSchema),
  /** Of the records in which it is empty. */
  missed: figuresSchema,
  /** The largest of those, by description, or for a look-up by key. */
  misses: z.array(groupSchema),
  /** The largest records, with its value and those of the fields that it uses. */
  samples: z.array(tradeRecordSchema),
});
export type FieldPreview = z.infer<typeof fieldPreviewSchema>;

const named = z.object({ name: z.string().min(1).max(600) });
const drafted = z.object({
  /** The present name of the field that is edited or renamed. */
  replaces: z.string().max(600).optional(),
  definition: draftSchema,
});
const bodyBytes = FIELD_LIMITS.tableBytes;

export const fieldCalls = {
  fields: defineCall({
    method: 'GET',
    path: '/business/fields',
    summary: "The caller's catalogue: built-in fields, the files' columns, and their own",
    access: 'user',
    input: z.object({}),
    output: z.array(fieldSchema),
    reads: ['trade'],
  }),
  saveField: defineCall({
    method: 'PUT',
    path: '/business/fields',
    summary: "Adds, changes or renames one of the caller's own fields",
    access: 'user',
    input: drafted.extend({ name: fieldNameSchema }),
    output: fieldSchema,
    changes: ['trade'],
    bodyBytes,
  }),
  previewField: defineCall({
    method: 'POST',
    path: '/business/fields/preview',
    summary: 'What a field would give over a selection. A mistake in a formula fails with `from` and `to`, its place',
    access: 'user',
    input: drafted.extend({ filter: filterSchema.default({}) }),
    output: fieldPreviewSchema,
    reads: ['trade'],
    bodyBytes,
  }),
  fieldUsers: defineCall({
    method: 'GET',
    path: '/business/fields/users',
    summary: "The caller's fields, views, boards, watches, shortlists and templates that use a field",
    access: 'user',
    input: named,
    output: z.array(fieldUserSchema),
    reads: ['trade', 'boards', 'templates'],
  }),
  removeField: defineCall({
    method: 'POST',
    path: '/business/fields/remove',
    summary: 'Removes an own field. One that a field uses stays, and one that anything else uses needs `force`',
    access: 'user',
    input: named.extend({ force: z.boolean().default(false) }),
    output: z.null(),
    changes: ['trade'],
  }),
  readTable: defineCall({
    method: 'POST',
    path: '/business/fields/table',
    summary: 'Reads a file of rules or a look-up, and stores nothing',
    access: 'user',
    input: z.object({}),
    output: plainTableSchema,
    transport: 'upload',
  }),
  shareColumn: defineCall({
    method: 'PUT',
    path: '/business/fields/shared',
    summary: "Gives buyers one of the files' other columns, or takes it from them",
    access: IMPORT_PERMISSION,
    input: named.extend({ shared: z.boolean() }),
    output: z.null(),
    changes: ['trade'],
  }),
};
