/** Of a field's value in one record. */
export const VALUE_TYPES = ['text', 'number', 'date', 'boolean'] as const;
export type ValueType = (typeof VALUE_TYPES)[number];

export const FORMULA_LIMITS = { length: 4000, depth: 64 };

/** With what each takes, as the editor shows it. */
export const FUNCTION_SIGNATURES = {
  IF: 'condition, then, else',
  AND: 'condition, …',
  OR: 'condition, …',
  NOT: 'condition',
  COALESCE: 'value, …',
  ISBLANK: 'value',
  CONTAINS: 'text, part',
  REGEXEXTRACT: 'text, "pattern"',
  NUMBER: 'text',
  ROUND: 'number, digits',
  ABS: 'number',
  UPPER: 'text',
  LOWER: 'text',
  TRIM: 'text',
  LEFT: 'text, count',
  RIGHT: 'text, count',
  MID: 'text, start, count',
  LEN: 'text',
  DAYS: 'end, start',
  USD: 'amount',
  SUM: 'number',
};
export type FunctionName = keyof typeof FUNCTION_SIGNATURES;
export const FUNCTION_NAMES = Object.keys(FUNCTION_SIGNATURES) as FunctionName[];

export const fieldInFormula = (name: string): string => `[${name.replaceAll(']', ']]')}]`;
export const textInFormula = (text: string): string => `"${text.replaceAll('"', '""')}"`;
