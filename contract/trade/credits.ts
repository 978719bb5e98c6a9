import { z } from 'zod';
import { translatedSchema } from '../core/messages.ts';

/** Who published some records, and on what terms. It is stored with them. */
export const creditSchema = z.object({
  source: z.string(),
  /** What follows "Source:" under a chart. It says so where the figures are fictional. */
  name: translatedSchema,
  url: z.string(),
  terms: translatedSchema,
});
export type Credit = z.infer<typeof creditSchema>;
