import { z } from 'zod';

/** `place` is a port, a foreign port or a place of origin. */
export const NAME_KINDS = ['company', 'place', 'country'] as const;
export const nameKindSchema = z.enum(NAME_KINDS);
export type NameKind = z.infer<typeof nameKindSchema>;

/** The names are other spellings of the target, or companies that it owns. */
export const RELATIONS = ['same', 'parent'] as const;
export type Relation = (typeof RELATIONS)[number];

export const mergeSchema = z.object({
  id: z.number(),
  kind: nameKindSchema,
  relation: z.enum(RELATIONS),
  /** The name that views show. For a country, its key. */
  target: z.string(),
  names: z.array(z.string()),
  /** Shared by the merges that were accepted together. */
  step: z.number(),
  createdAt: z.number(),
});
export type Merge = z.infer<typeof mergeSchema>;

/** The fields of a record that a merge can count under another name. */
export const MERGED_FIELDS = [
  ...(['importer', 'exporter', 'manufacturer'] as const),
  ...(['port', 'foreignPort', 'originPlace'] as const),
  ...(['reporter', 'partner', 'transit'] as const),
];
