import { z } from 'zod';

/** Reads a column that holds JSON. */
export function fromJson<Schema extends z.ZodType>(schema: Schema, stored: string): z.output<Schema> {
  return schema.parse(JSON.parse(stored));
}

export const textsIn = (stored: string | null): string[] => fromJson(z.array(z.string()), stored ?? '[]');
export const numbersIn = (stored: string | null): number[] => fromJson(z.array(z.number()), stored ?? '[]');
