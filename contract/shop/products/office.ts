import { z } from 'zod';
import type { Translated } from '../../core/messages.ts';
import {
  checked,
  choice,
  count,
  createTime,
  defineResource,
  EVERY_ABILITY,
  flag,
  integer,
  keys,
  longText,
  money,
  nameFields,
  optional,
  picture,
  position,
  ref,
  text,
  words,
} from '../../platform/kit/index.ts';
import { pagePathSchema } from '../../platform/menus/index.ts';
import { TEXTS } from '../../texts/index.ts';

const texts = TEXTS.products.office;

export const PRICE_TIERS = texts.priceTiers;
export const tierSchema = z.enum(['list', 'individual', 'institutional', 'institutionalIndividual']);
export type Tier = z.infer<typeof tierSchema>;

export const PRODUCT_STATUSES = texts.productStatuses;
export type ProductStatus = keyof typeof PRODUCT_STATUSES;

const detail = { detail: true } as const;
const list = { folder: 'Catalogue', can: EVERY_ABILITY, changes: ['shop'] } as const;
const hsPrefix = z
  .string()
  .transform((code) => code.replace(/[.\s]/g, ''))
  .pipe(z.string().regex(/^\d{2,12}$/, 'hsPrefixFormat'));
const description = (label: Translated) =>
  checked(longText(label, detail), z.string('valueRequired').trim().min(1, 'valueRequired').max(2000, 'valueTooLong'));
const product = ref(texts.product, { filter: true, fixed: true });
const year = checked(
  count(texts.year, { fixed: true, plain: true }),
  z.int('yearRange').min(1900, 'yearRange').max(2200, 'yearRange'),
);

const productForm = {
  ...nameFields,
  hs: checked(words(texts.hs, { hint: texts.hints.hs }), z.array(hsPrefix).max(200, 'valueTooLong').optional()),
  cas: optional(
    checked(
      text(texts.cas, detail),
      z
        .string()
        .trim()
        .regex(/^\d{2,7}-\d\d-\d$/, 'casFormat'),
    ),
  ),
  datasets: keys(texts.datasets, detail),
  keywords: checked(
    words(texts.keywords, { ...detail, hint: texts.hints.keywords }),
    z
      .array(
        z
          .string()
          .trim()
          .regex(/^\S{1,40}$/, 'keywordFormat'),
      )
      .max(12, 'valueTooLong')
      .optional(),
  ),
  categoryId: optional(ref(texts.categoryId, { filter: true })),
  directoryId: optional(ref(texts.directoryId, detail)),
  descriptionEn: description(texts.descriptionEn),
  descriptionZh: description(texts.descriptionZh),
  pictureId: optional(picture(texts.pictureId, detail)),
  status: choice(texts.status, PRODUCT_STATUSES, { filter: true, initial: 'onSale' }),
  hot: flag(texts.hot),
};

const prices = {
  annual: optional(money(texts.annual)),
  halfYear: optional(money(texts.halfYear)),
  quarterly: optional(money(texts.quarterly)),
  monthly: optional(money(texts.monthly)),
};
const tier = choice(texts.tier, PRICE_TIERS, { filter: true, fixed: true, initial: 'list' });

export const productResource = defineResource({
  ...list,
  name: 'product',
  path: '/business/product/admin',
  permission: 'catalogue:product',
  title: texts.titles.product,
  icon: 'cube',
  id: 'productId',
  columns: { ...productForm, pricedYears: integer(texts.pricedYears), createTime: { ...createTime, ...detail } },
  form: productForm,
  actions: {
    createByYear: {
      ...texts.actions.createByYear,
      permission: 'catalogue:price:edit',
      draftBy: ['fromYear', 'toYear', 'tier'],
      fields: {
        fromYear: { ...year, label: texts.fromYear },
        toYear: { ...year, label: texts.toYear },
        tier,
        ...prices,
      },
    },
  },
});

const priceForm = { productId: product, year, tier, ...prices };
export const priceResource = defineResource({
  ...list,
  name: 'productPrice',
  path: '/business/productPrice/admin',
  permission: 'catalogue:price',
  title: texts.titles.price,
  icon: 'dollar',
  id: 'priceId',
  namedBy: ['productId', 'year', 'tier'],
  columns: priceForm,
  form: priceForm,
  actions: {},
});

const categoryForm = { ...nameFields, parentId: optional(ref(texts.parentId)), position };
export const categoryResource = defineResource({
  ...list,
  name: 'category',
  path: '/business/category/admin',
  permission: 'catalogue:category',
  title: texts.titles.category,
  icon: 'diagram-tree',
  id: 'categoryId',
  columns: categoryForm,
  order: { by: 'position', direction: 'asc' },
  form: categoryForm,
  actions: {},
});

export const directoryResource = defineResource({
  ...list,
  name: 'directory',
  path: '/business/directory/admin',
  permission: 'catalogue:directory',
  title: texts.titles.directory,
  icon: 'book',
  id: 'directoryId',
  columns: { ...nameFields, position },
  order: { by: 'position', direction: 'asc' },
  form: { ...nameFields, position },
  actions: {},
});

const attributeForm = { productId: product, ...nameFields, valueEn: text(texts.valueEn), valueZh: text(texts.valueZh) };
export const attributeResource = defineResource({
  ...list,
  name: 'productAttribute',
  path: '/business/productAttributes/admin',
  permission: 'catalogue:attribute',
  title: texts.titles.attribute,
  icon: 'properties',
  id: 'attributeId',
  columns: attributeForm,
  form: attributeForm,
  actions: {},
});

const hidden = flag(texts.hidden, { filter: true });
export const reviewResource = defineResource({
  ...list,
  name: 'review',
  path: '/business/review/admin',
  permission: 'catalogue:review',
  title: texts.titles.review,
  icon: 'comment',
  id: 'reviewId',
  columns: {
    createTime,
    productId: product,
    userId: ref(texts.userId),
    rating: integer(texts.rating),
    content: longText(texts.content),
    hidden,
  },
  form: { hidden },
  can: ['edit'],
  actions: {},
});

const bannerForm = {
  titleEn: text(texts.titleEn),
  titleZh: text(texts.titleZh),
  textEn: optional(text(texts.textEn, detail)),
  textZh: optional(text(texts.textZh, detail)),
  link: checked(text(texts.link, { initial: '/eShop' }), pagePathSchema),
  pictureId: optional(picture(texts.pictureId, detail)),
  module: text(texts.module, { initial: 'home' }),
  position,
  hidden,
};
export const bannerResource = defineResource({
  ...list,
  name: 'banner',
  path: '/business/carousel/admin',
  permission: 'content:carousel',
  title: texts.titles.banner,
  icon: 'media',
  id: 'bannerId',
  columns: bannerForm,
  order: { by: 'position', direction: 'asc' },
  form: bannerForm,
  actions: {},
});
