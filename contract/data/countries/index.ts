import { z } from 'zod';
import { defineCall } from '../../core/call.ts';
import { idSchema } from '../../core/paging.ts';

export const MAX_COUNTRY_GROUPS = 100;

export const ownGroupSchema = z.object({
  id: z.number(),
  name: z.string().trim().min(1, 'countryGroupNameLength').max(60, 'countryGroupNameLength'),
  /** As the field `partner` has them. */
  countries: z.array(z.string().min(1).max(200)).min(1, 'countryGroupEmpty').max(400),
});
export type OwnGroup = z.infer<typeof ownGroupSchema>;

// Answers that filter by a group change with it.
const changing = { access: 'user', changes: ['trade'] } as const;

export const countryCalls = {
  countryGroups: defineCall({
    method: 'GET',
    path: '/business/country/groups',
    summary: "The caller's own groups of countries, by name",
    access: 'user',
    input: z.object({}),
    output: z.array(ownGroupSchema),
    reads: ['trade'],
  }),
  saveCountryGroup: defineCall({
    ...changing,
    method: 'POST',
    path: '/business/country/groups',
    summary: "Makes a group of countries, or replaces the members of the caller's group of that name",
    input: ownGroupSchema.omit({ id: true }),
    output: z.null(),
  }),
  deleteCountryGroup: defineCall({
    ...changing,
    method: 'DELETE',
    path: '/business/country/groups/:id',
    summary: 'Deletes a group of countries',
    input: z.object({ id: idSchema }),
    output: z.null(),
  }),
};
