import { z } from 'zod';
import { dimensionSchema, filterFieldSchema } from './fields.ts';

/**
 * Any field of the caller's catalogue, by its name in brackets: a file's column, `[duty]`, or one of their own. A call
 * takes one wherever it takes a built-in field.
 */
export const fieldRefSchema = z.templateLiteral(['[', z.string().min(1).max(600), ']']);
export type FieldRef = z.infer<typeof fieldRefSchema>;

export const refTo = (name: string): FieldRef => `[${name}]`;
export const nameIn = (ref: FieldRef): string => ref.slice(1, -1);
export const isFieldRef = (field: unknown): field is FieldRef =>
  typeof field === 'string' && field.length > 2 && field.startsWith('[') && field.endsWith(']');

/** Those among the keys of a filter's part. */
export const refsAmong = (part: object = {}): FieldRef[] => Object.keys(part).filter(isFieldRef);

export const groupingSchema = z.union([dimensionSchema, fieldRefSchema]);
export type Grouping = z.infer<typeof groupingSchema>;
export const filterSubjectSchema = z.union([filterFieldSchema, fieldRefSchema]);
export type FilterSubject = z.infer<typeof filterSubjectSchema>;

/** Built in, and worked out from the files' other columns. All are in US dollars, and the last is per kilogram. */
export const COST_FIELDS = ['duty', 'freight', 'insurance', 'landedCost', 'landedUsdPerKg'] as const;
export type CostField = (typeof COST_FIELDS)[number];

/** How a field's values and figures are written. */
export function formatOf({ type, unit }: { type: string; unit: string }): 'text' | 'money' | 'price' | 'amount' {
  if (type !== 'number' && type !== 'measure') return 'text';
  return /^[A-Z]{3}$/.test(unit) ? 'money' : type === 'measure' || unit.includes('/') ? 'price' : 'amount';
}

/** What a request needs of a field: a value in each record, a number in each, or a figure for a group of them. */
export type FieldUse = 'value' | 'number' | 'figure';

const USES: Partial<Record<string, FieldUse>> = {
  ...Object.fromEntries(['by', 'down', 'across', 'summaries', 'fields', 'columns'].map((key) => [key, 'value'])),
  priceBasis: 'number',
  measure: 'figure',
  measures: 'figure',
};
const USES_OF_KEYS: Partial<Record<string, FieldUse>> = { include: 'value', exclude: 'value', ranges: 'number' };

/** The fields that a request names by reference, at any depth, each with how it uses them. */
export function fieldUsesIn(request: unknown, under = ''): [FieldRef, FieldUse][] {
  if (isFieldRef(request)) return USES[under] ? [[request, USES[under]]] : [];
  if (typeof request !== 'object' || request === null) return [];
  if (Array.isArray(request)) return request.flatMap((item) => fieldUsesIn(item, USES[under] ? under : ''));
  const use = USES_OF_KEYS[under];
  if (use) return refsAmong(request).map((ref) => [ref, use]);
  // Groups have one sort, by a figure. Records have a list of them, by values.
  return Object.entries(request).flatMap(([key, part]) => fieldUsesIn(part, under === 'sort' ? 'measure' : key));
}
