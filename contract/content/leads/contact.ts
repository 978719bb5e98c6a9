import { z } from 'zod';
import { companySchema, emailSchema, fullNameSchema, languageField, phoneSchema } from '../../accounts/auth/index.ts';
import { both, text } from '../../platform/kit/index.ts';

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
  fullName: text(both('Name', '姓名')),
  companyName: text(both('Company', '公司')),
  email: text(both('E-mail address', '邮箱')),
  phone: text(both('Phone', '电话'), { detail: true }),
};

/** The server checks that it knows the zone, since its list may differ from the browser's. */
export const timeZoneSchema = z.string('timeZoneUnknown').max(100, 'timeZoneUnknown');
