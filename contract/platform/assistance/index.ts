import { z } from 'zod';
import { defineCall } from '../../core/call.ts';
import { localeSchema } from '../../core/messages.ts';
import { currencySchema } from '../../core/money.ts';

const MAX_TRANSLATED = 100_000;

export const assistanceCalls = {
  assistance: defineCall({
    method: 'GET',
    path: '/system/assistance',
    summary: "Whether the server drafts translations, and what the caller's IP address suggests",
    access: 'public',
    input: z.object({}),
    output: z.object({
      translation: z.boolean(),
      /** `null` without a file of locations, or for an address that it does not list. */
      location: z.object({ country: z.string(), currency: currencySchema, dialCode: z.string().nullable() }).nullable(),
      /** The publisher of that file, where its licence asks for a link. */
      locationCredit: z.string().nullable(),
    }),
  }),
  translate: defineCall({
    method: 'POST',
    path: '/business/translate',
    summary: 'Drafts texts in the other language',
    access: 'content:news:edit',
    input: z.object({
      target: localeSchema,
      format: z.enum(['text', 'html']).default('text'),
      texts: z
        .array(z.string())
        .max(20)
        .refine((texts) => texts.join('').length <= MAX_TRANSLATED, 'valueTooLong'),
    }),
    output: z.array(z.string()),
  }),
};
