import { z } from 'zod';
import {
  both,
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

const list = { folder: 'Content', permission: 'content:pack', can: EVERY_ABILITY, changes: ['shop'] } as const;
const detail = { detail: true } as const;

const packForm = {
  nameEn: text(both('English name', '英文名称')),
  nameZh: text(both('Chinese name', '中文名称')),
  descriptionEn: longText(both('English description', '英文描述'), detail),
  descriptionZh: longText(both('Chinese description', '中文描述'), detail),
  ...listingFields,
};

export const packResource = defineResource({
  ...list,
  name: 'pack',
  path: '/business/productPackage/admin',
  title: both('Data packs', '数据包'),
  icon: 'box',
  id: 'productPackageId',
  page: (id) => `/data-collect/details/${id}`,
  columns: {
    ...packForm,
    status: listingStatus,
  },
  form: packForm,
  actions: {
    putOnSale: {
      label: both('Put on sale', '上架'),
      explanation: both(
        'Offers the pack, if it has lines and each has records.',
        '上架该数据包。其中须有数据，且每项均有记录。',
      ),
      fields: {},
      when: ({ status }) => status !== 'onSale',
    },
    delist: delisting,
  },
});

const lineForm = {
  packId: ref(both('Pack', '数据包'), { filter: true, fixed: true }),
  productId: ref(both('Product', '产品')),
  regionId: optional(
    key(both('Reporting country', '申报国'), {
      hint: both('Empty for records that name none.', '留空表示未注明申报国的记录。'),
    }),
  ),
  ieType: choice(both('Flow', '进出口'), FLOW_LABELS),
  year: checked(
    integer(both('Year', '年份'), { plain: true }),
    z.int('yearOutOfRange').min(1900, 'yearOutOfRange').max(2200, 'yearOutOfRange'),
  ),
  freqType: choice(both('Period', '周期'), FREQUENCY_LABELS, { initial: 'year' }),
  part: count(both('Which of the year', '第几期'), {
    initial: 1,
    hint: both('Such as 3 for the third quarter.', '例如第三季度填 3。'),
  }),
};

export const packLineResource = defineResource({
  ...list,
  name: 'packLine',
  path: '/business/productPackage/line/admin',
  title: both('Lines of packs', '数据包内容'),
  icon: 'th-list',
  id: 'lineId',
  namedBy: ['packId', 'productId', 'regionId', 'ieType', 'year'],
  columns: lineForm,
  form: lineForm,
  actions: {},
});
