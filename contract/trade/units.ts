import { z } from 'zod';
import { fieldRefSchema, isFieldRef, nameIn } from './field-refs.ts';

/** What a price is per: `kg`, `t`, `unit:` and a declared unit, or a field of numbers, such as `[pieces]`. */
export const priceBasisSchema = z.union([
  z.enum(['kg', 't']),
  z.templateLiteral(['unit:', z.string().min(1)]),
  fieldRefSchema,
]);

export const basisName = (basis: string): string => (isFieldRef(basis) ? nameIn(basis) : basis.replace(/^unit:/, ''));
export const isByWeight = (basis: string): basis is 'kg' | 't' => basis === 'kg' || basis === 't';

/** What values and prices are shown in. */
export const unitsSchema = z.object({
  priceBasis: priceBasisSchema.default('kg'),
  /** Shows amounts in this declared currency instead of US dollars, over the records declared in it. */
  currency: z
    .string()
    .regex(/^[A-Z]{3}$/)
    .optional(),
});
export type Units = z.output<typeof unitsSchema>;
