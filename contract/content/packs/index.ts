import { z } from 'zod';
import { defineCall } from '../../core/call.ts';
import { messageSchema, translatedSchema } from '../../core/messages.ts';
import { idSchema, pageFields, pageOf } from '../../core/paging.ts';
import { dataItemSchema } from '../../shop/orders/items.ts';
import { listingQuery, listingSchema } from '../../shop/products/listing.ts';

export * from './office.ts';

export const TOP_PACKS = 6;
export const MAX_PACK_FILE_BYTES = 10_000_000;

const cardSchema = listingSchema.extend({
  productPackageId: z.number(),
  name: translatedSchema,
  description: translatedSchema,
  records: z.number(),
  /** The end of the caller's term, while it runs. */
  heldUntil: z.number().nullable(),
});
export type PackCard = z.infer<typeof cardSchema>;

const detailsSchema = cardSchema.extend({
  lines: z.array(z.object({ item: dataItemSchema, product: translatedSchema, records: z.number() })),
  files: z.array(z.object({ id: z.string(), name: z.string(), bytes: z.number(), url: z.string() })),
  /** Why it cannot be bought. */
  fault: messageSchema.nullable(),
});
export type PackDetails = z.infer<typeof detailsSchema>;

const browse = { method: 'GET', access: 'public', reads: ['shop', 'session', 'trade'] } as const;
const staff = { access: 'content:pack:edit', changes: ['shop'] } as const;
const { currencyCode } = listingQuery;
const some = (count: number) => z.coerce.number<number>().int().min(1).max(24).default(count);
const ofPack = z.object({ productPackageId: idSchema });
const ofFile = z.object({ id: z.uuid() });

export const packCalls = {
  packs: defineCall({
    ...browse,
    path: '/business/productPackage/list',
    summary: 'The data packs on sale, by words of their names and descriptions',
    input: z.object({ ...pageFields, ...listingQuery }),
    output: pageOf(cardSchema),
    transport: 'spread',
  }),
  topPacks: defineCall({
    ...browse,
    path: '/business/productPackage/top',
    summary: 'The first of the data packs on sale',
    input: z.object({ count: some(TOP_PACKS), currencyCode }),
    output: z.array(cardSchema),
  }),
  myPacks: defineCall({
    ...browse,
    path: '/business/productPackage/mine',
    summary: 'The data packs that the caller holds, delisted ones too',
    access: 'user',
    input: z.object({ currencyCode }),
    output: z.array(cardSchema),
  }),
  packDetails: defineCall({
    ...browse,
    path: '/business/productPackage/details/:productPackageId',
    summary: 'A data pack with its lines and the names of its files',
    input: ofPack.extend({ currencyCode }),
    output: detailsSchema,
  }),
  packFile: defineCall({
    method: 'GET',
    path: '/file/pack/:id',
    summary: 'A file of a data pack that the caller holds',
    access: 'user',
    input: ofFile,
    output: z.unknown(),
    transport: 'media',
    isDownload: true,
  }),
  uploadPackFile: defineCall({
    ...staff,
    method: 'POST',
    path: '/file/pack',
    summary: 'Adds a file of up to 10 MB to a data pack',
    input: ofPack,
    output: z.object({ id: z.string() }),
    transport: 'upload',
  }),
  removePackFile: defineCall({
    ...staff,
    method: 'DELETE',
    path: '/file/pack/:id',
    summary: 'Takes a file out of its data pack',
    input: ofFile,
    output: z.null(),
  }),
};
