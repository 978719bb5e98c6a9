import { z } from 'zod';
import { AMOUNT_FIELDS, importFieldSchema, repeatsSchema } from '../../../contract/data/imports/index.ts';
import { ROLES } from './roles.ts';

/** A regular expression, which ignores case. */
const pattern = z.string().refine((source) => Boolean(new RegExp(source, 'iu')));
const constants = z.partialRecord(importFieldSchema, z.string());

/** A publisher's way of writing files. docs/analysts/layouts.md explains each key. */
export const layoutSchema = z.strictObject({
  name: z.string(),
  signatures: z.array(z.array(z.string())),
  title: pattern.optional(),
  columns: z.partialRecord(z.enum(ROLES), z.array(z.string())).default({}),
  closed: z.boolean().optional(),
  rename: z.record(pattern, z.string()).optional(),
  underEachPeriod: z.array(z.string()).optional(),
  constants: constants.optional(),
  implies: z.record(pattern, constants).optional(),
  states: z.string().optional(),
  scales: z.partialRecord(z.enum(AMOUNT_FIELDS), z.number()).optional(),
  fiscalStart: z.int().min(1).max(12).optional(),
  codes: z.partialRecord(z.enum(['country', 'flow', 'transport', 'unit']), z.record(z.string(), z.string())).optional(),
  codesOf: z.string().optional(),
  isoNumbers: z.boolean().optional(),
  aggregates: z.partialRecord(z.enum(['reporter', 'partner', 'goods']), z.record(z.string(), pattern)).optional(),
  unsplit: pattern.optional(),
  addsUp: z.boolean().optional(),
  repeats: repeatsSchema.optional(),
  rowCaps: z.array(z.int()).optional(),
});

export type Layout = z.infer<typeof layoutSchema> & {
  /** Its cells are our own records, so nothing is repaired, derived or taken for a total. */
  verbatim?: boolean;
};
