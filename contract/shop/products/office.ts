import { z } from 'zod';
import {
  both,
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

export const PRICE_TIERS = {
  list: both('List', '标准价'),
  individual: both('Individual member', '个人会员价'),
  institutional: both('Institutional', '机构会员价'),
  institutionalIndividual: both('One person of a member institution', '机构个人价'),
};
export const tierSchema = z.enum(['list', 'individual', 'institutional', 'institutionalIndividual']);
export type Tier = z.infer<typeof tierSchema>;

export const PRODUCT_STATUSES = {
  proposed: both('Proposed', '待上架'),
  onSale: both('On sale', '在售'),
  offShelf: both('Off the shelf', '已下架'),
};
export type ProductStatus = keyof typeof PRODUCT_STATUSES;

const detail = { detail: true } as const;
const list = { folder: 'Catalogue', can: EVERY_ABILITY, changes: ['shop'] } as const;
const hsPrefix = z
  .string()
  .transform((code) => code.replace(/[.\s]/g, ''))
  .pipe(z.string().regex(/^\d{2,12}$/, 'hsPrefixFormat'));
const description = (en: string, zh: string) =>
  checked(
    longText(both(en, zh), detail),
    z.string('valueRequired').trim().min(1, 'valueRequired').max(2000, 'valueTooLong'),
  );
const product = ref(both('Product', '产品'), { filter: true, fixed: true });
const year = checked(
  count(both('Year', '年份'), { fixed: true, plain: true }),
  z.int('yearRange').min(1900, 'yearRange').max(2200, 'yearRange'),
);

const productForm = {
  ...nameFields,
  hs: checked(
    words(both('HS prefixes', 'HS 编码前缀'), {
      hint: both(
        'Such as 0901, 210111. For records without codes, name datasets or words instead.',
        '例如 0901, 210111。记录没有编码时，请改为限定数据集或关键词。',
      ),
    }),
    z.array(hsPrefix).max(200, 'valueTooLong').optional(),
  ),
  cas: optional(
    checked(
      text(both('CAS number', 'CAS 号'), detail),
      z
        .string()
        .trim()
        .regex(/^\d{2,7}-\d\d-\d$/, 'casFormat'),
    ),
  ),
  datasets: keys(both('Only in datasets', '限定数据集'), detail),
  keywords: checked(
    words(both('Only with one of the words', '限定关键词'), {
      ...detail,
      hint: both(
        'Single words, looked for in product, description and company.',
        '单个词，在产品、描述和公司名称中查找。',
      ),
    }),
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
  categoryId: optional(ref(both('Category', '分类'), { filter: true })),
  directoryId: optional(ref(both('Directory', '目录'), detail)),
  descriptionEn: description('English description', '英文描述'),
  descriptionZh: description('Chinese description', '中文描述'),
  pictureId: optional(picture(both('Picture', '图片'), detail)),
  status: choice(both('Status', '状态'), PRODUCT_STATUSES, { filter: true, initial: 'onSale' }),
  hot: flag(both('Hot', '热门')),
};

const prices = {
  annual: optional(money(both('A year', '年度价格'))),
  halfYear: optional(money(both('A half-year', '半年价格'))),
  quarterly: optional(money(both('A quarter', '季度价格'))),
  monthly: optional(money(both('A month', '月度价格'))),
};
const tier = choice(both('Tier', '价格类型'), PRICE_TIERS, { filter: true, fixed: true, initial: 'list' });

export const productResource = defineResource({
  ...list,
  name: 'product',
  path: '/business/product/admin',
  permission: 'catalogue:product',
  title: both('Products', '产品'),
  icon: 'cube',
  id: 'productId',
  columns: {
    ...productForm,
    pricedYears: integer(both('Years priced', '已定价年份数')),
    createTime: { ...createTime, ...detail },
  },
  form: productForm,
  actions: {
    createByYear: {
      label: both('Set prices', '设置价格'),
      explanation: both(
        'Sets the prices of one tier for a span of years. A price left blank stays as it is. Member prices above a new list price come down to it.',
        '为一段年份设置某一类型的价格。留空的价格保持不变。高于新标准价的会员价将随之下调。',
      ),
      permission: 'catalogue:price:edit',
      draftBy: ['fromYear', 'toYear', 'tier'],
      fields: {
        fromYear: { ...year, label: both('From year', '起始年份') },
        toYear: { ...year, label: both('To year', '结束年份') },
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
  title: both('Prices', '产品价格'),
  icon: 'dollar',
  id: 'priceId',
  namedBy: ['productId', 'year', 'tier'],
  columns: priceForm,
  form: priceForm,
  actions: {},
});

const categoryForm = { ...nameFields, parentId: optional(ref(both('Part of', '上级分类'))), position };
export const categoryResource = defineResource({
  ...list,
  name: 'category',
  path: '/business/category/admin',
  permission: 'catalogue:category',
  title: both('Categories', '产品分类'),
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
  title: both('Directories', '产品目录'),
  icon: 'book',
  id: 'directoryId',
  columns: { ...nameFields, position },
  order: { by: 'position', direction: 'asc' },
  form: { ...nameFields, position },
  actions: {},
});

const attributeForm = {
  productId: product,
  ...nameFields,
  valueEn: text(both('English value', '英文属性值')),
  valueZh: text(both('Chinese value', '中文属性值')),
};
export const attributeResource = defineResource({
  ...list,
  name: 'productAttribute',
  path: '/business/productAttributes/admin',
  permission: 'catalogue:attribute',
  title: both('Attributes', '产品属性'),
  icon: 'properties',
  id: 'attributeId',
  columns: attributeForm,
  form: attributeForm,
  actions: {},
});

const hidden = flag(both('Hidden', '隐藏'), { filter: true });
export const reviewResource = defineResource({
  ...list,
  name: 'review',
  path: '/business/review/admin',
  permission: 'catalogue:review',
  title: both('Reviews', '用户评价'),
  icon: 'comment',
  id: 'reviewId',
  columns: {
    createTime,
    productId: product,
    userId: ref(both('By', '评价人')),
    rating: integer(both('Stars', '评分')),
    content: longText(both('Review', '评价内容')),
    hidden,
  },
  form: { hidden },
  can: ['edit'],
  actions: {},
});

const bannerForm = {
  titleEn: text(both('English title', '英文标题')),
  titleZh: text(both('Chinese title', '中文标题')),
  textEn: optional(text(both('English text', '英文说明'), detail)),
  textZh: optional(text(both('Chinese text', '中文说明'), detail)),
  link: checked(text(both('Leads to', '链接页面'), { initial: '/eShop' }), pagePathSchema),
  pictureId: optional(picture(both('Picture', '图片'), detail)),
  module: text(both('Shown on', '所属模块'), { initial: 'home' }),
  position,
  hidden,
};
export const bannerResource = defineResource({
  ...list,
  name: 'banner',
  path: '/business/carousel/admin',
  permission: 'content:carousel',
  title: both('Carousel', '轮播图'),
  icon: 'media',
  id: 'bannerId',
  columns: bannerForm,
  order: { by: 'position', direction: 'asc' },
  form: bannerForm,
  actions: {},
});
