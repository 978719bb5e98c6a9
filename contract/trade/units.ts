import { z } from 'zod';

/** What a price is per: `kg`, `t`, or `unit:` and a declared unit. */
export const priceBasisSchema = z.union([z.enum(['kg', 't']), z.templateLiteral(['unit:', z.string().min(1)])]);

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
