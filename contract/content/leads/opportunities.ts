import { z } from 'zod';
import { emailSchema, phoneSchema } from '../../accounts/auth/index.ts';
import { defineCall } from '../../core/call.ts';
import { pageFields, pageOf } from '../../core/paging.ts';
import { both, checked, createTime, defineResource, EVERY_ABILITY, optional, text } from '../../platform/kit/index.ts';
import { isTimeKey } from '../../trade/periods.ts';
import { figuresSchema, filterSchema } from '../../trade/query.ts';

export const OPPORTUNITY_TYPES = ['purchaser', 'supplier'] as const;

const contactForm = {
  company: text(both('Company', '公司'), {
    hint: both(
      'As the records name it. Case and punctuation do not matter.',
      '与贸易记录中的名称一致，不区分大小写和标点。',
    ),
  }),
  contactName: text(both('Contact', '联系人')),
  designation: optional(text(both('Job title', '职位'))),
  email: optional(checked(text(both('E-mail address', '邮箱')), emailSchema)),
  phone: optional(checked(text(both('Phone', '电话')), phoneSchema)),
};

export const companyContactResource = defineResource({
  name: 'companyContact',
  path: '/business/opportunity/admin',
  permission: 'crm:contact',
  title: both('Opportunity contacts', '商机联系人'),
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
