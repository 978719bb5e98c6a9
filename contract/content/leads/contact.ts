import { z } from 'zod';
import { companySchema, emailSchema, fullNameSchema, languageField, phoneSchema } from '../../accounts/auth/index.ts';
import { text } from '../../platform/kit/index.ts';
import { TEXTS } from '../../texts/index.ts';

const texts = TEXTS.leads.office.contact;

/** Who sends a form that needs no account. */
export const contactFields = {
  fullName: fullNameSchema,
  email: emailSchema,
  phone: phoneSchema.optional(),
  companyName: companySchema,
  agreed: z.boolean('mustAgreeToPrivacy').refine(Boolean, 'mustAgreeToPrivacy'),
  ...languageField,
};
export type Contact = z.output<z.ZodObject<typeof contactFields>>;

export const contactColumns = {
  fullName: text(texts.fullName),
  companyName: text(texts.companyName),
  email: text(texts.email),
  phone: text(texts.phone, { detail: true }),
};

/** The server checks that it knows the zone, since its list may differ from the browser's. */
export const timeZoneSchema = z.string('timeZoneUnknown').max(100, 'timeZoneUnknown');
