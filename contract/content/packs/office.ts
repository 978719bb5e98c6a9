import { z } from 'zod';
import {
  checked,
  choice,
  count,
  defineResource,
  EVERY_ABILITY,
  integer,
  key,
  longText,
  optional,
  ref,
  text,
} from '../../platform/kit/index.ts';
import { FREQUENCY_LABELS } from '../../shop/orders/items.ts';
import { delisting, listingFields, listingStatus } from '../../shop/products/listing.ts';
import { FLOW_LABELS } from '../../trade/labels.ts';
import { TEXTS } from '../../texts/index.ts';

const texts = TEXTS.packs.office;

const list = { folder: 'Content', permission: 'content:pack', can: EVERY_ABILITY, changes: ['shop'] } as const;
const detail = { detail: true } as const;

const packForm = {
  nameEn: text(texts.nameEn),
  nameZh: text(texts.nameZh),
  descriptionEn: longText(texts.descriptionEn, detail),
  descriptionZh: longText(texts.descriptionZh, detail),
  ...listingFields,
};

export const packResource = defineResource({
  ...list,
  name: 'pack',
  path: '/business/productPackage/admin',
  title: texts.titles.pack,
  icon: 'box',
  id: 'productPackageId',
  page: (id) => `/data-collect/details/${id}`,
  columns: {
    ...packForm,
    status: listingStatus,
  },
  form: packForm,
  actions: {
    putOnSale: { ...texts.actions.putOnSale, fields: {}, when: ({ status }) => status !== 'onSale' },
    delist: delisting,
  },
});

const lineForm = {
  packId: ref(texts.packId, { filter: true, fixed: true }),
  productId: ref(texts.productId),
  regionId: optional(key(texts.regionId, { hint: texts.hints.regionId })),
  ieType: choice(texts.ieType, FLOW_LABELS),
  year: checked(
    integer(texts.year, { plain: true }),
    z.int('yearOutOfRange').min(1900, 'yearOutOfRange').max(2200, 'yearOutOfRange'),
  ),
  freqType: choice(texts.freqType, FREQUENCY_LABELS, { initial: 'year' }),
  part: count(texts.part, { initial: 1, hint: texts.hints.part }),
};

export const packLineResource = defineResource({
  ...list,
  name: 'packLine',
  path: '/business/productPackage/line/admin',
  title: texts.titles.packLine,
  icon: 'th-list',
  id: 'lineId',
  namedBy: ['packId', 'productId', 'regionId', 'ieType', 'year'],
  columns: lineForm,
  form: lineForm,
  actions: {},
});
