import { z } from 'zod';
import { emailSchema, phoneSchema } from '../../accounts/auth/index.ts';
import { defineCall } from '../../core/call.ts';
import { pageFields, pageOf } from '../../core/paging.ts';
import { checked, createTime, defineResource, EVERY_ABILITY, optional, text } from '../../platform/kit/index.ts';
import { isTimeKey } from '../../trade/periods.ts';
import { figuresSchema, filterSchema } from '../../trade/query.ts';
import { TEXTS } from '../../texts/index.ts';

const texts = TEXTS.leads.office.opportunities;

export const OPPORTUNITY_TYPES = ['purchaser', 'supplier'] as const;

const contactForm = {
  company: text(texts.company, { hint: texts.hints.company }),
  contactName: text(texts.contactName),
  designation: optional(text(texts.designation)),
  email: optional(checked(text(texts.email), emailSchema)),
  phone: optional(checked(text(texts.phone), phoneSchema)),
};

export const companyContactResource = defineResource({
  name: 'companyContact',
  path: '/business/opportunity/admin',
  permission: 'crm:contact',
  title: texts.titles.companyContact,
  icon: 'flag',
  folder: 'People',
  id: 'id',
  columns: { ...contactForm, createTime },
  form: contactForm,
  can: EVERY_ABILITY,
  actions: {},
  changes: ['content'],
});

const maybe = z.string().nullable();

/** What one company bought or sold of one product, on one lane, in one year. */
const opportunitySchema = z.object({
  company: z.string(),
  year: z.string(),
  hs: maybe,
  product: maybe,
  origin: maybe,
  destination: maybe,
  figures: figuresSchema,
  /** Selects its records. */
  filter: filterSchema,
  contacts: z.array(z.object({ name: z.string(), designation: maybe, email: maybe, phone: maybe })),
});
export type Opportunity = z.infer<typeof opportunitySchema>;

export const opportunityCalls = {
  opportunities: defineCall({
    method: 'GET',
    path: '/business/opportunity/list',
    summary: 'Purchasers or suppliers in the records that the caller holds, the largest first',
    access: 'user',
    input: z.object({
      ...pageFields,
      type: z.enum(OPPORTUNITY_TYPES).default('purchaser'),
      year: z
        .string()
        .refine((year) => isTimeKey('year', year))
        .optional(),
      /** Words of a product or a company, or the start of an HS code. */
      keyword: z.string().trim().max(200, 'valueTooLong').default(''),
      only: z.literal('withContact').optional(),
    }),
    output: pageOf(opportunitySchema).extend({ years: z.array(z.string()) }),
    transport: 'spread',
    reads: ['trade', 'content'],
  }),
};
